// Parts that are bought as one thing, and are known by their shapes: bearings.
import { maxOf } from '../core/collections.js';
import { distance } from '../core/vectors.js';
import { DisjointSets } from '../geometry/disjoint-sets.js';
import { type Axis, areCoaxial, distanceFrom, heightOn, moveAxis, pointOn } from './axis.js';
import { MIN_ROLLERS, rollersRound } from './kinds/bearing.js';
import { type RingSizes, ringSizes } from './kinds/evidence.js';
import type { Features } from './kinds/features.js';
import { isTurned, profileOf, shareOf } from './kinds/profile.js';
import { bearingSeries } from './kinds/standards.js';
import type { Mate } from './mates/mate.js';
import type { PlacedPart } from './placed-part.js';
import type { SimpleFace } from './surfaces/faces.js';

/** Parts that belong together. They are given by their places in the assembly's list. */
export interface Unit {
  readonly features: Features;
  readonly parts: readonly number[];
  /** The id of the subassembly that it is, if it is one. */
  readonly group?: string;
}

/** Sizes may differ by this fraction of a ring's width. */
const SLACK = 0.1;
/** A race may miss its rollers, or overlap them, by this fraction of their radius. */
const MAX_PLAY = 0.35;
/** A rod end is at most this many of its ball's radii long. A larger part with a ball in it is the user's own design. */
const MAX_SEAT_SIZE = 12;
/** A seat is closed round its ball if its centroid is within this fraction of the radius of the centre. That of a cup is at half. */
const MAX_SEAT_OFFSET = 0.1;

/** In the world. Undefined unless the part is a ring with a round rim. */
export function ringOf({ shape, matrix }: PlacedPart): RingSizes | undefined {
  const profile = profileOf(shape);
  if (!profile || shareOf(profile.slices, ({ outside }) => outside.form === 'round') < 0.9) return undefined;
  const sizes = ringSizes(profile);
  return sizes.bore > 0 ? { ...sizes, axis: moveAxis(sizes.axis, matrix) } : undefined;
}

function isRoller({ shape }: PlacedPart): boolean {
  const profile = profileOf(shape);
  if (shape.simpleFaces[0]?.surface.type === 'sphere' && shape.faces[0].area > 0.9 * shape.area) return true;
  return profile !== undefined && isTurned(profile) && ringSizes(profile).bore === 0;
}

/** Whether a turned ring's surface lies at the roller, within the play that models have. */
function touchesRoller(race: PlacedPart, roller: PlacedPart): boolean {
  const profile = profileOf(race.shape);
  if (!profile || !isTurned(profile)) return false;
  const axis = moveAxis(profile.view.axis, race.matrix);
  const [out, up] = [distanceFrom(axis, roller.centre), heightOn(axis, roller.centre)];
  const radius = profileOf(roller.shape)?.view.radius ?? roller.shape.size / 2;
  const distances = profile.slices.map(({ height, thickness, outside, inside }) =>
    Math.hypot(Math.max(0, Math.abs(up - height) - thickness / 2), Math.max(0, out - outside.max, inside.min - out)),
  );
  return Math.abs(Math.min(...distances) - radius) < MAX_PLAY * radius;
}

