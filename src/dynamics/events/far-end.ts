import { ORIGIN, type Vec3 } from '../../core/vectors.js';
import type { Bodies } from '../bodies.js';

/** The other end of a force that acts along a line: a point of the world, or of another link. */
export interface FarEnd {
  readonly to: ((time: number) => Vec3) | undefined;
  readonly other: string | undefined;
  readonly otherAt: Vec3;
}

export function checkFarEnd({ to, other }: FarEnd): void {
  if ((to === undefined) === (other === undefined)) throw new Error('give either "to", a point, or "other", a link');
}

export function farPoint({ to, other, otherAt }: FarEnd, bodies: Bodies, time: number): Vec3 {
  return other === undefined ? (to?.(time) ?? ORIGIN) : bodies.point(other, otherAt);
}
