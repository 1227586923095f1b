import type { Inertia } from '../core/joints.js';
import { add, type Vec3 } from '../core/vectors.js';
import type { IndexedTriangles } from '../geometry/triangles.js';
import { type Face, isSimple, type SimpleFace, triangleArea } from './surfaces/faces.js';
import { signedDistance } from './surfaces/surface.js';

/**
 * The inertia of a closed surface's inside at a density of 1, so that its mass is the volume. `origin` is any point near
 * it. The thin layer between each facet and its exact surface is included, or a shaft would be 0.6% too light.
 */
export function massProperties(mesh: IndexedTriangles, faces: readonly Face[], origin: Vec3): Inertia {
  const layers = new Float64Array(mesh.indices.length / 3);
  for (const face of faces) if (isSimple(face) && face.surface.type !== 'plane') measureLayers(mesh, face, layers);
  const moments = new Float64Array(13);
  addMoments(mesh.points, mesh.indices, layers, Float64Array.from(origin), moments);
  const [volume, first, second] = [moments[0], moments.subarray(1), moments.subarray(4)];
  const offset: Vec3 = [first[0] / volume, first[1] / volume, first[2] / volume];
  const central = (i: number, k: number): number => second[3 * i + k] - volume * offset[i] * offset[k];
  const [xx, yy, zz] = [central(0, 0), central(1, 1), central(2, 2)];
  return {
    mass: volume,
    centre: add(origin, offset),
    tensor: [yy + zz, xx + zz, xx + yy, -central(1, 0), -central(2, 0), -central(2, 1)],
  };
}

/** Notes the volume between each of a face's triangles and its surface. */
function measureLayers({ points, indices }: IndexedTriangles, face: SimpleFace, layers: Float64Array): void {
  const { triangles, surface } = face;
  const weight = (face.isHole ? 1 : -1) / 3;
  for (let i = 0; i < triangles.length; i++) {
    const t = 3 * triangles[i];
    let sag = 0;
    // The middles of the sides integrate a quadratic exactly.
    for (let side = 0; side < 3; side++) {
      const a = 3 * indices[t + side];
      const b = 3 * indices[t + ((side + 1) % 3)];
      sag += signedDistance(
        surface,
        (points[a] + points[b]) / 2,
        (points[a + 1] + points[b + 1]) / 2,
        (points[a + 2] + points[b + 2]) / 2,
      );
    }
    layers[triangles[i]] = weight * sag * triangleArea(points, 3 * indices[t], 3 * indices[t + 1], 3 * indices[t + 2]);
  }
}

/** `moments` holds the volume, the three first moments, and the lower half of the matrix of second moments. */
function addMoments(
  points: Float64Array,
  indices: Uint32Array,
  layers: Float64Array,
  origin: Float64Array,
  moments: Float64Array,
): void {
  // These are the three corners, and their sum.
  const p = new Float64Array(12);
  for (let t = 0; t < layers.length; t++) {
    for (let k = 0; k < 3; k++) {
      for (let i = 0; i < 3; i++) p[3 * i + k] = points[3 * indices[3 * t + i] + k] - origin[k];
      p[9 + k] = p[k] + p[3 + k] + p[6 + k];
    }
    const cone =
      (p[0] * (p[4] * p[8] - p[5] * p[7]) + p[1] * (p[5] * p[6] - p[3] * p[8]) + p[2] * (p[3] * p[7] - p[4] * p[6])) /
      6;
    moments[0] += cone + layers[t];
    for (let i = 0; i < 3; i++) {
      moments[1 + i] += (cone / 4 + layers[t] / 3) * p[9 + i];
      for (let k = 0; k <= i; k++) {
        const products = p[i] * p[k] + p[3 + i] * p[3 + k] + p[6 + i] * p[6 + k] + p[9 + i] * p[9 + k];
        moments[4 + 3 * i + k] += (cone / 20 + layers[t] / 12) * products;
      }
    }
  }
}
