import { type Bounds, diagonal, pointBounds } from '../core/bounds.js';
import type { PlacedMesh } from '../core/placed-meshes.js';
import { transformPoint } from '../core/pose.js';
import { cross, dot, length, pointAt, subtract, type Vec3 } from '../core/vectors.js';
import { surfaceOf } from '../geometry/edges.js';
import { estimateTolerance } from '../geometry/mesh-tolerance.js';
import { BORDER, type Surface } from '../geometry/surface.js';
import { DistanceField } from './distance-field.js';

/** The geometry of a rigid body, in its own frame. Copies share one. */
export interface Form {
  readonly pieces: readonly Piece[];
  readonly field: DistanceField;
  readonly bounds: Bounds;
  readonly size: number;
  readonly area: number;
  /** Twice the volume over the area: the thickness of a plate, or the radius of a rod. */
  readonly thickness: number;
  /** How far the triangles may lie from the true surface. */
  readonly tolerance: number;
}

export interface Piece {
  readonly surface: Surface;
  /** The surface's points in the form's frame. */
  readonly points: Float64Array;
  readonly tolerance: number;
}

/** Of the size: flat faces have no chord error, but files round their coordinates and placements. */
const LEAST_TOLERANCE = 2e-4;
/** Of the size. It bounds the work on a foil, and stands in for the thickness of an open sheet. */
const LEAST_THICKNESS = 2e-3;

/** Undefined where the meshes hold no proper triangle. */
export function makeForm(meshes: readonly PlacedMesh[]): Form | undefined {
  const pieces = meshes.map(placePiece).filter((piece) => piece.surface.triangles.length > 0);
  const count = pieces.reduce((sum, piece) => sum + piece.surface.areas.length, 0);
  const corners = new Float64Array(9 * count);
  const solidOf = new Uint32Array(count);
  let [filled, area, volume] = [0, 0, 0];
  for (const [number, piece] of pieces.entries()) {
    // A mesh that is split by material is closed only when its open pieces are taken together.
    const solid = piece.surface.across.includes(BORDER) ? 0 : number + 1;
    let enclosed = 0;
    for (const [a, b, c] of trianglesOf(piece)) {
      const normal = cross(subtract(b, a), subtract(c, a));
      area += length(normal) / 2;
      enclosed += dot(normal, subtract(a, pointAt(piece.points, 0))) / 6;
      corners.set([...a, ...b, ...c], 9 * filled);
      solidOf[filled++] = solid;
    }
    volume += Math.abs(enclosed);
  }
  if (!(area > 0)) return undefined;
  const bounds = pointBounds(corners);
  const size = diagonal(bounds);
  return {
    pieces,
    field: new DistanceField(corners, solidOf, !solidOf.includes(0)),
    bounds,
    size,
    area,
    thickness: Math.max((2 * volume) / area, LEAST_THICKNESS * size),
    tolerance: pieces.reduce((most, piece) => Math.max(most, piece.tolerance), LEAST_TOLERANCE * size),
  };
}

export function* trianglesOf({ surface: { triangles }, points }: Piece): Generator<[Vec3, Vec3, Vec3]> {
  for (let i = 0; i < triangles.length; i += 3) {
    yield [pointAt(points, triangles[i]), pointAt(points, triangles[i + 1]), pointAt(points, triangles[i + 2])];
  }
}

function placePiece({ mesh, matrix }: PlacedMesh): Piece {
  const surface = surfaceOf(mesh);
  const points = new Float64Array(surface.points.length);
  for (let i = 0; i < points.length / 3; i++) points.set(transformPoint(matrix, pointAt(surface.points, i)), 3 * i);
  const stretch = largestStretch(matrix);
  const stated = mesh.tolerance === undefined ? estimateTolerance(points, surface.triangles) : mesh.tolerance * stretch;
  return { surface, points, tolerance: Math.max(stated, surface.tolerance * stretch) };
}

export const largestStretch = (matrix: readonly number[]): number =>
  Math.max(...[0, 4, 8].map((at) => Math.hypot(matrix[at], matrix[at + 1], matrix[at + 2])));
