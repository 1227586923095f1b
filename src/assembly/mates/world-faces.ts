import { type Bounds, boundsCentre, grow, overlaps } from '../../core/bounds.js';
import { memoize } from '../../core/memoize.js';
import { transformPoint } from '../../core/pose.js';
import type { Mat4 } from '../../core/vectors.js';
import { moveAxis } from '../axis.js';
import type { PlacedPart } from '../placed-part.js';
import type { SimpleFace } from '../surfaces/faces.js';
import { makeSurface } from '../surfaces/surface.js';

/** The box round a box that a matrix has placed. */
function moveBounds(bounds: Bounds, m: Mat4): Bounds {
  const centre = transformPoint(m, boundsCentre(bounds));
  const { min, max } = bounds;
  const reach = (k: number): number =>
    (Math.abs(m[k]) * (max[0] - min[0]) +
      Math.abs(m[4 + k]) * (max[1] - min[1]) +
      Math.abs(m[8 + k]) * (max[2] - min[2])) /
    2;
  return grow({ min: centre, max: centre }, [reach(0), reach(1), reach(2)]);
}

const worldFaces = memoize(({ shape, matrix }: PlacedPart): SimpleFace[] =>
  shape.simpleFaces
    .filter(({ surface }) => surface.type !== 'torus')
    .map(({ triangles, area, centroid, bounds, surface, isHole, heights, sweep }) => ({
      triangles,
      area,
      centroid: transformPoint(matrix, centroid),
      bounds: moveBounds(bounds, matrix),
      surface: makeSurface(surface.type, moveAxis(surface, matrix), surface),
      isHole,
      heights,
      sweep,
    })),
);

/** The part's faces, in the world, that come within `margin` of a box. Their triangles are still the shape's. */
export const facesNear = (part: PlacedPart, bounds: Bounds, margin: number): SimpleFace[] =>
  worldFaces(part).filter((face) => overlaps(face.bounds, bounds, margin));

/** Two parts that may meet. */
export interface Pair {
  readonly indices: readonly [number, number];
  readonly parts: readonly [PlacedPart, PlacedPart];
  /** The faces of each that are near the other. */
  readonly faces: readonly [readonly SimpleFace[], readonly SimpleFace[]];
  /** Surfaces meet if they are at most this far apart. */
  readonly clearance: number;
  /** Meshes may differ from their surfaces by this much, both together. */
  readonly chordError: number;
}
