import { memoize } from '../../core/memoize.js';
import { IDENTITY_MATRIX } from '../../core/pose.js';
import { dot, normalize, type Vec3 } from '../../core/vectors.js';
import { type Bvh, STACK_SIZE, squaredBoxDistance } from '../bvh.js';
import type { Solid } from '../solid.js';
import { Projection, projectionAxes } from './projection.js';

/** Rays for the inside test run nearly along an axis, where boxes are tight, but not exactly, as CAD faces do. */
const LINE_DIRECTION = normalize([0.0137, 0.0211, 1]);
const [LINE_U, LINE_V, LINE_W] = projectionAxes(LINE_DIRECTION);

export const pointQueryOf = memoize((solid: Solid): PointQuery => new PointQuery(solid));

/** Answers questions about points, given in a solid's own frame. */
export class PointQuery {
  /** The triangle that the last successful search found. The next search tries it first. */
  triangle = 0;
  private readonly stack = new Uint32Array(STACK_SIZE);
  private projection: Projection | undefined;

  constructor(private readonly solid: Bvh & Pick<Solid, 'closed'>) {}

  /** The distance to the surface, or `limit` if that is less. Any distance up to `enough` ends the search. */
  distance(point: Vec3, limit = Infinity, enough = 0): number {
    const { stack } = this;
    const { second, start, end, boxes } = this.solid;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    const good = enough * enough;
    let best = Math.min(limit * limit, this.squaredDistance(this.triangle, x, y, z));
    stack[0] = 0;
    for (let top = 1; top > 0 && best > good; ) {
      const node = stack[--top];
      if (squaredBoxDistance(boxes, node, x, y, z) >= best) continue;
      const other = second[node];
      if (other !== 0) {
        const firstIsNearer = squaredBoxDistance(boxes, node + 1, x, y, z) < squaredBoxDistance(boxes, other, x, y, z);
        stack[top++] = firstIsNearer ? other : node + 1;
        stack[top++] = firstIsNearer ? node + 1 : other;
        continue;
      }
      for (let triangle = start[node]; triangle < end[node]; triangle++) {
        const squared = this.squaredDistance(triangle, x, y, z);
        if (squared < best) {
          best = squared;
          this.triangle = triangle;
        }
      }
    }
    return best >= limit * limit ? limit : Math.sqrt(best);
  }

  /** Whether the point is within `reach` of the triangle that the last search found. */
  isNearLast(point: Vec3, reach: number): boolean {
    return this.squaredDistance(this.triangle, point[0], point[1], point[2]) <= reach * reach;
  }

  contains(point: Vec3): boolean {
    if (!this.solid.closed || squaredBoxDistance(this.solid.boxes, 0, point[0], point[1], point[2]) > 0) return false;
    this.projection ??= new Projection(this.solid, IDENTITY_MATRIX, LINE_DIRECTION);
    const spans = this.projection.spansAt(dot(LINE_U, point), dot(LINE_V, point));
    const w = dot(LINE_W, point);
    for (let i = 0; i < spans.length; i += 2) if (spans[i] < w && w < spans[i + 1]) return true;
    return false;
  }

  /** Whether the point is inside, and farther than `depth` from the surface. */
  isDeeperThan(point: Vec3, depth: number): boolean {
    return this.contains(point) && this.distance(point, 2 * depth, depth) > depth;
  }

  private squaredDistance(triangle: number, x: number, y: number, z: number): number {
    const { points, indices } = this.solid;
    const a = 3 * indices[3 * triangle];
    const b = 3 * indices[3 * triangle + 1];
    const c = 3 * indices[3 * triangle + 2];
    const ex = points[b] - points[a];
    const ey = points[b + 1] - points[a + 1];
    const ez = points[b + 2] - points[a + 2];
    const fx = points[c] - points[a];
    const fy = points[c + 1] - points[a + 1];
    const fz = points[c + 2] - points[a + 2];
    const px = x - points[a];
    const py = y - points[a + 1];
    const pz = z - points[a + 2];
    const ee = ex * ex + ey * ey + ez * ez;
    const ef = ex * fx + ey * fy + ez * fz;
    const ff = fx * fx + fy * fy + fz * fz;
    const pe = px * ex + py * ey + pz * ez;
    const pf = px * fx + py * fy + pz * fz;
    const determinant = ee * ff - ef * ef;
    const s = ff * pe - ef * pf;
    const t = ee * pf - ef * pe;
    if (s > 0 && t > 0 && s + t < determinant) {
      const nx = ey * fz - ez * fy;
      const ny = ez * fx - ex * fz;
      const nz = ex * fy - ey * fx;
      return (px * nx + py * ny + pz * nz) ** 2 / (nx * nx + ny * ny + nz * nz);
    }
    return Math.min(
      squaredSegmentDistance(px, py, pz, ex, ey, ez),
      squaredSegmentDistance(px, py, pz, fx, fy, fz),
      squaredSegmentDistance(px - ex, py - ey, pz - ez, fx - ex, fy - ey, fz - ez),
    );
  }
}

/** From the point p to the segment from the origin to e. */
function squaredSegmentDistance(px: number, py: number, pz: number, ex: number, ey: number, ez: number): number {
  const along = px * ex + py * ey + pz * ez;
  const t = along <= 0 ? 0 : Math.min(1, along / (ex * ex + ey * ey + ez * ez));
  const x = px - t * ex;
  const y = py - t * ey;
  const z = pz - t * ez;
  return x * x + y * y + z * z;
}
