import { overlaps } from '../../core/bounds.js';
import { groupBy } from '../../core/collections.js';
import { add, cross, dot, perpendicular, scale, type Vec3 } from '../../core/vectors.js';
import { areParallel, heightOn } from '../axis.js';
import { meanThickness, ROUNDING } from '../shape.js';
import type { SimpleFace } from '../surfaces/faces.js';
import type { Mate } from './mate.js';
import { flatten, SharedArea } from './shared-area.js';
import type { Pair } from './world-faces.js';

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
    const shared = new SharedArea();
    for (const [a, b] of pairs) shared.add(flatten(parts[0], a, frame), flatten(parts[1], b, frame));
    const { area, centre } = shared;
    if (area <= 0) return [];
    const hull = shared.hull(Math.max(tolerance, chordError / 4));
    const span = Math.max(...hull.map(([x, y]) => Math.hypot(x - hull[0][0], y - hull[0][1])));
    // Faces that only meet along an edge share a sliver as wide as their meshes are wrong.
    if (hull.length < 3 || area <= Math.max(chordError, gap / 4) * span) return [];
    const inWorld = ([x, y]: readonly number[]): Vec3 => add(frame.origin, add(scale(frame.u, x), scale(frame.v, y)));
    return [{ parts: indices, type: 'plane', gap, point: inWorld(centre), direction, area, region: hull.map(inWorld) }];
  });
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
