// Parts that are bought as one thing: rolling bearings, motors, servos and the like.
import { getOrInsert, groupBy, maxOf } from '../core/collections.js';
import { DisjointSets } from '../geometry/disjoint-sets.js';
import { type Axis, areCoaxial, distanceFrom, heightOn, moveAxis, pointOn } from './axis.js';
import { MIN_ROLLERS, rollersRound } from './kinds/bearing.js';
import { type RingSizes, ringSizes } from './kinds/evidence.js';
import type { Features } from './kinds/features.js';
import { namedKind } from './kinds/names.js';
import { isTurned, profileOf, shareOf } from './kinds/profile.js';
import { bearingSeries } from './kinds/standards.js';
import type { Mate } from './mates/mate.js';
import type { PartInput, PlacedPart } from './placed-part.js';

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

/** In the world. Undefined unless the part is a ring with a round rim. */
function ringOf({ shape, matrix }: PlacedPart): RingSizes | undefined {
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

function bearingOf(members: readonly number[], rings: readonly (RingSizes | undefined)[]): Unit {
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

/** A subassembly with more than this fraction of all parts is the user's own design, whatever it is called. */
const MAX_BOUGHT_SHARE = 0.6;

const BOARD = /pcb|lcd|oled|arduino|raspberry/i;

/** Most of a plate's area is in its two sides. One with "motor" in its name only carries a motor. */
const isPlate = ({ shape: { faces, area } }: PlacedPart): boolean =>
  faces.length > 1 && faces[1].surface?.type === 'plane' && faces[1].area > 0.35 * area;

/**
 * A "servo assembly" may be the user's own design. It is the servo itself if all that it adds to one bought part is a
 * shaft, and screws that hold nothing outside it.
 */
function isBoughtWithInsides(own: readonly number[], parts: readonly PlacedPart[], matesOf: MatesOf): boolean {
  const added = own.filter((i) => namedKind(parts[i].input.name) !== 'bought unit');
  const isInside = (i: number): boolean =>
    namedKind(parts[i].input.name) === 'screw'
      ? matesOf[i].every((mate) => mate.parts.every((part) => own.includes(part)))
      : /(output|motor|servo).?shaft/i.test(parts[i].input.name);
  return added.length > 0 && added.length === own.length - 1 && added.every(isInside);
}

type MatesOf = readonly (readonly Mate[])[];

/** The parts and the subassemblies whose names say that they are bought, or are bearings. */
export function findNamedUnits(inputs: readonly PartInput[], parts: readonly PlacedPart[], matesOf: MatesOf): Unit[] {
  const byId = new Map(inputs.map((input) => [input.id, input]));
  const children = groupBy(inputs, ({ parent }) => parent);
  const members = new Map<PartInput, number[]>();
  for (const [index, { input }] of parts.entries()) {
    for (let above: PartInput | undefined = input; above; above = byId.get(above.parent ?? ''))
      getOrInsert(members, above, () => []).push(index);
  }
  const units: Unit[] = [];
  for (const waiting = [...(children.get(undefined) ?? [])]; waiting.length > 0; ) {
    const input = waiting.shift() as PartInput;
    const [named, own] = [namedKind(input.name), members.get(input) ?? []];
    const group = input.meshes.length > 0 ? undefined : input.id;
    // A motor with the bracket that holds it is an assembly of the user's.
    const holdsOwnParts = group && own.some((i) => /mount|bracket|holder|halter|support/i.test(parts[i].input.name));
    const isSmall = own.length > 0 && (own.length === 1 || own.length <= MAX_BOUGHT_SHARE * parts.length);
    const rings =
      named === 'bearing' && own.length > 1 ? parts.map((part, i) => (own.includes(i) ? ringOf(part) : undefined)) : [];
    const bearing = rings.some(Boolean) ? bearingOf(own, rings) : undefined;
    const isBought =
      named === 'bought unit' ||
      (namedKind(input.name.replace(/assembly/i, '')) === 'bought unit' && isBoughtWithInsides(own, parts, matesOf));
    if (
      isBought &&
      isSmall &&
      !holdsOwnParts &&
      !(own.length === 1 && isPlate(parts[own[0]]) && !BOARD.test(input.name))
    )
      units.push({ parts: own, group, features: { kind: 'bought unit' } });
    else if (
      bearing &&
      own.every((i) => parts[i].shape.size < 1.5 * (bearing.features.diameter ?? 0)) &&
      !holdsOwnParts
    )
      units.push({ ...bearing, group });
    else waiting.push(...(children.get(input.id) ?? []));
  }
  return units;
}
