import { type Bounds, grow, overlaps, pointBounds } from '../core/bounds.js';
import { memoize } from '../core/memoize.js';
import type { Mesh } from '../core/mesh.js';
import type { Part } from '../core/model.js';
import { decomposeMatrix, invertMatrix, multiplyMatrices, poseMatrix, transformPoint } from '../core/pose.js';
import type { Mat4, Vec3 } from '../core/vectors.js';
import { buildHierarchy } from '../geometry/bvh.js';
import { cacheByMeshes } from '../geometry/cache-by-meshes.js';
import type { PlacedMesh } from '../templates/placed-meshes.js';
import { makeShape, type Shape } from './shape.js';

/** A part and its meshes in the world. A part with none may be a subassembly. */
export interface PartInput extends Pick<Part, 'id' | 'name' | 'parent' | 'product'> {
  readonly meshes: readonly PlacedMesh[];
}

/** A part while the assembly is worked out. */
export interface PlacedPart {
  readonly input: PartInput;
  readonly shape: Shape;
  /** It is rigid, and takes the shape into the world. */
  readonly matrix: Mat4;
  /** These are in the world. */
  readonly bounds: Bounds;
  readonly centre: Vec3;
}

/** Designers leave running fits and clearance holes of up to about this many metres. */
const USUAL_CLEARANCE = 1e-3;
/** A clearance is at most this fraction of the smaller part's size. On a large part it may be this fraction. */
const MAX_CLEARANCE = 0.035;
const LARGE_CLEARANCE = 0.002;

/** Surfaces of two parts meet if they are at most this far apart. */
export function clearanceOf(a: Shape, b: Shape): number {
  const size = Math.min(a.size, b.size);
  return Math.min(MAX_CLEARANCE * size, Math.max(USUAL_CLEARANCE, LARGE_CLEARANCE * size));
}

/** Parts with the same meshes share one shape, for as long as their first mesh lives. */
export const shapeOf = (meshes: readonly PlacedMesh[]): Shape | undefined => shapesOf(meshes[0].mesh)(meshes);
const shapesOf = memoize((_: Mesh) => cacheByMeshes(makeShape));

export function placeParts(inputs: readonly PartInput[]): PlacedPart[] {
  return inputs.flatMap((input) => {
    const own = inOwnFrame(input.meshes);
    const shape = own && shapeOf(own.meshes);
    if (!shape) return [];
    const { matrix } = own;
    return {
      input,
      shape,
      matrix,
      bounds: pointBounds(shape.points, matrix),
      centre: transformPoint(matrix, shape.centre),
    };
  });
}

/** Splits a part's placement into a rigid matrix and meshes that its copies share. Undefined if it has no pose. */
export function inOwnFrame(placed: readonly PlacedMesh[]): { matrix: Mat4; meshes: PlacedMesh[] } | undefined {
  if (placed.length === 0) return undefined;
  const matrix = poseMatrix(decomposeMatrix(placed[0].matrix).pose);
  if (!matrix.every(Number.isFinite)) return undefined;
  const back = invertMatrix(matrix);
  return { matrix, meshes: placed.map(({ mesh, matrix: own }) => ({ mesh, matrix: multiplyMatrices(back, own) })) };
}

/** For each part, the others whose boxes come within a clearance of its own. */
export function findNeighbours(parts: readonly PlacedPart[]): number[][] {
  const boxes = parts.map(({ bounds, shape }) => {
    const margin = clearanceOf(shape, shape);
    return grow(bounds, [margin, margin, margin]);
  });
  const { order, start, end, second } = buildHierarchy(
    Float64Array.from(boxes.flatMap(({ min, max }) => [...min, ...max])),
    6,
    4,
  );
  const nodes = Array.from(start, (first, node) =>
    pointBounds([...order.subarray(first, end[node])].flatMap((i) => [...boxes[i].min, ...boxes[i].max])),
  );
  return parts.map(({ bounds, shape }, own) => {
    const found: number[] = [];
    for (const waiting = [0]; waiting.length > 0; ) {
      const node = waiting.pop() ?? 0;
      if (!overlaps(nodes[node], bounds)) continue;
      if (second[node] > 0) waiting.push(node + 1, second[node]);
      else found.push(...order.subarray(start[node], end[node]));
    }
    return found
      .filter((i) => i !== own && overlaps(bounds, parts[i].bounds, clearanceOf(shape, parts[i].shape)))
      .sort((a, b) => a - b);
  });
}
