import { normalize, subtract, type Vec3 } from '../core/vectors.js';
import type { Bvh } from './bvh.js';
import { rayDistance, squaredDistance } from './triangle-queries.js';

const STACK_SIZE = 256;
/** Askew to every axis and diagonal, so that they do not run along a drawn edge. */
const RAYS = (
  [
    [0.9931, 0.0893, 0.0761],
    [-0.0829, -0.9917, 0.0983],
    [0.0709, -0.0947, -0.9929],
    [-0.9923, 0.0797, -0.0941],
    [0.0877, 0.9941, -0.0631],
    [-0.0673, 0.0859, 0.9937],
  ] satisfies Vec3[]
).map((ray) => Float64Array.from(normalize(ray)));

/** The exact distance to a set of triangles, and which side of them a point is on. Triangles go by the BVH's order. */
export class DistanceField {
  /** The triangle that the last search found. The next one starts from it, as points come in runs. */
  nearest = 0;
  private readonly solidOf: Uint32Array;
  private readonly stack = new Uint32Array(STACK_SIZE);
  private readonly oddSolids = new Set<number>();
  private readonly direction = new Float64Array(3);

  /**
   * `solidOf` holds the solid that each triangle bounds, in the triangles' first order: solids may touch and overlap.
   * Where they are not `sealed`, a point counts as inside only if it is walled in on nearly every side, and
   * cannot see out through one of the `openings`.
   */
  constructor(
    readonly bvh: Bvh,
    solidOf: Uint32Array,
    private readonly sealed: boolean,
    private readonly openings: readonly Vec3[],
  ) {
    this.solidOf = bvh.order.map((triangle) => solidOf[triangle]);
  }

  /** Negative inside. */
  signedDistance(x: number, y: number, z: number): number {
    return this.distance(x, y, z) * (this.contains(x, y, z) ? -1 : 1);
  }

  /** Whether a point is inside, or no further outside than `margin`. */
  reaches([x, y, z]: Vec3, margin: number): boolean {
    return this.lowerBound(x, y, z) <= margin && (this.distance(x, y, z, margin) <= margin || this.contains(x, y, z));
  }

  /** At most the distance, and very cheap: that to the box round everything. */
  lowerBound(x: number, y: number, z: number): number {
    return Math.sqrt(this.toBox(0, x, y, z));
  }

  /** At least the distance, and very cheap: that to the triangle which the last search found. */
  upperBound(x: number, y: number, z: number): number {
    return Math.sqrt(squaredDistance(this.bvh.corners, 9 * this.nearest, x, y, z));
  }

  /** The distance to the nearest triangle, or to the first one found within `nearEnough`. */
  distance(x: number, y: number, z: number, nearEnough = 0): number {
    const { stack } = this;
    const { corners, firstChildren, starts, ends } = this.bvh;
    let least = squaredDistance(corners, 9 * this.nearest, x, y, z);
    stack[0] = 0;
    for (let top = 1; top > 0 && least > nearEnough * nearEnough; ) {
      const node = stack[--top];
      if (this.toBox(node, x, y, z) >= least) continue;
      const child = firstChildren[node];
      if (child > 0) {
        const isFirstNearer = this.toBox(child, x, y, z) < this.toBox(child + 1, x, y, z);
        stack[top++] = isFirstNearer ? child + 1 : child;
        stack[top++] = isFirstNearer ? child : child + 1;
        continue;
      }
      for (let triangle = starts[node]; triangle < ends[node]; triangle++) {
        const squared = squaredDistance(corners, 9 * triangle, x, y, z);
        if (squared >= least) continue;
        least = squared;
        this.nearest = triangle;
      }
    }
    return Math.sqrt(least);
  }

  /** A ray from inside a solid crosses its surface an odd number of times, however the triangles are wound. */
  contains(x: number, y: number, z: number): boolean {
    if (this.toBox(0, x, y, z) > 0) return false;
    // The second ray guards against one that meets a crack or an edge.
    if (this.sealed) return this.crossesOddly(x, y, z, RAYS[2]) && this.crossesOddly(x, y, z, RAYS[0]);
    let escaped = 0;
    const seesOut = (opening: Vec3): boolean =>
      this.castRay([x, y, z], normalize(subtract(opening, [x, y, z])), Infinity) === Infinity;
    return !this.openings.some(seesOut) && RAYS.every((ray) => this.crossesOddly(x, y, z, ray) || ++escaped < 2);
  }

  /** How far a ray goes until it meets a triangle, up to `limit`. One that starts on a triangle sees only that solid. */
  castRay([x, y, z]: Vec3, direction: Vec3, limit: number, startsOn = -1): number {
    const { stack, solidOf, direction: ray } = this;
    const { corners, firstChildren, starts, ends } = this.bvh;
    for (let axis = 0; axis < 3; axis++) ray[axis] = direction[axis] || Number.MIN_VALUE;
    let least = limit;
    stack[0] = 0;
    for (let top = 1; top > 0; ) {
      const node = stack[--top];
      if (!this.meetsBox(node, x, y, z, ray, least)) continue;
      const child = firstChildren[node];
      if (child > 0) {
        stack[top++] = child;
        stack[top++] = child + 1;
        continue;
      }
      for (let triangle = starts[node]; triangle < ends[node]; triangle++) {
        if (startsOn >= 0 && (triangle === startsOn || solidOf[triangle] !== solidOf[startsOn])) continue;
        least = Math.min(least, rayDistance(corners, 9 * triangle, x, y, z, ray));
      }
    }
    return least;
  }

  private crossesOddly(x: number, y: number, z: number, ray: Float64Array): boolean {
    const { stack, oddSolids } = this;
    const { corners, firstChildren, starts, ends } = this.bvh;
    if (oddSolids.size > 0) oddSolids.clear();
    stack[0] = 0;
    for (let top = 1; top > 0; ) {
      const node = stack[--top];
      if (!this.meetsBox(node, x, y, z, ray, Infinity)) continue;
      const child = firstChildren[node];
      if (child > 0) {
        stack[top++] = child;
        stack[top++] = child + 1;
        continue;
      }
      for (let triangle = starts[node]; triangle < ends[node]; triangle++) {
        if (rayDistance(corners, 9 * triangle, x, y, z, ray) === Infinity) continue;
        if (!oddSolids.delete(this.solidOf[triangle])) oddSolids.add(this.solidOf[triangle]);
      }
    }
    return oddSolids.size > 0;
  }

  /** Squared. */
  private toBox(node: number, x: number, y: number, z: number): number {
    const { boxes } = this.bvh;
    const at = 6 * node;
    const dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 3] ? x - boxes[at + 3] : 0;
    const dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 4] ? y - boxes[at + 4] : 0;
    const dz = z < boxes[at + 2] ? boxes[at + 2] - z : z > boxes[at + 5] ? z - boxes[at + 5] : 0;
    return dx * dx + dy * dy + dz * dz;
  }

  private meetsBox(node: number, x: number, y: number, z: number, ray: Float64Array, limit: number): boolean {
    const { boxes } = this.bvh;
    let enters = 0;
    let leaves = limit;
    for (let axis = 0; axis < 3; axis++) {
      const from = axis === 0 ? x : axis === 1 ? y : z;
      const low = (boxes[6 * node + axis] - from) / ray[axis];
      const high = (boxes[6 * node + 3 + axis] - from) / ray[axis];
      enters = Math.max(enters, Math.min(low, high));
      leaves = Math.min(leaves, Math.max(low, high));
      if (enters > leaves) return false;
    }
    return true;
  }
}
