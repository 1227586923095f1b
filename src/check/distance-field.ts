import { normalize, type Vec3 } from '../core/vectors.js';
import { halve } from './halving.js';
import { isCrossed, squaredDistance } from './triangle-distance.js';

const LEAF_TRIANGLES = 4;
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

/** The exact distance to a set of triangles, and which side of them a point is on. */
export class DistanceField {
  /** The triangle that the last search found. The next one starts from it, as points come in runs. */
  private nearest = 0;
  private readonly corners: Float64Array;
  private readonly solidOf: Uint32Array;
  private readonly boxes: Float64Array;
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;
  private readonly firstHalves: Uint32Array;
  private readonly stack = new Uint32Array(STACK_SIZE);
  private readonly oddSolids = new Set<number>();

  /**
   * `corners` holds nine numbers for each triangle, and `solidOf` the solid that it bounds: solids may touch and
   * overlap. Where they are not `sealed`, a point counts as inside only if it is walled in on nearly every side.
   */
  constructor(
    corners: Float64Array,
    solidOf: Uint32Array,
    private readonly sealed: boolean,
  ) {
    const centres = new Float64Array(corners.length / 3).map((_, i) => {
      const at = 3 * i - 2 * (i % 3);
      return (corners[at] + corners[at + 3] + corners[at + 6]) / 3;
    });
    const { order, starts, ends, firstHalves } = halve(centres, LEAF_TRIANGLES);
    this.corners = corners.map((_, i) => corners[9 * order[Math.floor(i / 9)] + (i % 9)]);
    this.solidOf = order.map((triangle) => solidOf[triangle]);
    this.starts = Uint32Array.from(starts);
    this.ends = Uint32Array.from(ends);
    this.firstHalves = Uint32Array.from(firstHalves);
    this.boxes = new Float64Array(6 * starts.length);
    for (let node = starts.length - 1; node >= 0; node--) this.fitBox(node);
  }

  /** Negative inside. */
  signedDistance(x: number, y: number, z: number): number {
    return this.distance(x, y, z) * (this.contains(x, y, z) ? -1 : 1);
  }

  /** At most the distance, and very cheap: that to the box round everything. */
  lowerBound(x: number, y: number, z: number): number {
    return Math.sqrt(this.toBox(0, x, y, z));
  }

  /** At least the distance, and very cheap: that to the triangle which the last search found. */
  upperBound(x: number, y: number, z: number): number {
    return Math.sqrt(squaredDistance(this.corners, 9 * this.nearest, x, y, z));
  }

  /** The distance to the nearest triangle, or to the first one found within `nearEnough`. */
  distance(x: number, y: number, z: number, nearEnough = 0): number {
    const { stack, corners, firstHalves } = this;
    let least = squaredDistance(corners, 9 * this.nearest, x, y, z);
    stack[0] = 0;
    for (let top = 1; top > 0 && least > nearEnough * nearEnough; ) {
      const node = stack[--top];
      if (this.toBox(node, x, y, z) >= least) continue;
      const half = firstHalves[node];
      if (half > 0) {
        const isFirstNearer = this.toBox(half, x, y, z) < this.toBox(half + 1, x, y, z);
        stack[top++] = isFirstNearer ? half + 1 : half;
        stack[top++] = isFirstNearer ? half : half + 1;
        continue;
      }
      for (let triangle = this.starts[node]; triangle < this.ends[node]; triangle++) {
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
    return RAYS.every((ray) => this.crossesOddly(x, y, z, ray) || ++escaped < 2);
  }

  private crossesOddly(x: number, y: number, z: number, ray: Float64Array): boolean {
    const { stack, oddSolids } = this;
    if (oddSolids.size > 0) oddSolids.clear();
    stack[0] = 0;
    for (let top = 1; top > 0; ) {
      const node = stack[--top];
      if (!this.meetsBox(node, x, y, z, ray)) continue;
      const half = this.firstHalves[node];
      if (half > 0) {
        stack[top++] = half;
        stack[top++] = half + 1;
        continue;
      }
      for (let triangle = this.starts[node]; triangle < this.ends[node]; triangle++) {
        if (!isCrossed(this.corners, 9 * triangle, x, y, z, ray)) continue;
        if (!oddSolids.delete(this.solidOf[triangle])) oddSolids.add(this.solidOf[triangle]);
      }
    }
    return oddSolids.size > 0;
  }

  /** Squared. */
  private toBox(node: number, x: number, y: number, z: number): number {
    const { boxes } = this;
    const at = 6 * node;
    const dx = x < boxes[at] ? boxes[at] - x : x > boxes[at + 3] ? x - boxes[at + 3] : 0;
    const dy = y < boxes[at + 1] ? boxes[at + 1] - y : y > boxes[at + 4] ? y - boxes[at + 4] : 0;
    const dz = z < boxes[at + 2] ? boxes[at + 2] - z : z > boxes[at + 5] ? z - boxes[at + 5] : 0;
    return dx * dx + dy * dy + dz * dz;
  }

  private meetsBox(node: number, x: number, y: number, z: number, ray: Float64Array): boolean {
    let enters = 0;
    let leaves = Infinity;
    for (let axis = 0; axis < 3; axis++) {
      const from = axis === 0 ? x : axis === 1 ? y : z;
      const low = (this.boxes[6 * node + axis] - from) / ray[axis];
      const high = (this.boxes[6 * node + 3 + axis] - from) / ray[axis];
      enters = Math.max(enters, Math.min(low, high));
      leaves = Math.min(leaves, Math.max(low, high));
    }
    return enters <= leaves;
  }

  /** The node's halves must have their boxes already. */
  private fitBox(node: number): void {
    const half = this.firstHalves[node];
    const [points, first, end] =
      half > 0 ? [this.boxes, 6 * half, 6 * half + 12] : [this.corners, 9 * this.starts[node], 9 * this.ends[node]];
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let i = first + axis; i < end; i += 3) {
        low = Math.min(low, points[i]);
        high = Math.max(high, points[i]);
      }
      this.boxes[6 * node + axis] = low;
      this.boxes[6 * node + 3 + axis] = high;
    }
  }
}
