// Clips the triangles of flat faces against each other. This runs for every pair of faces that meet, so it uses flat arrays.
import { dot, subtract, type Vec2, type Vec3 } from '../../core/vectors.js';
import { convexHull } from '../../geometry/convex-polygon.js';
import type { PlacedPart } from '../placed-part.js';
import type { SimpleFace } from '../surfaces/faces.js';

export interface PlaneFrame {
  readonly origin: Vec3;
  readonly u: Vec3;
  readonly v: Vec3;
}

/** A flat triangle is x and y of its three corners, anticlockwise, and then its box. */
const [LEFT, RIGHT, BOTTOM, TOP, STRIDE] = [6, 7, 8, 9, 10];
/** A triangle that is clipped by another has at most six corners. Rounding may add a few. */
const MAX_CORNERS = 12;
/** The corners that lie farthest in this many directions enclose most others, which the hull then need not sort. */
const DIRECTIONS = 16;

/** A face's triangles in the plane's coordinates. */
export function flatten(
  { shape, matrix }: PlacedPart,
  { triangles }: SimpleFace,
  { origin, u, v }: PlaneFrame,
): Float64Array {
  const offset = subtract([matrix[12], matrix[13], matrix[14]], origin);
  const row = (side: Vec3): number[] => [
    ...[0, 4, 8].map((i) => dot(side, [matrix[i], matrix[i + 1], matrix[i + 2]])),
    dot(side, offset),
  ];
  const flat = new Float64Array(STRIDE * triangles.length);
  const rows = Float64Array.of(...row(u), ...row(v));
  project(shape.points, shape.indices, triangles, rows, flat);
  return flat;
}

function project(
  points: Float64Array,
  indices: Uint32Array,
  triangles: readonly number[],
  rows: Float64Array,
  flat: Float64Array,
): void {
  for (let at = 0; at < flat.length; at += STRIDE) {
    for (let i = 0; i < 6; i++) {
      const p = 3 * indices[3 * triangles[at / STRIDE] + (i >> 1)];
      const row = 4 * (i & 1);
      flat[at + i] =
        rows[row] * points[p] + rows[row + 1] * points[p + 1] + rows[row + 2] * points[p + 2] + rows[row + 3];
    }
    const isClockwise = turn(flat, at, at + 2, flat, at + 4) < 0;
    for (let k = 0; k < 2; k++) {
      const b = flat[at + 2 + k];
      const c = flat[at + 4 + k];
      flat[at + 2 + k] = isClockwise ? c : b;
      flat[at + 4 + k] = isClockwise ? b : c;
      flat[at + LEFT + 2 * k] = Math.min(flat[at + k], b, c);
      flat[at + RIGHT + 2 * k] = Math.max(flat[at + k], b, c);
    }
  }
}

/** Twice the signed area between a line, given by two places in one array, and a point in another. */
const turn = (line: Float64Array, from: number, to: number, points: Float64Array, at: number): number =>
  (line[to] - line[from]) * (points[at + 1] - line[from + 1]) -
  (line[to + 1] - line[from + 1]) * (points[at] - line[from]);

/** Gathers the area that flattened faces have in common. */
export class SharedArea {
  /** The area, and its moments about the two axes. */
  private readonly sums = new Float64Array(3);
  private readonly corners: number[] = [];
  /** Clipping goes to and fro between the two halves. */
  private readonly polygon = new Float64Array(4 * MAX_CORNERS);

  get area(): number {
    return this.sums[0];
  }

  get centre(): Vec2 {
    return [this.sums[1] / this.area, this.sums[2] / this.area];
  }

  add(first: Float64Array, second: Float64Array): void {
    const [few, many] = first.length < second.length ? [first, second] : [second, first];
    for (let a = 0; a < few.length; a += STRIDE) {
      for (let b = nextNear(few, a, many, 0); b < many.length; b = nextNear(few, a, many, b + STRIDE))
        this.addPiece(clip(few, a, many, b, this.polygon));
    }
  }

