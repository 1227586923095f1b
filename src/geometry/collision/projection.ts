import { IDENTITY_MATRIX } from '../../core/pose.js';
import { cross, dot, type Mat4, normalize, type Vec3 } from '../../core/vectors.js';
import type { Bvh } from '../bvh.js';
import { fitBvh, STACK_SIZE } from '../bvh.js';
import { TriangleGrid } from './triangle-grid.js';

/** A grid is quicker than the tree, but pays only once this many lines have been cast for each triangle. */
const LINES_BEFORE_GRID = 0.25;

/** Where a line along w is inside a solid: enter, leave, enter, leave…, rising. A sheet enters and leaves at once. */
export type Spans = number[];

/** The axes u, v and w of a projection along `direction`. Boxes are tightest for solids aligned with `frame`. */
export function projectionAxes(direction: Vec3, frame: Mat4 = IDENTITY_MATRIX): [Vec3, Vec3, Vec3] {
  const x: Vec3 = [frame[0], frame[1], frame[2]];
  const y: Vec3 = [frame[4], frame[5], frame[6]];
  const u = normalize(cross(direction, Math.abs(dot(direction, x)) < 0.6 ? x : y));
  return [u, cross(direction, u), direction];
}

/** Triangles seen along a direction, in coordinates u, v and w, where w is the direction. */
export class Projection<T extends Bvh = Bvh> {
  readonly points: Float64Array;
  readonly boxes: Float64Array;
  /** The axes in the triangles' own frame, and that frame's origin in u, v, w. */
  private readonly axes: Vec3[];
  private readonly origin: Vec3;
  private readonly stack = new Uint32Array(STACK_SIZE);
  private readonly depths: number[] = [];
  private readonly signs: number[] = [];
  private count = 0;
  private winding = 0;
  private lines = 0;
  private grid: TriangleGrid | undefined;

  constructor(
    readonly source: T,
    matrix: Mat4,
    direction: Vec3,
    frame?: Mat4,
  ) {
    const world = projectionAxes(direction, frame);
    const columns = [0, 4, 8].map((at): Vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);
    this.axes = world.map((axis) => [dot(axis, columns[0]), dot(axis, columns[1]), dot(axis, columns[2])]);
    const position: Vec3 = [matrix[12], matrix[13], matrix[14]];
    this.origin = [dot(world[0], position), dot(world[1], position), dot(world[2], position)];
    const from = source.points;
    const points = new Float64Array(from.length);
    for (let k = 0; k < 3; k++) {
      writeHeights(points, k, from, this.axes[k], this.origin[k]);
    }
    this.points = points;
    this.boxes = fitBvh(source, points).boxes;
  }

  /** The point in the triangles' own frame. */
  toLocal(u: number, v: number, w: number): Vec3 {
    const { axes, origin } = this;
    const along = (k: number): number =>
      axes[0][k] * (u - origin[0]) + axes[1][k] * (v - origin[1]) + axes[2][k] * (w - origin[2]);
    return [along(0), along(1), along(2)];
  }

  /** Whether the line leaves as often as it enters. */
  isSealedAt(u: number, v: number): boolean {
    this.findCrossings(u, v);
    return this.winding === 0;
  }

  /** Where the line passes through a crack, the surface is taken as a sheet. */
  spansAt(u: number, v: number): Spans {
    if (!this.isSealedAt(u, v)) return this.sheetSpansAt(u, v);
    const { count, depths, signs } = this;
    const spans: Spans = [];
    let inside = 0;
    for (let i = 0; i < count; i++) {
      if (inside === 0 || inside + signs[i] === 0) spans.push(depths[i]);
      inside += signs[i];
    }
    return spans;
  }

  /** Each crossing of the surface as a span of no length. */
  sheetSpansAt(u: number, v: number): Spans {
    this.findCrossings(u, v);
    const spans: Spans = [];
    for (let i = 0; i < this.count; i++) spans.push(this.depths[i], this.depths[i]);
    return spans;
  }

  /** Each crossing of the line, rising, and whether it enters the solid there. */
  crossingsAt(u: number, v: number): { w: number; enters: boolean }[] {
    this.findCrossings(u, v);
    return Array.from({ length: this.count }, (_, i) => ({ w: this.depths[i], enters: this.signs[i] > 0 }));
  }

