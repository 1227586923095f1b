import { memoize } from '../core/memoize.js';
import { buildBvh } from '../geometry/bvh.js';
import { PointQuery } from '../geometry/collision/point-query.js';
import type { Shape } from './shape.js';

/** A tree answers only some hundred questions, so one that is quick to build is best. */
const BVH_OPTIONS = { leafSize: 12, splitBy: 'centre' } as const;

export const bvhOf = memoize((shape: Shape) => {
  // A spread would give each tree a layout of its own, for which the engine would compile the queries again.
  const { order, start, end, second, points, indices, boxes } = buildBvh(shape, BVH_OPTIONS);
  return { order, start, end, second, points, indices, boxes, closed: shape.inertia !== undefined };
});

/** Answers questions about points in the shape's own frame. Its tree is built only when it is first needed. */
export const pointQueryOfShape = memoize((shape: Shape): PointQuery => new PointQuery(bvhOf(shape)));
