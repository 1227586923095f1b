import { diagonal, pointBounds } from '../core/bounds.js';
import { cross, dot, length, normalize, pointAt, subtract, type Vec3 } from '../core/vectors.js';

/** Facets that meet at more than this many radians meet at a true edge, not on a curved face. */
const SMOOTH_ANGLE = 0.6;
/** Of the mesh's diagonal. A shallow true edge between wide faces looks like a very coarse curve. */
const MOST_TOLERANCE = 0.004;
/** The share of smooth edges, by length, whose error the estimate covers. */
const COVERED_SHARE = 0.9;

/**
 * How far a welded mesh may lie from the surface that it stands for, where its source does not say.
 * A chord of width w that turns by θ from the next lies wθ/8 from its arc.
 */
export function estimateTolerance(points: ArrayLike<number>, indices: Uint32Array): number {
  const pointCount = points.length / 3;
  const firstSide = new Map<number, { normal: Vec3; width: number }>();
  const sags: { sag: number; weight: number }[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [0, 1, 2].map((k) => pointAt(points, indices[i + k]));
    const areaVector = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    const normal = normalize(areaVector);
    for (let k = 0; k < 3; k++) {
      const [from, to] = [indices[i + k], indices[i + ((k + 1) % 3)]];
      const weight = length(subtract(corners[k], corners[(k + 1) % 3]));
      const width = length(areaVector) / weight;
      const other = firstSide.get(to * pointCount + from);
      if (!other) {
        firstSide.set(from * pointCount + to, { normal, width });
        continue;
      }
      const angle = Math.acos(Math.min(1, dot(normal, other.normal)));
      if (angle > 1e-2 && angle < SMOOTH_ANGLE) sags.push({ sag: (Math.min(width, other.width) * angle) / 8, weight });
    }
  }
  let left = COVERED_SHARE * sags.reduce((sum, { weight }) => sum + weight, 0);
  for (const { sag, weight } of sags.sort((a, b) => a.sag - b.sag)) {
    left -= weight;
    if (left <= 0) return Math.min(sag, MOST_TOLERANCE * diagonal(pointBounds(points)));
  }
  return 0;
}
