import { Triangle as ThreeTriangle, Vector3 } from 'three';
import { groupBy, sumBy } from '../core/collections.js';
import { add, cross, type Mat4, normalize, pointAt, scale, subtract, type Vec3 } from '../core/vectors.js';
import { DisjointSets } from './disjoint-sets.js';

export type Triangle = readonly [Vec3, Vec3, Vec3];

/** A small part of a surface: a point on it, its unit normal and its area. */
export interface SurfacePatch {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly area: number;
}

export interface IndexedTriangles {
  /** x, y, z of each point. */
  readonly points: Float64Array;
  /** Three point numbers for each triangle. */
  readonly indices: Uint32Array;
}

export function triangleAt(
  { points, indices }: Record<keyof IndexedTriangles, ArrayLike<number>>,
  triangle: number,
): Triangle {
  const at = 3 * triangle;
  return [pointAt(points, indices[at]), pointAt(points, indices[at + 1]), pointAt(points, indices[at + 2])];
}

/** Points along the normal, and is twice the area long. */
export const areaVector = (corners: readonly Vec3[]): Vec3 =>
  cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));

export const normalOf = (triangle: Triangle): Vec3 => normalize(areaVector(triangle));

export const meanPoint = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add), 1 / points.length);

export function nearestOn([a, b, c]: Triangle, point: Vec3): Vec3 {
  const triangle = new ThreeTriangle(new Vector3(...a), new Vector3(...b), new Vector3(...c));
  return triangle.closestPointToPoint(new Vector3(...point), new Vector3()).toArray();
}

export function transformPoints(m: Mat4, points: ArrayLike<number>): Float64Array {
  const moved = new Float64Array(points.length);
  for (let i = 0; i < points.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      moved[i + axis] = m[axis] * points[i] + m[4 + axis] * points[i + 1] + m[8 + axis] * points[i + 2] + m[12 + axis];
    }
  }
  return moved;
}

export function joinTriangles(lists: readonly IndexedTriangles[]): IndexedTriangles {
  const points = new Float64Array(sumBy(lists, (list) => list.points.length));
  const indices = new Uint32Array(sumBy(lists, (list) => list.indices.length));
  let [pointCount, cornerCount] = [0, 0];
  for (const list of lists) {
    points.set(list.points, 3 * pointCount);
    for (const index of list.indices) indices[cornerCount++] = pointCount + index;
    pointCount += list.points.length / 3;
  }
  return { points, indices };
}

/** Splits these triangles into the sets that are connected by shared points. */
export function connectedTriangles({ points, indices }: IndexedTriangles, triangles: readonly number[]): number[][] {
  const sets = new DisjointSets(points.length / 3);
  for (const triangle of triangles) for (const k of [1, 2]) sets.join(indices[3 * triangle + k], indices[3 * triangle]);
  return [...groupBy(triangles, (triangle) => sets.find(indices[3 * triangle])).values()];
}