  /** The greatest `sign` × w of the leaves that reach into a rectangle of u and v; -Infinity where none does. */
  farthestWithin(low: readonly number[], high: readonly number[], sign: number): number {
    const { boxes, stack } = this;
    const { second } = this.source;
    let farthest = -Infinity;
    stack[0] = 0;
    for (let top = 1; top > 0; ) {
      const node = stack[--top];
      const at = 6 * node;
      const reach = sign > 0 ? boxes[at + 5] : -boxes[at + 2];
      if (reach <= farthest) continue;
      if (boxes[at] > high[0] || boxes[at + 3] < low[0] || boxes[at + 1] > high[1] || boxes[at + 4] < low[1]) continue;
      if (second[node] === 0) farthest = reach;
      else {
        stack[top++] = node + 1;
        stack[top++] = second[node];
      }
    }
    return farthest;
  }

  /** Fills `depths` and `signs` with the line's crossings, in order, and sets `count` and `winding`. */
  private findCrossings(u: number, v: number): void {
    const { boxes, stack } = this;
    const { indices, second, start, end } = this.source;
    this.count = 0;
    this.winding = 0;
    if (u < boxes[0] || u > boxes[3] || v < boxes[1] || v > boxes[4]) return;
    if (++this.lines > LINES_BEFORE_GRID * (indices.length / 3)) {
      this.grid ??= new TriangleGrid({ points: this.points, indices, boxes });
      const { starts, triangles } = this.grid;
      const cell = this.grid.cellAt(u, v);
      for (let i = starts[cell]; i < starts[cell + 1]; i++) this.addCrossing(triangles[i], u, v);
      // Otherwise the line may pass through a triangle that the grid leaves out.
      if (this.winding === 0) return;
      this.count = 0;
      this.winding = 0;
    }
    stack[0] = 0;
    for (let top = 1; top > 0; ) {
      const node = stack[--top];
      const at = 6 * node;
      if (u < boxes[at] || u > boxes[at + 3] || v < boxes[at + 1] || v > boxes[at + 4]) continue;
      if (second[node] !== 0) {
        stack[top++] = node + 1;
        stack[top++] = second[node];
      } else for (let triangle = start[node]; triangle < end[node]; triangle++) this.addCrossing(triangle, u, v);
    }
  }

  private addCrossing(triangle: number, u: number, v: number): void {
    const { points, depths, signs } = this;
    const { indices } = this.source;
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    const weightA = edgeSide(points, b, c, u, v);
    const weightB = edgeSide(points, c, a, u, v);
    if (weightA > 0 !== weightB > 0) return;
    const weightC = edgeSide(points, a, b, u, v);
    if (weightA > 0 !== weightC > 0) return;
    const total = weightA + weightB + weightC;
    const w = (weightA / total) * points[a + 2] + (weightB / total) * points[b + 2] + (weightC / total) * points[c + 2];
    let slot = this.count++;
    for (; slot > 0 && depths[slot - 1] > w; slot--) {
      depths[slot] = depths[slot - 1];
      signs[slot] = signs[slot - 1];
    }
    depths[slot] = w;
    signs[slot] = total > 0 ? -1 : 1;
    this.winding += signs[slot];
  }
}

function writeHeights(into: Float64Array, k: number, points: Float64Array, axis: Vec3, shift: number): void {
  const x = axis[0];
  const y = axis[1];
  const z = axis[2];
  for (let i = 0; i < points.length; i += 3)
    into[i + k] = x * points[i] + y * points[i + 1] + z * points[i + 2] + shift;
}

/** Never zero, and exactly opposite for the edge's two triangles, so a line through an edge crosses just one. */
function edgeSide(points: Float64Array, from: number, to: number, u: number, v: number): number {
  const side = (points[from] - u) * (points[to + 1] - v) - (points[from + 1] - v) * (points[to] - u);
  if (side !== 0) return side;
  return (points[from + 1] - points[to + 1] || points[to] - points[from]) > 0 ? 1e-150 : -1e-150;
}
