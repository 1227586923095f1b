import { type Joint, restValue } from '../../core/joints.js';

/** Where a hinge or a slide starts: at rest, or in the middle of its range if that leaves out its rest. */
export function homeValue(joint: Joint): number {
  const [rest] = restValue(joint);
  const [low, high] = joint.limits ?? [rest, rest];
  return low <= rest && rest <= high ? rest : (low + high) / 2;
}
