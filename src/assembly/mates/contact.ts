import type { Bounds } from '../../core/bounds.js';
import { grow } from '../../core/bounds.js';
import { invertMatrix, multiplyMatrices, transformPoint, transformVector } from '../../core/pose.js';
import { distance, type Mat4, pointAt, scale, type Vec3 } from '../../core/vectors.js';
import type { PointQuery } from '../../geometry/collision/point-query.js';
import { meanPoint, normalOf, triangleAt } from '../../geometry/triangles.js';
import { bvhOf, pointQueryOfShape } from '../distances.js';
import type { PlacedPart } from '../placed-part.js';
import type { Mate } from './mate.js';
import type { Pair } from './world-faces.js';

/** At most this many of a part's vertices are tried against the other. */
const MAX_SAMPLES = 300;
/** Gaps are measured up to this many times the reach. */
const LOOKAHEAD = 30;
const MAX_REGION = 8;
/** Parts with no faces that fit each other touch only if they are within this fraction of the clearance. */
const REACH = 0.25;

interface Touch {
  readonly point: Vec3;
  /** It points out of the part that is touched. */
  readonly normal: Vec3;
  readonly gap: number;
}

/** Where the vertices of either part come nearest to the other, or lie deepest in it. */
export function contactMate({ indices, parts: [a, b], clearance, chordError }: Pair): Mate | undefined {
  const reach = Math.max(chordError, REACH * clearance);
  const touches = [
    ...touchesOn(a, b, reach, chordError),
    ...touchesOn(b, a, reach, chordError).map((touch) => ({ ...touch, normal: scale(touch.normal, -1) })),
  ];
  if (touches.length === 0) return undefined;
  const { gap, normal } = touches.reduce((least, touch) => (touch.gap < least.gap ? touch : least));
  const points = touches.filter((touch) => touch.gap <= Math.max(gap, 0) + chordError).map(({ point }) => point);
  // Facets lie within their surfaces, so a gap of less than their error is none.
  return {
    parts: indices,
    type: 'contact',
    gap: Math.abs(gap) <= chordError ? 0 : gap,
    point: meanPoint(points),
    direction: normal,
    region: spreadPoints(points, reach),
  };
}

/** A few of the points, each the farthest from those before it. */
function spreadPoints(points: readonly Vec3[], minDistance: number): Vec3[] {
  const chosen = [points[0]];
  const away = new Float64Array(points.length).fill(Infinity);
  while (chosen.length < MAX_REGION) {
    let farthest = 0;
    for (let i = 0; i < points.length; i++) {
      away[i] = Math.min(away[i], distance(points[i], chosen[chosen.length - 1]));
      if (away[i] > away[farthest]) farthest = i;
    }
    if (away[farthest] <= minDistance) break;
    chosen.push(points[farthest]);
  }
  return chosen;
}

function touchesOn(touched: PlacedPart, other: PlacedPart, reach: number, chordError: number): Touch[] {
  const { shape, matrix } = touched;
  const relative = multiplyMatrices(invertMatrix(matrix), other.matrix);
  const samples = samplesWithin(other.shape.points, relative, grow(shape.bounds, [reach, reach, reach]));
  if (samples.length === 0) return [];
  const query = pointQueryOfShape(shape);
  const touches: Touch[] = [];
  const isClear = new Uint8Array(samples.length / 3);
  for (let i = 0; i >= 0; i = isClear.indexOf(0, i + 1)) {
    const point = pointAt(samples, i);
    const gap = gapAt(query, point, LOOKAHEAD * reach, chordError);
    // What is near a point that is well clear of the surface is clear of it too.
    if (gap > reach) markNear(samples, i, gap - reach, isClear);
    if (gap >= reach) continue;
    const normal = transformVector(matrix, normalOf(triangleAt(bvhOf(shape), query.triangle)));
    touches.push({ point: transformPoint(matrix, point), normal, gap });
  }
  return touches;
}

/** The distance to the surface up to `limit`, or the negative depth. Within the meshes' error, the side means nothing. */
function gapAt(query: PointQuery, point: Vec3, limit: number, chordError: number): number {
  const gap = query.distance(point, limit);
  if (gap < chordError || !query.contains(point)) return gap;
  return -(gap < limit ? gap : query.distance(point));
}

/** Marks the later points that are within a distance of one. */
function markNear(points: Float64Array, index: number, within: number, marks: Uint8Array): void {
  const at = 3 * index;
  for (let i = index + 1; i < marks.length; i++) {
    const x = points[3 * i] - points[at];
    const y = points[3 * i + 1] - points[at + 1];
    const z = points[3 * i + 2] - points[at + 2];
    if (x * x + y * y + z * z < within * within) marks[i] = 1;
  }
}

/** An even sample of the points that a matrix takes into a box, as they lie there. */
function samplesWithin(points: Float64Array, matrix: Mat4, { min, max }: Bounds): Float64Array {
  const within = new Float64Array(points.length);
  const found = moveIntoBox(points, new Float64Array(matrix), Float64Array.of(...min, ...max), within);
  const count = Math.min(MAX_SAMPLES, found);
  for (let i = 0; found > count && i < count; i++) {
    const from = 3 * Math.floor((i * found) / count);
    within.copyWithin(3 * i, from, from + 3);
  }
  return within.subarray(0, 3 * count);
}

/** Fills `within` with the moved points that lie in the box, and gives their number. */
function moveIntoBox(points: Float64Array, m: Float64Array, box: Float64Array, within: Float64Array): number {
  let count = 0;
  for (let i = 0; i < points.length; i += 3) {
    let k = 0;
    for (; k < 3; k++) {
      const value = m[k] * points[i] + m[4 + k] * points[i + 1] + m[8 + k] * points[i + 2] + m[12 + k];
      if (value < box[k] || value > box[3 + k]) break;
      within[3 * count + k] = value;
    }
    if (k === 3) count++;
  }
  return count;
}
