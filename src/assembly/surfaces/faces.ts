import type { Bounds } from '../../core/bounds.js';
import { groupBy, sortBy, sumBy } from '../../core/collections.js';
import type { Interval } from '../../core/numbers.js';
import { add, cross, distance, dot, normalize, ORIGIN, perpendicular, scale, type Vec3 } from '../../core/vectors.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { areaVector, type IndexedTriangles, meanPoint, triangleAt } from '../../geometry/triangles.js';
import { heightOn, pointOn } from '../axis.js';
import type { Region } from './patches.js';
import { gradientAt, isSameSurface, makeSurface, radiusAt, type Surface } from './surface.js';

/** One face of a part. The pieces into which a CAD system cuts a hole or a shaft are one face here. */
export interface Face extends Region {
  readonly area: number;
  readonly centroid: Vec3;
  readonly bounds: Bounds;
}

/** The `point` of a plane is its centroid, and its `direction` points out of the part. */
export interface SimpleFace extends Face {
  readonly surface: Surface;
  /** The material lies outside the surface, as it does round a hole. A boss has it inside. */
  readonly isHole: boolean;
  /** How far it reaches along the axis. The `point` of a cylinder or a cone is in the middle of this. */
  readonly heights: Interval;
  /** The fraction of a full turn about the axis that it covers. */
  readonly sweep: number;
}

/** The turn about an axis is counted in this many sectors. */
const SECTORS = 72;
/** Surfaces are sorted along this direction, in which no two of a regular pattern are level. */
const ASKEW = normalize([0.4431, 0.5907, 0.6743]);

export const isSimple = (face: Face): face is SimpleFace => face.surface !== undefined;

/** Measures regions, and joins the curved ones that lie side by side on one surface. The largest come first. */
export function buildFaces(mesh: IndexedTriangles, regions: readonly Region[], tolerance: number): Face[] {
  const faces = regions.map((region) => measureFace(mesh, region)).filter(({ area }) => area > 0);
  const curved = faces.filter(isSimple).filter(({ surface }) => surface.type !== 'plane');
  const sets = new DisjointSets(curved.length);
  for (const alike of groupBy(curved.keys(), (i) => `${curved[i].surface.type} ${curved[i].isHole}`).values()) {
    const placeOf = (i: number): number => dot(anchorOf(curved[i].surface), ASKEW);
    const sorted = alike.map((i) => ({ i, place: placeOf(i) })).sort((a, b) => a.place - b.place);
    for (const [k, { i, place }] of sorted.entries()) {
      for (let other = k + 1; other < sorted.length && sorted[other].place - place < 10 * tolerance; other++) {
        const j = sorted[other].i;
        if (sets.find(i) !== sets.find(j) && areOneFace(curved[i], curved[j], tolerance)) sets.join(i, j);
      }
    }
  }
  const joined = sets.groups().map((set) => {
    const pieces = sortBy(
      set.map((i) => curved[i]),
      ({ area }) => -area,
    );
    const triangles = pieces.flatMap((piece) => piece.triangles);
    return pieces.length === 1 ? pieces[0] : measureFace(mesh, { triangles, surface: pieces[0].surface });
  });
  return sortBy(
    [...faces.filter(({ surface }) => !surface || surface.type === 'plane'), ...joined],
    ({ area }) => -area,
  );
}

/** A point that is the same for all pieces of one surface. */
const anchorOf = (surface: Surface): Vec3 =>
  surface.type === 'cylinder' || surface.type === 'cone' ? pointOn(surface, heightOn(surface, ORIGIN)) : surface.point;

function areOneFace(a: SimpleFace, b: SimpleFace, tolerance: number): boolean {
  const reach = sumBy([a, b], ({ heights: [low, high] }) => (high - low) / 2) + tolerance;
  return distance(a.surface.point, b.surface.point) <= reach && isSameSurface(a.surface, b.surface, tolerance);
}

