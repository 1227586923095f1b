import { overlaps } from '../../core/bounds.js';
import { groupBy, sumBy } from '../../core/collections.js';
import { add, cross, dot, perpendicular, scale, subtract, type Vec2, type Vec3 } from '../../core/vectors.js';
import { clipPolygon, convexHull, polygonArea, turnOf } from '../../geometry/convex-polygon.js';
import { areParallel, heightOn } from '../axis.js';
import type { PlacedPart } from '../placed-part.js';
import { meanThickness, ROUNDING } from '../shape.js';
import type { SimpleFace } from '../surfaces/faces.js';
import type { Mate } from './mate.js';
import type { Pair } from './world-faces.js';

interface PlaneFrame {
  readonly origin: Vec3;
  readonly u: Vec3;
  readonly v: Vec3;
}

interface FlatTriangle {
  readonly corners: readonly Vec2[];
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

/** Flat faces that look at each other. All that lie in one pair of planes make one mate. */
export function planeMates({ indices, parts, faces, clearance, chordError }: Pair): Mate[] {
  const [own, others] = faces.map((some) => some.filter(({ surface }) => surface.type === 'plane'));
  // Faces that overlap by more than this are the far sides of two thin parts.
  const depth = Math.min(
    clearance,
    ...parts.map(({ shape }) => (shape.inertia ? meanThickness(shape) / 2 : clearance)),
  );
  const tolerance = ROUNDING * Math.min(parts[0].shape.size, parts[1].shape.size);
  const sets: { a: SimpleFace; gap: number; pairs: [SimpleFace, SimpleFace][] }[] = [];
  for (const a of own) {
    for (const b of others) {
      if (
        dot(a.surface.direction, b.surface.direction) > -0.9 ||
        !areParallel(a.surface.direction, b.surface.direction)
      )
        continue;
      const gap = a.area > b.area ? heightOn(a.surface, b.surface.point) : heightOn(b.surface, a.surface.point);
      if (
        gap > clearance ||
        gap < -Math.max(depth, tolerance) ||
        !overlaps(a.bounds, b.bounds, Math.abs(gap) + tolerance)
      )
        continue;
      const set = sets.find(
        (one) =>
          Math.abs(one.gap - gap) < tolerance &&
          dot(one.a.surface.direction, a.surface.direction) > 0.9999 &&
          Math.abs(heightOn(one.a.surface, a.surface.point)) < tolerance,
      );
      if (set) set.pairs.push([a, b]);
      else sets.push({ a, gap, pairs: [[a, b]] });
    }
  }
  return sets.flatMap(({ a: { surface }, gap, pairs }): Mate[] => {
    const { direction } = surface;
    const u = perpendicular(direction);
    const frame = { origin: surface.point, u, v: cross(direction, u) };
    const pieces = pairs.flatMap(([a, b]) => sharedPieces(flatten(parts[0], a, frame), flatten(parts[1], b, frame)));
    const areas = pieces.map(polygonArea);
    const area = sumBy(areas, Number);
    const hull = convexHull(pieces.flat(), Math.max(tolerance, chordError / 4));
    const span = Math.max(...hull.map(([x, y]) => Math.hypot(x - hull[0][0], y - hull[0][1])));
    // Faces that only meet along an edge share a sliver as wide as their meshes are wrong.
    if (area === 0 || area <= Math.max(chordError, gap / 4) * span) return [];
    const inWorld = ([x, y]: readonly number[]): Vec3 => add(frame.origin, add(scale(frame.u, x), scale(frame.v, y)));
    const middle = [0, 1].map((k) => sumBy([...pieces.keys()], (i) => areas[i] * centreOf(pieces[i], k)) / area);
    return [{ parts: indices, type: 'plane', gap, point: inWorld(middle), direction, area, region: hull.map(inWorld) }];
  });
}

/** One coordinate of a convex polygon's centroid. */
function centreOf(polygon: readonly Vec2[], k: number): number {
  let [moment, area] = [0, 0];
  for (let i = 2; i < polygon.length; i++) {
    const own = polygonArea([polygon[0], polygon[i - 1], polygon[i]]);
    moment += (own * (polygon[0][k] + polygon[i - 1][k] + polygon[i][k])) / 3;
    area += own;
  }
  return moment / area;
}

/** A face's triangles in the plane's coordinates, each anticlockwise. */
function flatten(
  { shape: { points, indices }, matrix }: PlacedPart,
  { triangles }: SimpleFace,
  { origin, u, v }: PlaneFrame,
): FlatTriangle[] {
  const offset = subtract([matrix[12], matrix[13], matrix[14]], origin);
  const [[ux, uy, uz], [vx, vy, vz]] = [u, v].map((side) =>
    [0, 4, 8].map((i) => dot(side, [matrix[i], matrix[i + 1], matrix[i + 2]])),
  );
  const [u0, v0] = [dot(u, offset), dot(v, offset)];
  const flat = (corner: number): Vec2 => {
    const at = 3 * indices[corner];
    return [
      ux * points[at] + uy * points[at + 1] + uz * points[at + 2] + u0,
      vx * points[at] + vy * points[at + 1] + vz * points[at + 2] + v0,
    ];
  };
  return triangles.map((t) => {
    const a = flat(3 * t);
    const b = flat(3 * t + 1);
    const c = flat(3 * t + 2);
    return {
      corners: turnOf(a, b, c) > 0 ? [a, b, c] : [a, c, b],
      left: Math.min(a[0], b[0], c[0]),
      right: Math.max(a[0], b[0], c[0]),
      bottom: Math.min(a[1], b[1], c[1]),
      top: Math.max(a[1], b[1], c[1]),
    };
  });
}

const meet = (a: Omit<FlatTriangle, 'corners'>, b: FlatTriangle): boolean =>
  a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;

function sharedPieces(first: readonly FlatTriangle[], second: readonly FlatTriangle[]): (readonly Vec2[])[] {
  const near = (some: readonly FlatTriangle[], others: readonly FlatTriangle[]): FlatTriangle[] => {
    const box = { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity };
    for (const { left, right, bottom, top } of others) {
      box.left = Math.min(box.left, left);
      box.right = Math.max(box.right, right);
      box.bottom = Math.min(box.bottom, bottom);
      box.top = Math.max(box.top, top);
    }
    return some.filter((one) => meet(box, one));
  };
  const others = near(second, first);
  const pieces: (readonly Vec2[])[] = [];
  for (const a of near(first, others)) {
    for (const b of others) {
      const piece = meet(a, b) && !separates(a, b) && !separates(b, a) ? clipPolygon(a.corners, b.corners) : undefined;
      if (piece && polygonArea(piece) > 0) pieces.push(piece);
    }
  }
  return pieces;
}

/** Whether one of the first triangle's sides has all of the second outside it. */
function separates({ corners }: FlatTriangle, { corners: other }: FlatTriangle): boolean {
  for (let i = 0; i < 3; i++) {
    const from = corners[i];
    const to = corners[(i + 1) % 3];
    if (turnOf(from, to, other[0]) <= 0 && turnOf(from, to, other[1]) <= 0 && turnOf(from, to, other[2]) <= 0)
      return true;
  }
  return false;
}

/** Leaves out the mate across a gap that a third part fills, as a washer or a shim does. */
export function withoutFilledGaps(mates: readonly Mate[]): Mate[] {
  const sides = mates
    .filter(({ type }) => type === 'plane')
    .flatMap((mate) => [0, 1].map((k) => ({ mate, own: mate.parts[k], other: mate.parts[1 - k] })));
  const byPart = groupBy(sides, ({ own }) => own);
  return mates.filter((mate) => {
    if (mate.type !== 'plane' || mate.gap <= 0) return true;
    const isWithin = ({ mate: inner }: (typeof sides)[number]): boolean => {
      const height = heightOn(mate, inner.point) / mate.gap;
      return (
        inner !== mate &&
        areParallel(inner.direction, mate.direction) &&
        height > -0.05 &&
        height < 1.05 &&
        (inner.area ?? 0) > 0.3 * (mate.area ?? 0)
      );
    };
    const [first, second] = mate.parts.map((part) =>
      (byPart.get(part) ?? []).filter(isWithin).map(({ other }) => other),
    );
    return !first.some((part) => second.includes(part));
  });
}
