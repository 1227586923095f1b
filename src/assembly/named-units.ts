// Parts that are bought as one thing, and are known by their names: motors, servos, boards and the like.
import { getOrInsert, groupBy } from '../core/collections.js';
import type { Features } from './kinds/features.js';
import { namedKind, namesDrive } from './kinds/names.js';
import type { Mate } from './mates/mate.js';
import { outputFittings } from './output-fittings.js';
import type { PartInput, PlacedPart } from './placed-part.js';
import { bearingOf, ringOf, type Unit } from './units.js';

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
export function findNamedUnits(
  inputs: readonly PartInput[],
  parts: readonly PlacedPart[],
  features: readonly Features[],
  matesOf: MatesOf,
): Unit[] {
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
    ) {
      const fittings = namesDrive(input.name) ? outputFittings(own, parts, features, matesOf) : [];
      units.push({ parts: own.filter((i) => !fittings.includes(i)), group, features: { kind: 'bought unit' } });
    } else if (
      bearing &&
      own.every((i) => parts[i].shape.size < 1.5 * (bearing.features.diameter ?? 0)) &&
      !holdsOwnParts
    )
      units.push({ ...bearing, group });
    else waiting.push(...(children.get(input.id) ?? []));
  }
  return units;
}
