// In the coordinates of a screw, a body that follows the screw moves in a straight line.
import type { Interval } from '../../core/numbers.js';
import { IDENTITY_MATRIX } from '../../core/pose.js';
import { dot, lerp, pointAt, type Vec3 } from '../../core/vectors.js';
import { buildBvh } from '../bvh.js';
import type { Solid } from '../solid.js';
import { transformPoints } from '../triangles.js';
import type { PosedSolid } from './contact.js';
import { Projection, projectionAxes } from './projection.js';

/** A right-handed turn about a line, with an advance along it. */
export interface Screw {
  readonly point: Vec3;
  /** A unit vector. */
  readonly axis: Vec3;
  /** The advance for each radian. */
  readonly advance: number;
}

/** The ranges of the distance from the axis and of the height along it. */
export interface ScrewBox {
  readonly radii: Interval;
  readonly heights: Interval;
}

/** A straight edge may miss its curved image by this fraction of the tolerance. */
const MAX_DEVIATION = 0.25;
/** A miss along the motion only blurs the angle of a hit, so it counts for this much. */
const ALONG_WEIGHT = 0.15;
const MAX_SPLITS = 40;

/** The body's points, with the screw's axis as z. */
export function inScrewFrame({ solid, matrix }: PosedSolid, { point, axis }: Screw): Float64Array {
  const axes = projectionAxes(axis);
  const column = (at: number): number[] => axes.map((one) => dot(one, [matrix[at], matrix[at + 1], matrix[at + 2]]));
  const origin = column(12).map((value, k) => value - dot(axes[k], point));
  return transformPoints([...column(0), 0, ...column(4), 0, ...column(8), 0, ...origin, 1], solid.points);
}

/** A box round triangles that are given in the screw's frame. */
export function screwBox(points: Float64Array, indices: Uint32Array): ScrewBox {
  let [near, far, low, high] = [Infinity, 0, Infinity, -Infinity];
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [pointAt(points, indices[i]), pointAt(points, indices[i + 1]), pointAt(points, indices[i + 2])];
    near = Math.min(near, leastRadius(corners));
    for (const [x, y, z] of corners)
      [far, low, high] = [Math.max(far, Math.sqrt(x * x + y * y)), Math.min(low, z), Math.max(high, z)];
  }
  return { radii: [near, far], heights: [low, high] };
}

/**
 * The triangles that reach into `box`, where u is the radius, v numbers the helices at that radius, and w is the angle
 * times `scale`. Edges are split until they are straight there. Undefined if no triangle is left.
 */
export function unroll(
  solid: Solid,
  points: Float64Array,
  { advance, box, scale, tolerance }: { advance: number; box: ScrewBox; scale: number; tolerance: number },
): Projection<Solid> | undefined {
  const unrolled: number[] = [];
  const miss = (a: Vec3, b: Vec3): number => {
    const middle = lerp(a, b, 0.5);
    const [radius, skew] = [radiusOf(middle), Math.abs(angleBetween(a, middle) - angleBetween(middle, b)) / 2];
    return (
      (radiusOf(a) + radiusOf(b)) / 2 - radius + skew * Math.min(radius, Math.abs(advance) + ALONG_WEIGHT * radius)
    );
  };

  function add(a: Vec3, b: Vec3, c: Vec3, splits: number): void {
    const [low, high] = [Math.min(a[2], b[2], c[2]), Math.max(a[2], b[2], c[2])];
    // No circle crosses a face that is square to the axis.
    if (high < box.heights[0] || low > box.heights[1] || (advance === 0 && high - low < tolerance / 100)) return;
    if (Math.max(radiusOf(a), radiusOf(b), radiusOf(c)) < box.radii[0] || leastRadius([a, b, c]) > box.radii[1]) return;
    // Whether an edge is split depends on its ends alone, so neighbours agree and no crack opens.
    const [ab, bc, ca] = [miss(a, b), miss(b, c), miss(c, a)];
    const worst = Math.max(ab, bc, ca);
    if (worst > MAX_DEVIATION * tolerance && splits < MAX_SPLITS) {
      const [from, to, apex] = worst === ab ? [a, b, c] : worst === bc ? [b, c, a] : [c, a, b];
      const middle = lerp(from, to, 0.5);
      add(from, middle, apex, splits + 1);
      add(middle, to, apex, splits + 1);
      return;
    }
    const first = Math.atan2(a[1], a[0]);
    for (const corner of [a, b, c]) {
      const own = Math.atan2(corner[1], corner[0]);
      const angle = own + 2 * Math.PI * Math.round((first - own) / (2 * Math.PI));
      // A projection along z takes y as u, and -x as v.
      unrolled.push(corner[2] - advance * angle, radiusOf(corner), scale * angle);
    }
  }

  const { indices } = solid;
  for (let i = 0; i < indices.length; i += 3)
    add(pointAt(points, indices[i]), pointAt(points, indices[i + 1]), pointAt(points, indices[i + 2]), 0);
  if (unrolled.length === 0) return undefined;
  const bvh = buildBvh({
    points: Float64Array.from(unrolled),
    indices: new Uint32Array(unrolled.length / 3).map((_, i) => i),
  });
  return new Projection({ ...solid, ...bvh }, IDENTITY_MATRIX, [0, 0, 1]);
}

const radiusOf = (point: Vec3): number => Math.sqrt(point[0] * point[0] + point[1] * point[1]);

const angleBetween = (a: Vec3, b: Vec3): number => Math.atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]);

/** The least distance of a triangle from the z axis. */
function leastRadius(corners: readonly Vec3[]): number {
  let [least, turns] = [Infinity, 0];
  for (let i = 0; i < 3; i++) {
    const from = corners[i];
    const dx = corners[(i + 1) % 3][0] - from[0];
    const dy = corners[(i + 1) % 3][1] - from[1];
    const along = Math.min(1, Math.max(0, -(from[0] * dx + from[1] * dy) / (dx * dx + dy * dy) || 0));
    least = Math.min(least, (from[0] + along * dx) ** 2 + (from[1] + along * dy) ** 2);
    turns += Math.sign(from[0] * dy - from[1] * dx);
  }
  return Math.abs(turns) === 3 ? 0 : Math.sqrt(least);
}
