import { sortBy, sumBy } from '../../core/collections.js';
import { clamp, cross, dot, perpendicular, scale, subtract, upVector, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { axesOf, type Machine, outerMates } from '../parts/machine.js';
import { largestOf, mainPartOf } from '../parts/units.js';
import { firmness, footOf } from './standing.js';

/** A way up is worth the sum of these, each times a measure from 0 to 1. The file's own way up only breaks a tie. */
const WORTH = { baseStands: 0.5, wholeStands: 1, standsOnBase: 0.3, partsAbove: 1, seatsFaceUp: 0.7, asInFile: 1e-3 };
const SQUARE = 0.01;

/** The six ways up in which a base can lie: along and against three of its axes that are square to each other. */
export function waysUp(machine: Machine, base: readonly number[]): DirectionId[] {
  const main = machine.parts[mainPartOf(machine, { parts: base })];
  const mates = sortBy(outerMates(machine, base, { has: () => true }), ({ mate }) => -(mate.area ?? 0));
  const axes = [
    ...(main.round ? [main.round.axis.direction] : []),
    ...axesOf(main),
    ...mates.map(({ mate }) => mate.direction),
  ];
  const [first] = axes;
  const second = axes.find((axis) => Math.abs(dot(axis, first)) < SQUARE) ?? perpendicular(first);
  return [first, second, cross(first, second)]
    .flatMap((axis) => [axis, scale(axis, -1)])
    .map((up) => machine.collider.directionOf(up));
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
  const rated = waysUp(machine, base).map((up) => {
    const vector = machine.collider.vectorOf(up);
    const [own, whole] = [footOf(machine, base, up), footOf(machine, parts, up)];
    const stands = firmness(machine, parts, up);
    const worth =
      WORTH.baseStands * firmness(machine, base, up) +
      WORTH.wholeStands * stands +
      (own.level - whole.level <= own.slack && stands > 0 ? WORTH.standsOnBase : 0) +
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
