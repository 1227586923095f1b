// Cuts a shape at right angles to an axis. Sections show the same for any tessellation, and for any way to model a part.
import { getOrInsert, sortBy, sumBy } from '../../core/collections.js';
import { cross, dot, perpendicular, type Vec3 } from '../../core/vectors.js';
import { type Axis, areCoaxial, areParallel, heightOn } from '../axis.js';
import { ROUNDING, type Shape } from '../shape.js';
import type { Face } from '../surfaces/faces.js';

/** What rays from the axis meet in one section, at evenly rising angles. A radius is 0 where a ray meets nothing. */
export interface Section {
  /** Where each ray last leaves the material. */
  readonly outer: Float64Array;
  /** Where each ray first enters it. All are 0 if the axis itself is in material. */
  readonly inner: Float64Array;
}

/** Rays start this fraction of a step past the x axis, so that none runs along an edge of a regular part. */
const RAY_OFFSET = 0.31;
/** Only the largest faces, up to this many, mark the heights at which the section changes. */
const MAX_MARKING_FACES = 24;

/** A shape in the frame of an axis, which is its z axis. */
export class AxialView {
  readonly low: number;
  readonly high: number;
  /** The farthest that it reaches from the axis. */
  readonly radius: number;
  /** x, y and the height of each point. */
  readonly points: Float64Array;
  /** The lowest and the highest point of each face. */
  private readonly spans: Float64Array;

  constructor(
    readonly shape: Shape,
    readonly axis: Axis,
    readonly xAxis: Vec3 = perpendicular(axis.direction),
  ) {
    this.points = new Float64Array(shape.points.length);
    for (const [k, side] of [xAxis, cross(axis.direction, xAxis), axis.direction].entries())
      measureAlong(shape.points, Float64Array.of(...side, dot(side, axis.point)), this.points, k);
    this.spans = new Float64Array(2 * shape.faces.length);
    let [low, high] = [Infinity, -Infinity];
    for (const [i, { triangles }] of shape.faces.entries()) {
      measureSpan(this.points, shape.indices, triangles, this.spans, 2 * i);
      low = Math.min(low, this.spans[2 * i]);
      high = Math.max(high, this.spans[2 * i + 1]);
    }
    [this.low, this.high] = [low, high];
    this.radius = radiusOf(this.points);
  }

  get length(): number {
    return this.high - this.low;
  }

  /** The heights of both ends, of the flat faces across the axis and of the ends of the round faces on it, rising. */
  steps(): number[] {
    const { shape, axis } = this;
    const tolerance = 10 * ROUNDING * shape.size;
    const marking = shape.simpleFaces.filter(({ surface }) =>
      surface.type === 'plane' ? areParallel(surface.direction, axis.direction) : areCoaxial(axis, surface, tolerance),
    );
    const heights = marking
      .slice(0, MAX_MARKING_FACES)
      .flatMap(({ surface, heights: ends }) =>
        ends.map((end) => heightOn(axis, surface.point) + end * dot(surface.direction, axis.direction)),
      );
    const steps = [this.low];
    const least = Math.min(tolerance, this.length / 10);
    for (const height of sortBy(heights, Number)) {
      if (height - steps[steps.length - 1] > least && this.high - height > least) steps.push(height);
    }
    return [...steps, this.high];
  }

  /** The faces that reach in between two heights. */
  facesBetween(from: number, to: number): Face[] {
    return this.shape.faces.filter((_, i) => this.spans[2 * i] <= to && this.spans[2 * i + 1] >= from);
  }

  /** Whether the section is the same all the way from one height up to another. */
  isPrism(from: number, to: number): boolean {
    const { direction } = this.axis;
    return this.facesBetween(from, to).every(({ surface }) =>
      surface?.type === 'plane'
        ? Math.abs(dot(surface.direction, direction)) < ROUNDING
        : surface?.type === 'cylinder' && areParallel(surface.direction, direction, ROUNDING),
    );
  }

  /** The outline at a height, as x and y of the start and the end of each segment. The material is on their left. */
  segmentsAt(height: number): Float64Array {
    const faces = this.facesBetween(height, height);
    const segments = new Float64Array(4 * sumBy(faces, ({ triangles }) => triangles.length));
    let end = 0;
    for (const { triangles } of faces)
      end = cutTriangles(this.points, this.shape.indices, triangles, height, segments, end);
    return segments.subarray(0, end);
  }

  sectionAt(height: number, rays: number): Section {
    const [outer, inner] = [new Float64Array(rays), new Float64Array(rays)];
    const startsInside = new Uint8Array(rays);
    castRays(this.segmentsAt(height), ...rayDirections(rays), outer, inner, startsInside);
    if (2 * countOf(startsInside) > rays) inner.fill(0);
    return { outer, inner };
  }
}