/** Each bearing has two races with balls or rollers all round between them, and what else lies within the races. */
export function findBearings(parts: readonly PlacedPart[], neighbours: readonly (readonly number[])[]): Unit[] {
  const rings = parts.map(ringOf);
  const rollers = parts.map(isRoller);
  const sets = new DisjointSets(parts.length);
  for (const [index, outer] of rings.entries()) {
    if (!outer) continue;
    const near = neighbours[index].filter(
      (i) => rollers[i] && Math.abs(heightOn(outer.axis, parts[i].centre)) < outer.length / 2 + parts[i].shape.size / 2,
    );
    const row = rollersRound(
      outer.axis,
      near.map((i) => ({ index: i, centre: parts[i].centre, size: parts[i].shape.size })),
    );
    const within = row.filter(
      ({ centre, size }) =>
        distanceFrom(outer.axis, centre) < outer.diameter / 2 &&
        distanceFrom(outer.axis, centre) > outer.bore / 2 - size / 2,
    );
    if (within.length < MIN_ROLLERS) continue;
    const [{ centre, size }] = within;
    const pitch = 2 * distanceFrom(outer.axis, centre);
    const isRace = (other: number): boolean => {
      const inner = rings[other];
      if (!inner || other === index || !areCoaxial(outer.axis, inner.axis, SLACK * size)) return false;
      // The inner race may be one solid with the shields, which reach past the rollers.
      const isNested =
        inner.bore < Math.min(outer.bore, pitch - size / 2) &&
        outer.diameter > Math.max(inner.diameter, pitch + size / 2);
      const isAlike =
        Math.max(inner.length, outer.length) < 2.5 * Math.min(inner.length, outer.length) &&
        outer.diameter < pitch + 4 * size;
      const isThrust =
        Math.abs(inner.diameter - outer.diameter) < size &&
        Math.max(inner.length, outer.length) < 1.5 * size &&
        heightOn(outer.axis, centre) * heightOn({ ...outer.axis, point: inner.axis.point }, centre) < 0;
      const isRolledOn = [index, other].every((race) => touchesRoller(parts[race], parts[within[0].index]));
      return isRolledOn && ((isNested && isAlike) || isThrust);
    };
    const races = neighbours[within[0].index].filter(isRace);
    if (races.length === 0) continue;
    const whole = envelope([index, ...races].flatMap((race) => rings[race] ?? []));
    const enclosed = neighbours[index].filter((i) => liesWithin(parts[i], rings[i], whole));
    for (const member of [...races, ...within.map((one) => one.index), ...enclosed]) sets.join(index, member);
  }
  return sets
    .groups()
    .filter((set) => set.length > 1)
    .map((set) => bearingOf(set, rings));
}

/** A ball with a bore, in a ring or a rod end that is closed round it. */
export function findSphericalBearings(parts: readonly PlacedPart[], mates: readonly Mate[]): Unit[] {
  const bearings = new Map<number, Unit>();
  for (const { type, parts: pair, radius = 0 } of mates) {
    const [seat, ball] = pair;
    if (type !== 'sphere' || parts[seat].shape.size > MAX_SEAT_SIZE * radius || !ringOf(parts[ball])) continue;
    const isClosedRound = ({ surface, isHole, centroid }: SimpleFace): boolean =>
      surface.type === 'sphere' && isHole && distance(centroid, surface.point) < MAX_SEAT_OFFSET * radius;
    if (!parts[seat].shape.simpleFaces.some(isClosedRound)) continue;
    const rings = parts.map((part, i) => (pair.includes(i) ? ringOf(part) : undefined));
    bearings.set(ball, bearingOf(pair, rings));
  }
  return [...bearings.values()];
}

export function bearingOf(members: readonly number[], rings: readonly (RingSizes | undefined)[]): Unit {
  const [first, ...others] = members.flatMap((i) => rings[i] ?? []).sort((a, b) => b.diameter - a.diameter);
  const sizes = envelope([first, ...others.filter(({ axis }) => areCoaxial(first.axis, axis, SLACK * first.length))]);
  return {
    parts: members,
    features: { kind: 'bearing', ...sizes, standard: bearingSeries(sizes.bore, sizes.diameter, sizes.length) },
  };
}

function envelope(rings: readonly RingSizes[]): RingSizes {
  const { axis } = rings[0];
  const ends = rings.flatMap((ring) => [-0.5, 0.5].map((side) => heightOn(axis, ring.axis.point) + side * ring.length));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const middle: Axis = { point: pointOn(axis, (low + high) / 2), direction: axis.direction };
  return {
    axis: middle,
    bore: Math.min(...rings.map(({ bore }) => bore)),
    diameter: maxOf(rings, ({ diameter }) => diameter),
    length: high - low,
  };
}

/** A cage or a seal surrounds the bore, and a rivet of the cage lies beside it. */
function liesWithin(
  { centre, shape: { size } }: PlacedPart,
  ring: RingSizes | undefined,
  { axis, bore, diameter, length }: RingSizes,
): boolean {
  if (Math.abs(heightOn(axis, centre)) > length / 2) return false;
  if (ring && areCoaxial(axis, ring.axis, SLACK * length))
    return ring.bore > bore && ring.diameter < 0.99 * diameter && ring.length < (1 + SLACK) * length;
  const out = 2 * distanceFrom(axis, centre);
  return out < bore ? size > bore && size < diameter : out < diameter && size < (diameter - bore) / 2 && size <= bore;
}