function measureFace(mesh: IndexedTriangles, { triangles, surface }: Region): Face | SimpleFace {
  const sums = Float64Array.of(0, 0, 0, 0, Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
  const largest = addTriangles(mesh.points, mesh.indices, triangles, sums);
  const area = sums[0];
  const centroid: Vec3 = [sums[1] / area, sums[2] / area, sums[3] / area];
  const bounds: Bounds = { min: [sums[4], sums[5], sums[6]], max: [sums[7], sums[8], sums[9]] };
  if (!surface || !(area > 0)) return { triangles, area, centroid, bounds };
  const corners = triangleAt(mesh, largest);
  const isHole = dot(gradientAt(surface, meanPoint(corners)), areaVector(corners)) < 0;
  if (surface.type === 'plane') {
    const direction = scale(surface.direction, isHole ? -1 : 1);
    const point = add(centroid, scale(surface.direction, -heightOn(surface, centroid)));
    const plane = makeSurface('plane', { point, direction });
    return { triangles, area, centroid, bounds, surface: plane, isHole: false, heights: [0, 0], sweep: 1 };
  }
  const { low, high, sweep } = extentOn(surface, mesh, triangles);
  const middle = surface.type === 'cylinder' || surface.type === 'cone' ? (low + high) / 2 : 0;
  const centred = makeSurface(
    surface.type,
    { point: pointOn(surface, middle), direction: surface.direction },
    { radius: radiusAt(surface, middle), halfAngle: surface.halfAngle, tubeRadius: surface.tubeRadius },
  );
  return { triangles, area, centroid, bounds, surface: centred, isHole, heights: [low - middle, high - middle], sweep };
}

/** `sums` holds the area, its three moments, and the corners of the box. Gives the largest triangle. */
function addTriangles(
  points: Float64Array,
  indices: Uint32Array,
  triangles: readonly number[],
  sums: Float64Array,
): number {
  let largestArea = 0;
  let largest = triangles[0];
  for (let i = 0; i < triangles.length; i++) {
    const t = triangles[i];
    const a = 3 * indices[3 * t];
    const b = 3 * indices[3 * t + 1];
    const c = 3 * indices[3 * t + 2];
    const area = triangleArea(points, a, b, c);
    sums[0] += area;
    largest = area > largestArea ? t : largest;
    largestArea = Math.max(area, largestArea);
    for (let k = 0; k < 3; k++) {
      sums[1 + k] += (area * (points[a + k] + points[b + k] + points[c + k])) / 3;
      sums[4 + k] = Math.min(sums[4 + k], points[a + k], points[b + k], points[c + k]);
      sums[7 + k] = Math.max(sums[7 + k], points[a + k], points[b + k], points[c + k]);
    }
  }
  return largest;
}

/** `a`, `b` and `c` are the places in `points` at which the corners start. */
export function triangleArea(points: Float64Array, a: number, b: number, c: number): number {
  const ux = points[b] - points[a];
  const uy = points[b + 1] - points[a + 1];
  const uz = points[b + 2] - points[a + 2];
  const vx = points[c] - points[a];
  const vy = points[c + 1] - points[a + 1];
  const vz = points[c + 2] - points[a + 2];
  return Math.sqrt((uy * vz - uz * vy) ** 2 + (uz * vx - ux * vz) ** 2 + (ux * vy - uy * vx) ** 2) / 2;
}

function extentOn(
  { point, direction, radius }: Surface,
  { points, indices }: IndexedTriangles,
  triangles: readonly number[],
): { low: number; high: number; sweep: number } {
  const u = perpendicular(direction);
  const frame = Float64Array.from([u, cross(direction, u), direction].flatMap((side) => [...side, -dot(side, point)]));
  const [covered, heights] = [new Uint8Array(SECTORS), Float64Array.of(Infinity, -Infinity)];
  // A pole or an apex has no angle.
  const minRadius = 1e-3 * Math.abs(radius);
  for (let i = 0; i < triangles.length; i++) cover(points, indices, triangles[i], frame, minRadius, covered, heights);
  return { low: heights[0], high: heights[1], sweep: covered.reduce((sum, one) => sum + one, 0) / SECTORS };
}

/** Marks the sectors that a triangle covers, and widens `heights` to hold it. `m` has a row for each axis of a frame. */
function cover(
  points: Float64Array,
  indices: Uint32Array,
  t: number,
  m: Float64Array,
  minRadius: number,
  covered: Uint8Array,
  heights: Float64Array,
): void {
  let first = Number.NaN;
  let least = 0;
  let most = 0;
  for (let corner = 3 * t; corner < 3 * t + 3; corner++) {
    const at = 3 * indices[corner];
    const along = m[0] * points[at] + m[1] * points[at + 1] + m[2] * points[at + 2] + m[3];
    const across = m[4] * points[at] + m[5] * points[at + 1] + m[6] * points[at + 2] + m[7];
    const height = m[8] * points[at] + m[9] * points[at + 1] + m[10] * points[at + 2] + m[11];
    heights[0] = Math.min(heights[0], height);
    heights[1] = Math.max(heights[1], height);
    if (Math.abs(along) + Math.abs(across) < minRadius) continue;
    const sector = (Math.atan2(across, along) * SECTORS) / (2 * Math.PI);
    if (Number.isNaN(first)) first = sector;
    const step = sector - first - SECTORS * Math.round((sector - first) / SECTORS);
    least = Math.min(least, step);
    most = Math.max(most, step);
  }
  for (let k = Math.ceil(first + least - 0.37); k < first + most - 0.37; k++) covered[(k + SECTORS) % SECTORS] = 1;
}