/** Writes a segment for each triangle that crosses a height, from `start` on, and gives the place after the last. */
function cutTriangles(
  points: Float64Array,
  indices: Uint32Array,
  triangles: readonly number[],
  height: number,
  segments: Float64Array,
  start: number,
): number {
  let end = start;
  for (let i = 0; i < triangles.length; i++) {
    const t = 3 * triangles[i];
    const at = end;
    for (let side = 0; side < 3; side++) {
      const a = 3 * indices[t + side];
      const b = 3 * indices[t + ((side + 1) % 3)];
      const isRising = points[b + 2] > height;
      if (points[a + 2] > height === isRising) continue;
      const share = (height - points[a + 2]) / (points[b + 2] - points[a + 2]);
      segments[at + (isRising ? 2 : 0)] = points[a] + share * (points[b] - points[a]);
      segments[at + (isRising ? 3 : 1)] = points[a + 1] + share * (points[b + 1] - points[a + 1]);
      end += 2;
    }
  }
  return end;
}

function castRays(
  segments: Float64Array,
  cosines: Float64Array,
  sines: Float64Array,
  outer: Float64Array,
  inner: Float64Array,
  startsInside: Uint8Array,
): void {
  const rays = outer.length;
  const step = (2 * Math.PI) / rays;
  for (let i = 0; i < segments.length; i += 4) {
    const x = segments[i];
    const y = segments[i + 1];
    const dx = segments[i + 2] - x;
    const dy = segments[i + 3] - y;
    const turn = x * dy - y * dx;
    const from = Math.atan2(y, x) / step - RAY_OFFSET + 2 * rays;
    const to = from + Math.atan2(turn, x * (x + dx) + y * (y + dy)) / step;
    for (let ray = Math.ceil(Math.min(from, to)) | 0; ray < Math.max(from, to); ray++) {
      const k = ray % rays;
      const radius = turn / (cosines[k] * dy - sines[k] * dx);
      if (radius > outer[k]) outer[k] = radius;
      if (inner[k] > 0 && radius >= inner[k]) continue;
      inner[k] = radius;
      startsInside[k] = turn > 0 ? 1 : 0;
    }
  }
}

/** How many of the values are not zero. */
export function countOf(values: Uint8Array | Float64Array): number {
  let count = 0;
  for (let k = 0; k < values.length; k++) if (values[k] !== 0) count++;
  return count;
}

/** `plane` is a unit normal, and the height of the origin along it. Each point's height goes into one column. */
function measureAlong(points: Float64Array, plane: Float64Array, target: Float64Array, column: number): void {
  for (let i = 0; i < points.length; i += 3)
    target[i + column] = plane[0] * points[i] + plane[1] * points[i + 1] + plane[2] * points[i + 2] - plane[3];
}

/** Puts the heights of the lowest and the highest corner of some triangles into `spans`. */
function measureSpan(
  points: Float64Array,
  indices: Uint32Array,
  triangles: readonly number[],
  spans: Float64Array,
  at: number,
): void {
  spans.fill(points[3 * indices[3 * triangles[0]] + 2], at, at + 2);
  for (let i = 0; i < triangles.length; i++) {
    for (let corner = 3 * triangles[i]; corner < 3 * triangles[i] + 3; corner++) {
      spans[at] = Math.min(spans[at], points[3 * indices[corner] + 2]);
      spans[at + 1] = Math.max(spans[at + 1], points[3 * indices[corner] + 2]);
    }
  }
}

function radiusOf(points: Float64Array): number {
  let most = 0;
  for (let i = 0; i < points.length; i += 3) most = Math.max(most, points[i] ** 2 + points[i + 1] ** 2);
  return Math.sqrt(most);
}

const directions = new Map<number, readonly [Float64Array, Float64Array]>();

function rayDirections(rays: number): readonly [cosines: Float64Array, sines: Float64Array] {
  const table = (wave: (angle: number) => number): Float64Array =>
    Float64Array.from({ length: rays }, (_, k) => wave(((k + RAY_OFFSET) * 2 * Math.PI) / rays));
  return getOrInsert(directions, rays, () => [table(Math.cos), table(Math.sin)]);
}

function correlation(radii: Float64Array, wave: Float64Array, order: number): number {
  let sum = 0;
  for (let k = 0; k < radii.length; k++) sum += radii[k] * wave[(k * order) % radii.length];
  return sum;
}

/** The strength of a wave that goes `order` times round some radii, and the angle of its first crest. */
export function harmonic(radii: Float64Array, order: number): { amplitude: number; angle: number } {
  const [cosines, sines] = rayDirections(radii.length);
  const [x, y] = [cosines, sines].map((wave) => correlation(radii, wave, order));
  return { amplitude: (2 * Math.hypot(x, y)) / radii.length, angle: Math.atan2(y, x) / order };
}

/** How far a wave of this order turns from one section to another, the short way round. */
export function twist(from: Float64Array, to: Float64Array, order: number): number {
  const period = (2 * Math.PI) / order;
  const angle = harmonic(to, order).angle - harmonic(from, order).angle;
  return angle - period * Math.round(angle / period);
}
