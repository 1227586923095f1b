import { boundsCentre, boundsSize } from '../../core/bounds.js';
import { transformPoint } from '../../core/pose.js';
import { add, dot, length, scale, subtract, type Vec3 } from '../../core/vectors.js';
import { localBounds } from '../solid.js';
import type { PosedSolid } from './contact.js';

/** A box round a body, along the body's own axes. */
export interface OrientedBox {
  readonly centre: Vec3;
  readonly halves: readonly Vec3[];
}

export function orientedBox({ solid, matrix }: PosedSolid): OrientedBox {
  const bounds = localBounds(solid);
  const size = boundsSize(bounds);
  return {
    centre: transformPoint(matrix, boundsCentre(bounds)),
    halves: [0, 1, 2].map((k) => scale([matrix[4 * k], matrix[4 * k + 1], matrix[4 * k + 2]], size[k] / 2)),
  };
}

export const shifted = ({ centre, halves }: OrientedBox, shift: Vec3): OrientedBox => ({
  centre: add(centre, shift),
  halves,
});

/** Writes the least and the greatest height along three axes. */
export function writeExtents(
  boxes: Float64Array,
  at: number,
  { centre, halves }: OrientedBox,
  axes: readonly Vec3[],
): void {
  for (let k = 0; k < 3; k++) {
    const axis = axes[k];
    const reach = reachAlong(halves, axis);
    boxes[at + k] = dot(axis, centre) - reach;
    boxes[at + 3 + k] = dot(axis, centre) + reach;
  }
}

const reachAlong = (halves: readonly Vec3[], axis: Vec3): number =>
  Math.abs(dot(axis, halves[0])) + Math.abs(dot(axis, halves[1])) + Math.abs(dot(axis, halves[2]));

/** Whether a side of one box parts the two, to within `margin`, for however long the mover slides. */
export function staysApart(mover: OrientedBox, obstacle: OrientedBox, direction: Vec3, margin: number): boolean {
  const between = subtract(obstacle.centre, mover.centre);
  // After this travel the boxes are past each other.
  const travel = length(between) + reachAlong(mover.halves, direction) + reachAlong(obstacle.halves, direction);
  return [...mover.halves, ...obstacle.halves].some((half) => {
    const size = length(half);
    if (size === 0) return false;
    const normal = scale(half, (dot(half, between) < 0 ? -1 : 1) / size);
    const gap = dot(normal, between) - reachAlong(mover.halves, normal) - reachAlong(obstacle.halves, normal);
    return gap - travel * Math.max(0, dot(normal, direction)) > -margin;
  });
}
