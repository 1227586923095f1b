import { memoize } from '../../core/memoize.js';
import { distance, dot, length, normalize, type Vec3 } from '../../core/vectors.js';
import { areaVector, type Solid, triangleAt } from '../../geometry/solid.js';

/** Facets that meet at more than this many radians meet at a true edge, not on a curved face. */
const SMOOTH_ANGLE = 0.7;
/** The estimates hold for a regular cylinder, and real tessellations are less even. */
const SAFETY = 2;

/** How far another tessellation of the same true surface may differ from this one. */
export interface ChordErrors {
  /** For each triangle, its distance from the true surface. */
  readonly gaps: Float32Array;
  /** The area that the facets lack. */
  readonly area: number;
}

/** A chord of length w over which the normal turns by θ lies wθ/8 from its arc. */
export const chordErrors = memoize((solid: Solid): ChordErrors => {
  const { indices, points, tolerance } = solid;
  const pointCount = points.length / 3;
  const gaps = new Float32Array(indices.length / 3).fill(tolerance);
  const firstSides = new Map<number, { triangle: number; normal: Vec3; width: number }>();
  /** By point, the sliver between a chord and its arc. A face that ends on the curve there lacks it, or has it extra. */
  const slivers = new Float32Array(pointCount);
  const isOnCrease = new Uint8Array(pointCount);
  let area = 0;
  for (let triangle = 0; triangle < gaps.length; triangle++) {
    const corners = triangleAt(solid, triangle);
    const vector = areaVector(corners);
    const normal = normalize(vector);
    for (let k = 0; k < 3; k++) {
      const [from, to] = [indices[3 * triangle + k], indices[3 * triangle + ((k + 1) % 3)]];
      const edge = distance(corners[k], corners[(k + 1) % 3]);
      const width = length(vector) / edge;
      const other = firstSides.get(to * pointCount + from);
      if (!other) {
        firstSides.set(from * pointCount + to, { triangle, normal, width });
        continue;
      }
      firstSides.delete(to * pointCount + from);
      const angle = Math.acos(Math.min(1, dot(normal, other.normal)));
      if (!(angle < SMOOTH_ANGLE)) {
        isOnCrease[from] = isOnCrease[to] = 1;
        continue;
      }
      const chord = Math.min(width, other.width);
      const gap = (SAFETY * chord * angle) / 8;
      for (const one of [triangle, other.triangle]) gaps[one] = Math.max(gaps[one], gap);
      for (const point of [from, to]) slivers[point] += chord * gap;
      area += edge * angle * gap;
    }
  }
  for (const key of firstSides.keys()) isOnCrease[key % pointCount] = 1;
  return { gaps, area: slivers.reduce((sum, sliver, point) => sum + sliver * isOnCrease[point], area) };
});
