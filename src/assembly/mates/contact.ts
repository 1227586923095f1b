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
  const isClear = new Uint8Array(samples.length);
  for (let i = 0; i < samples.length; i++) {
    if (isClear[i]) continue;
    const point = samples[i];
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
function markNear(points: readonly Vec3[], index: number, within: number, marks: Uint8Array): void {
  const centre = points[index];
  for (let i = index + 1; i < points.length; i++) {
    const point = points[i];
    if ((point[0] - centre[0]) ** 2 + (point[1] - centre[1]) ** 2 + (point[2] - centre[2]) ** 2 < within ** 2)
      marks[i] = 1;
  }
}

/** An even sample of the points that a matrix takes into a box, as they lie there. */
function samplesWithin(points: Float64Array, matrix: Mat4, { min, max }: Bounds): Vec3[] {
  const within = indicesWithin(points, Float64Array.from(matrix), Float64Array.of(...min, ...max));
  const count = Math.min(MAX_SAMPLES, within.length);
  return Array.from({ length: count }, (_, i) =>
    transformPoint(matrix, pointAt(points, within[Math.floor((i * within.length) / count)])),
  );
}

function indicesWithin(points: Float64Array, m: Float64Array, box: Float64Array): number[] {
  const within: number[] = [];
  for (let i = 0; i < points.length; i += 3) {
    let k = 0;
    for (; k < 3; k++) {
      const value = m[k] * points[i] + m[4 + k] * points[i + 1] + m[8 + k] * points[i + 2] + m[12 + k];
      if (value < box[k] || value > box[3 + k]) break;
    }
    if (k === 3) within.push(i / 3);
  }
  return within;
}
