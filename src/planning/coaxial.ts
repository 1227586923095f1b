import { cross, dot, length, subtract, type Vec3 } from '../core/vectors.js';
import type { RoundForm } from '../geometry/round-form.js';

/** The sine of the angle between axes that count as parallel. */
const PARALLEL = 0.03;
/** Of the smaller radius: a washer may hang a little off its screw's axis. */
const OFF_AXIS = 0.2;

export const areParallel = (a: Vec3, b: Vec3): boolean => length(cross(a, b)) < PARALLEL;

export const heightOn = ({ axis, centre }: RoundForm, point: Vec3): number => dot(subtract(point, centre), axis);
export const radiusFrom = ({ axis, centre }: RoundForm, point: Vec3): number =>
  length(cross(subtract(point, centre), axis));

export function areCoaxial(a: RoundForm, b: RoundForm): boolean {
  return areParallel(a.axis, b.axis) && radiusFrom(a, b.centre) < OFF_AXIS * Math.min(a.radius, b.radius);
}
