import { cross, dot, length, subtract, type Vec3 } from '../core/vectors.js';
import type { RoundForm } from '../geometry/round-form.js';
import type { Assembly } from './assembly.js';

/** The sine of the angle between axes that count as parallel. */
const PARALLEL = 0.03;
/** Of the smaller radius: a washer may hang a little off its screw's axis. */
const OFF_AXIS = 0.2;

/** Of a shaft's radius: a deeper overlap is no fit. */
const MOST_INTERFERENCE = 0.02;

export const areParallel = (a: Vec3, b: Vec3): boolean => length(cross(a, b)) < PARALLEL;

export const heightOn = ({ axis, centre }: RoundForm, point: Vec3): number => dot(subtract(point, centre), axis);
export const radiusFrom = ({ axis, centre }: RoundForm, point: Vec3): number =>
  length(cross(subtract(point, centre), axis));

export function areCoaxial(a: RoundForm, b: RoundForm): boolean {
  return areParallel(a.axis, b.axis) && radiusFrom(a, b.centre) < OFF_AXIS * Math.min(a.radius, b.radius);
}

/** Whether one piece is a shaft or a pin, and the other a wheel, roller or ring that fits on it. */
export function carries({ pieces, collider }: Assembly, shaft: number, wheel: number): boolean {
  const [inner, outer] = [pieces[shaft].round, pieces[wheel].round];
  if (!inner || !outer || collider.overlap(shaft, wheel) > MOST_INTERFERENCE * inner.radius) return false;
  return areCoaxial(inner, outer) && outer.bore > inner.bore && outer.length < 0.7 * inner.length;
}
