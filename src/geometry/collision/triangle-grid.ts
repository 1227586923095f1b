import type { Bvh } from '../bvh.js';

const CELLS_PER_TRIANGLE = 2;
const MAX_CELLS_ACROSS = 512;
/** A triangle is seen edge on if it is narrower than this fraction of the whole. */
const EDGE_ON_WIDTH = 1e-5;
/** Triangles are widened by this fraction of a cell, against rounding. */
const MARGIN = 1e-6;

/** For each cell of a grid over u and v, the triangles that reach into it. Those that are seen edge on are left out. */
export class TriangleGrid {
  /** A cell's triangles are those of `triangles` from its start up to the next cell's. */
  readonly starts: Uint32Array;
  readonly triangles: Uint32Array;
  private readonly across: number;
  private readonly lowU: number;
  private readonly lowV: number;
  private readonly scaleU: number;
  private readonly scaleV: number;

  constructor({ points, indices, boxes }: Pick<Bvh, 'points' | 'indices' | 'boxes'>) {
    this.across = Math.min(MAX_CELLS_ACROSS, Math.ceil(Math.sqrt((CELLS_PER_TRIANGLE * indices.length) / 3)));
    this.lowU = boxes[0];
    this.lowV = boxes[1];
    this.scaleU = (this.across - MARGIN) / (boxes[3] - boxes[0]);
    this.scaleV = (this.across - MARGIN) / (boxes[4] - boxes[1]);
    const runs: number[] = [];
    for (let triangle = 0; triangle < indices.length / 3; triangle++) this.addRuns(runs, points, indices, triangle);
    this.starts = new Uint32Array(this.across ** 2 + 1);
    this.triangles = sortIntoCells(runs, this.starts);
  }

  /** The point must lie within the triangles' box. */
  cellAt(u: number, v: number): number {
    return (((v - this.lowV) * this.scaleV) | 0) * this.across + (((u - this.lowU) * this.scaleU) | 0);
  }

  /** Adds the triangle's number, its first cell and its last cell, for each row that it reaches into. */
  private addRuns(runs: number[], points: Float64Array, indices: Uint32Array, triangle: number): void {
    const { across, lowU, lowV, scaleU, scaleV } = this;
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    const area =
      (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
      (points[c] - points[a]) * (points[b + 1] - points[a + 1]);
    const top = (Math.max(points[a + 1], points[b + 1], points[c + 1]) - lowV) * scaleV;
    const bottom = (Math.min(points[a + 1], points[b + 1], points[c + 1]) - lowV) * scaleV;
    const width = (Math.max(points[a], points[b], points[c]) - Math.min(points[a], points[b], points[c])) * scaleU;
    if (!(Math.abs(area) * scaleU * scaleV > EDGE_ON_WIDTH * across * Math.max(width, top - bottom))) return;
    for (let row = bottom | 0; row <= top; row++) {
      let left = Infinity;
      let right = -Infinity;
      for (let k = 0; k < 3; k++) {
        const from = 3 * indices[3 * triangle + k];
        const to = 3 * indices[3 * triangle + ((k + 1) % 3)];
        const x = (points[from] - lowU) * scaleU;
        const y = (points[from + 1] - lowV) * scaleV;
        const run = (points[to] - points[from]) * scaleU;
        const rise = (points[to + 1] - points[from + 1]) * scaleV;
        const below = (row - MARGIN - y) / rise;
        const above = (row + 1 + MARGIN - y) / rise;
        const first = Math.max(0, Math.min(below, above));
        const last = Math.min(1, Math.max(below, above));
        if (!(first <= last)) continue;
        left = Math.min(left, x + first * run, x + last * run);
        right = Math.max(right, x + first * run, x + last * run);
      }
      runs.push(
        triangle,
        row * across + ((left - MARGIN) | 0),
        row * across + Math.min(across - 1, (right + MARGIN) | 0),
      );
    }
  }
}

/** A counting sort, which also fills `starts`. */
function sortIntoCells(runs: readonly number[], starts: Uint32Array): Uint32Array {
  for (let i = 0; i < runs.length; i += 3) for (let cell = runs[i + 1]; cell <= runs[i + 2]; cell++) starts[cell]++;
  for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
  const triangles = new Uint32Array(starts[starts.length - 1]);
  for (let i = 0; i < runs.length; i += 3)
    for (let cell = runs[i + 1]; cell <= runs[i + 2]; cell++) triangles[--starts[cell]] = runs[i];
  return triangles;
}
