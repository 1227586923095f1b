import { composePoses, IDENTITY_POSE, type Pose, translation, turnAbout } from '../core/pose.js';
import { scale } from '../core/vectors.js';
import type { Leg } from './plan.js';

/** The displacement after this fraction of a leg, for parts that start it with the displacement `from`. */
export function afterLeg(from: Pose, { direction, distance, turn }: Leg, share = 1): Pose {
  const turned = turn ? composePoses(turnAbout(turn.point, direction, turn.angle * share), from) : from;
  return composePoses(translation(scale(direction, distance * share)), turned);
}

/** The world-space displacement at `progress` legs out from the seat: 1.5 is halfway along the second leg. */
export function displacementAt(path: readonly Leg[], progress = path.length): Pose {
  let pose = IDENTITY_POSE;
  for (const [i, leg] of path.entries()) if (progress > i) pose = afterLeg(pose, leg, Math.min(1, progress - i));
  return pose;
}
