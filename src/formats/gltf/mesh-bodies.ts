import { type Mesh as GltfMesh, Primitive } from '@gltf-transform/core';
import { encodeSrgb, linearToSrgb } from '../srgb.js';
import { unitNormals } from '../tree/mesh-builder.js';
import type { Body } from '../tree/tree.js';
import { damaged } from '../wrong-content.js';
import { accessorValues } from './accessor-values.js';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export const isSurface = (primitive: Primitive): boolean =>
  [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode());

export function meshBodies(mesh: GltfMesh, file: string): Body[] {
  return mesh
    .listPrimitives()
    .filter(isSurface)
    .flatMap((primitive) => primitiveBody(primitive, file) ?? []);
}

function primitiveBody(primitive: Primitive, file: string): Body | undefined {
  const [positions, normals, colors] = ['POSITION', 'NORMAL', 'COLOR_0'].map((name) => {
    const accessor = primitive.getAttribute(name);
    return accessor ? accessorValues(accessor, 3, file) : undefined;
  });
  if (!positions) return undefined;
  const indices = triangleIndices(primitive, positions.length / 3);
  if (indices.some((index) => 3 * index >= positions.length)) throw damaged(file, 'a triangle names a missing vertex');
  const material = primitive.getMaterial();
  const factor = material?.getBaseColorFactor() ?? [1, 1, 1, 1];
  return {
    mesh: {
      positions,
      indices,
      normals: normals?.length === positions.length ? unitNormals(normals) : undefined,
      colors:
        colors?.length === positions.length ? colors.map((value, i) => encodeSrgb(value * factor[i % 3])) : undefined,
    },
    color: material ? linearToSrgb(factor) : undefined,
    opacity: material?.getAlphaMode() === 'BLEND' && factor[3] < 1 ? Math.max(0, factor[3]) : undefined,
  };
}

function triangleIndices(primitive: Primitive, vertices: number): Uint32Array {
  const stored = primitive.getIndices()?.getArray();
  const list = stored ? Uint32Array.from(stored) : Uint32Array.from({ length: vertices }, (_, i) => i);
  if (primitive.getMode() === TRIANGLES) return list.subarray(0, list.length - (list.length % 3));
  const isFan = primitive.getMode() === TRIANGLE_FAN;
  const indices = new Uint32Array(3 * Math.max(0, list.length - 2));
  for (let i = 0; i + 2 < list.length; i++) {
    const odd = isFan ? 0 : i % 2;
    indices.set([list[isFan ? 0 : i], list[i + 1 + odd], list[i + 2 - odd]], 3 * i);
  }
  return indices;
}
