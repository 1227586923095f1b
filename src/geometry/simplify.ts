import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { Mesh } from '../core/mesh.js';
import { shadedMesh } from './shaded-mesh.js';

await MeshoptSimplifier.ready;

/**
 * The mesh with as few of its own vertices as keep it within about `error` of its surface. Sharp edges and open borders
 * stay where they are: the normals break along the first, and the simplifier moves a vertex only along such a break.
 */
export function simplify(mesh: Mesh, error: number): Mesh {
  const { positions, normals, indices, lines } = shadedMesh(mesh);
  if (indices.length === 0) return mesh;
  const [kept] = MeshoptSimplifier.simplify(indices, positions, 3, 0, error, ['ErrorAbsolute']);
  if (kept.length === 0) return mesh;
  const [places, count] = MeshoptSimplifier.compactMesh(kept);
  const compact = (values: Float32Array): Float32Array => {
    const used = new Float32Array(3 * count);
    places.forEach((place, vertex) => {
      if (place < count) used.set(values.subarray(3 * vertex, 3 * vertex + 3), 3 * place);
    });
    return used;
  };
  // With each triangle a face of its own, only the normals say where edges are, and coarse facets get none.
  const faces = new Uint32Array(kept.length / 3).map((_, t) => t);
  return { positions: compact(positions), normals: compact(normals), indices: kept, faces, lines };
}
