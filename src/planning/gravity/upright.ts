import { sortBy, sumBy } from '../../core/collections.js';
import {
  clamp,
  cross,
  dot,
  perpendicular,
  scale,
  subtract,
  type UpAxis,
  upVector,
  type Vec3,
} from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { distinctAxes, isSameAxis } from '../../geometry/solid-axes.js';
import { axesOf, type Machine, outerMates } from '../parts/machine.js';
import { largestOf, mainPartOf } from '../parts/units.js';
import { firmness, footOf } from './standing.js';

/** A way up is worth the sum of these, each times a measure from 0 to 1. The file's own way up only breaks a tie. */
const WORTH = { baseStands: 0.5, wholeStands: 1, standsOnBase: 1, partsAbove: 1, seatsFaceUp: 0.7, asInFile: 1e-3 };
const MAX_VOTED_AXES = 64;
const SQUARE = 0.01;

/** The ways up that are worth trying: six by the axes of the base, and six by those that most of the mates share. */
export function waysUp(machine: Machine, base: readonly number[], parts: readonly number[]): DirectionId[] {
  const main = machine.parts[mainPartOf(machine, { parts: base })];
  const all = new Set(parts);
  const votes: { axis: Vec3; weight: number }[] = [];
  for (const { parts: pair, direction, area } of machine.assembly.mates) {
    if (!area || !pair.every((part) => all.has(part))) continue;
    const known = votes.find(({ axis }) => isSameAxis(axis, direction));
    if (known) known.weight += Math.sqrt(area);
    else if (votes.length < MAX_VOTED_AXES) votes.push({ axis: direction, weight: Math.sqrt(area) });
  }
  const shared = sortBy(votes, ({ weight }) => -weight).map(({ axis }) => axis);
  // The edges of a round part only show how it was meshed.
  const own = main.round ? [main.round.axis.direction, ...shared, ...axesOf(main)] : axesOf(main);
  const axes = [own, [...shared, ...own]].flatMap((some) => {
    const second = some.find((axis) => Math.abs(dot(axis, some[0])) < SQUARE) ?? perpendicular(some[0]);
    return [some[0], second, cross(some[0], second)];
  });
  return distinctAxes(axes, 6).flatMap((axis) => [axis, scale(axis, -1)].map((up) => machine.collider.directionOf(up)));
}

/** How the finished assembly is best stood on the bench: firmly, on its base, with the other parts on top. */
export function uprightOf(
  machine: Machine,
  base: readonly number[],
  parts: readonly number[],
): { up: DirectionId; worth: number } {
  const all = new Set(parts);
  const others = parts.filter((part) => !base.includes(part));
  const middle = machine.parts[mainPartOf(machine, { parts: base })].centreOfMass;
  const size = largestOf(machine, { parts: base }, 'size');
  const seats = outerMates(machine, base, all).filter(({ mate }) => mate.type === 'plane');
  const mean = <T>(items: readonly T[], weight: (item: T) => number, value: (item: T) => number): number =>
    sumBy(items, (item) => weight(item) * value(item)) / (sumBy(items, weight) || 1);
  const rise = (part: number, up: Vec3): number =>
    clamp(dot(subtract(machine.parts[part].centreOfMass, middle), up) / (0.1 * size), -1, 1);
  const rated = waysUp(machine, base, parts).map((up) => {
    const vector = machine.collider.vectorOf(up);
    const [own, whole] = [footOf(machine, base, up), footOf(machine, parts, up)];
    const stands = firmness(machine, parts, up);
    const baseStands = firmness(machine, base, up);
    const worth =
      WORTH.baseStands * baseStands +
      WORTH.wholeStands * stands +
      (own.level - whole.level <= own.slack ? WORTH.standsOnBase * baseStands : 0) +
      WORTH.partsAbove *
        mean(
          others,
          (part) => machine.parts[part].body.solid.size,
          (part) => rise(part, vector),
        ) +
      WORTH.seatsFaceUp *
        mean(
          seats,
          ({ mate }) => Math.sqrt(mate.area ?? 0),
          ({ own, mate }) => dot(mate.direction, vector) * (mate.parts[0] === own ? 1 : -1),
        );
    return { up, worth, tieBreak: WORTH.asInFile * dot(vector, upVector(machine.model.up)) };
  });
  return sortBy(rated, ({ worth, tieBreak }) => -worth - tieBreak)[0];
}

/** The finished machine stands if its firmness is above the first of these, and plainly so above the second. */
const FIRMNESS = { enough: 0.05, plain: 0.7 };
const FILE_AXES = ['z', 'y', 'x', '-z', '-y', '-x'] as const;

/** The axis on which the finished machine plainly stands, if it would fall over as the file has it. */
export function betterUpAxis(machine: Machine, base: readonly number[]): UpAxis | undefined {
  const parts = [...machine.parts.keys()];
  const directionOf = (axis: UpAxis): DirectionId => machine.collider.directionOf(upVector(axis));
  const asInFile = directionOf(machine.model.up);
  const [own, whole] = [footOf(machine, base, asInFile), footOf(machine, parts, asInFile)];
  // An arm that reaches out is bolted down by its base.
  const isOnBase = own.level - whole.level <= own.slack && firmness(machine, base, asInFile) > FIRMNESS.enough;
  if (isOnBase || firmness(machine, parts, asInFile) > FIRMNESS.enough) return undefined;
  const [best] = sortBy(FILE_AXES, (axis) => -firmness(machine, parts, directionOf(axis)));
  return firmness(machine, parts, directionOf(best)) > FIRMNESS.plain ? best : undefined;
}
