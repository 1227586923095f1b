import { length, normalize, type Vec3 } from '../../core/vectors.js';
import { areaVector, type IndexedTriangles, meanPoint, triangleAt } from '../../geometry/triangles.js';
import { fitSurface, type Patch } from './fit-surface.js';
import { type Surface, type SurfaceType, signedDistance } from './surface.js';

/** Some triangles, and the surface that they lie on if it is a simple one. */
export interface Region {
  readonly triangles: readonly number[];
  readonly surface?: Surface;
}

/** A fit uses at most this many triangles, spread over the whole patch. */
const MAX_SAMPLES = 24;
/** A triangle whose height is below this fraction of its longest side has no reliable normal. */
const MIN_THICKNESS = 1e-4;
const TYPES: readonly SurfaceType[] = ['plane', 'cylinder', 'cone', 'sphere', 'torus'];

export function patchOf(mesh: IndexedTriangles, triangles: readonly number[]): Patch {
  const count = Math.min(MAX_SAMPLES, triangles.length);
  const corners = new Map<number, Vec3>();
  const facets: Patch['facets'][number][] = [];
  for (let i = 0; i < count; i++) {
    const t = triangles[Math.floor((i * triangles.length) / count)];
    const triangle = triangleAt(mesh, t);
    for (let k = 0; k < 3; k++) corners.set(mesh.indices[3 * t + k], triangle[k]);
    const area = areaVector(triangle);
    if (length(area) > MIN_THICKNESS * diagonalOf(triangle) ** 2)
      facets.push({ centre: meanPoint(triangle), normal: normalize(area) });
  }
  const points = [...corners.values()];
  return { corners: points, facets, size: diagonalOf(points) };
}

/** The diagonal of the box round some points. */
function diagonalOf(points: readonly Vec3[]): number {
  let squared = 0;
  for (let k = 0; k < 3; k++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < points.length; i++) {
      low = Math.min(low, points[i][k]);
      high = Math.max(high, points[i][k]);
    }
    squared += (high - low) ** 2;
  }
  return Math.sqrt(squared);
}

export function liesOn(
  { points, indices }: IndexedTriangles,
  triangles: readonly number[],
  surface: Surface,
  tolerance: number,
): boolean {
  for (const t of triangles) {
    for (let corner = 3 * t; corner < 3 * t + 3; corner++) {
      const at = 3 * indices[corner];
      if (!(Math.abs(signedDistance(surface, points[at], points[at + 1], points[at + 2])) <= tolerance)) return false;
    }
  }
  return true;
}

/** The simplest surface on which all of these triangles lie. */
export function fitRegion(
  mesh: IndexedTriangles,
  triangles: readonly number[],
  tolerance: number,
  types = TYPES,
): Surface | undefined {
  const patch = patchOf(mesh, triangles);
  for (const type of patch.facets.length > 0 ? types : []) {
    const surface = fitSurface(type, patch, tolerance);
    if (surface && liesOn(mesh, triangles, surface, 2 * tolerance)) return surface;
  }
  return undefined;
}