  /** The convex hull, anticlockwise. A corner that stands out by less than `tolerance` is left out. */
  hull(tolerance: number): Vec2[] {
    const corners = new Float64Array(this.corners);
    const inner = new Float64Array(2 * DIRECTIONS + 2);
    for (let i = 0; i <= DIRECTIONS; i++) {
      const angle = (2 * Math.PI * (i % DIRECTIONS)) / DIRECTIONS;
      const at = farthestAlong(corners, Math.cos(angle), Math.sin(angle));
      inner.set(corners.subarray(at, at + 2), 2 * i);
    }
    const outer: Vec2[] = [];
    for (let at = 0; at < 2 * DIRECTIONS; at += 2) outer.push([inner[at], inner[at + 1]]);
    for (const at of placesOutside(inner, corners, tolerance / 10)) outer.push([corners[at], corners[at + 1]]);
    return convexHull(outer, tolerance);
  }

  private addPiece(count: number): void {
    const { polygon, sums } = this;
    const start = 2 * MAX_CORNERS;
    const end = start + 2 * count;
    let whole = 0;
    for (let at = start + 4; at < end; at += 2) {
      const area = turn(polygon, start, at - 2, polygon, at) / 2;
      whole += area;
      sums[1] += (area * (polygon[start] + polygon[at - 2] + polygon[at])) / 3;
      sums[2] += (area * (polygon[start + 1] + polygon[at - 1] + polygon[at + 1])) / 3;
    }
    sums[0] += whole;
    for (let at = start; whole > 0 && at < end; at++) this.corners.push(polygon[at]);
  }
}

/** The first of the other triangles, from a place on, whose box overlaps that of one triangle. */
function nextNear(own: Float64Array, a: number, others: Float64Array, from: number): number {
  let b = from;
  while (
    b < others.length &&
    !(
      own[a + LEFT] < others[b + RIGHT] &&
      others[b + LEFT] < own[a + RIGHT] &&
      own[a + BOTTOM] < others[b + TOP] &&
      others[b + BOTTOM] < own[a + TOP]
    )
  )
    b += STRIDE;
  return b;
}

/** Leaves what one triangle has within another in the second half of `polygon`, and gives its number of corners. */
function clip(own: Float64Array, a: number, window: Float64Array, b: number, polygon: Float64Array): number {
  for (let i = 0; i < 6; i++) polygon[i] = own[a + i];
  let count = 3;
  for (let side = 0; side < 3 && count > 0; side++) {
    const from = b + 2 * side;
    const to = b + 2 * ((side + 1) % 3);
    const source = (side & 1) * 2 * MAX_CORNERS;
    const target = 2 * MAX_CORNERS - source;
    let end = target;
    let last = source + 2 * count - 2;
    let lastSide = turn(window, from, to, polygon, last);
    for (let at = source; at < source + 2 * count; at += 2) {
      const ownSide = turn(window, from, to, polygon, at);
      if (ownSide > 0 !== lastSide > 0) {
        const share = lastSide / (lastSide - ownSide);
        polygon[end++] = polygon[last] + share * (polygon[at] - polygon[last]);
        polygon[end++] = polygon[last + 1] + share * (polygon[at + 1] - polygon[last + 1]);
      }
      if (ownSide > 0) {
        polygon[end++] = polygon[at];
        polygon[end++] = polygon[at + 1];
      }
      last = at;
      lastSide = ownSide;
    }
    count = (end - target) >> 1;
  }
  return count;
}

function farthestAlong(points: Float64Array, x: number, y: number): number {
  let [best, most] = [0, -Infinity];
  for (let at = 0; at < points.length; at += 2) {
    const reach = x * points[at] + y * points[at + 1];
    if (reach <= most) continue;
    most = reach;
    best = at;
  }
  return best;
}

/** The points that lie more than a margin outside a convex polygon, whose last corner repeats its first. */
function placesOutside(polygon: Float64Array, points: Float64Array, margin: number): number[] {
  const places: number[] = [];
  for (let from = 0; from + 2 < polygon.length; from += 2) {
    const least = -margin * Math.hypot(polygon[from + 2] - polygon[from], polygon[from + 3] - polygon[from + 1]);
    for (let at = 0; at < points.length; at += 2)
      if (turn(polygon, from, from + 2, points, at) < least) places.push(at);
  }
  return places;
}
