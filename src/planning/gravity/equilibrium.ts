import type { Mate } from '../../assembly/mates/mate.js';
import { getOrInsert, maxOf, sumBy } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { add, cross, distance, ORIGIN, scale, subtract, type Vec3 } from '../../core/vectors.js';
import { distanceToCone } from '../../geometry/non-negative-least-squares.js';
import { type Machine, outerMates, type PartSet } from '../parts/machine.js';
import { type ContactForce, contactForces, pushesOnFace } from './contact-forces.js';

/** Parts that are fastened to each other, but to nothing else. */
export interface LooseBody {
  readonly parts: readonly number[];
  /** The points with which it stands on the bench. */
  readonly foot: readonly Vec3[];
}

/** Forces balance if less than this fraction of each body's weight is left over. Facets leave round parts a little off. */
const MAX_IMBALANCE = 0.02;

const knownForces = memoize((_: Mate) => new Map<string, ContactForce[]>());
const forcesOf = (mate: Mate, up: Vec3): ContactForce[] =>
  getOrInsert(knownForces(mate), up.join(), () => contactForces(mate, up));

export function massOf({ parts }: Machine, some: readonly number[]): { weight: number; centre: Vec3 } {
  const weight = sumBy(some, (part) => parts[part].weight);
  const centre = some.reduce(
    (sum, part) => add(sum, scale(parts[part].centreOfMass, parts[part].weight / weight)),
    ORIGIN,
  );
  return { weight, centre };
}

/** Whether pushes from each other, from the `fixed` parts and from the bench can carry the weight of all these bodies. */
export function isInEquilibrium(machine: Machine, bodies: readonly LooseBody[], fixed: PartSet, up: Vec3): boolean {
  const owners = new Map(bodies.flatMap(({ parts }, i) => parts.map((part) => [part, i] as const)));
  const frames = bodies.map(({ parts }) => {
    const { weight, centre } = massOf(machine, parts);
    const reach = maxOf(
      parts,
      (part) => distance(machine.parts[part].centre, centre) + machine.parts[part].body.solid.size / 2,
    );
    return { weight, centre, reach };
  });
  const columns: number[][] = [];
  /** Each body has three rows for force and three for torque, in units of its own weight and reach. */
  function addColumn(
    { direction, point }: ContactForce,
    pushed: number | undefined,
    pushing: number | undefined,
  ): void {
    const column = new Array<number>(6 * bodies.length).fill(0);
    const write = (body: number, sign: number): void => {
      const { weight, centre, reach } = frames[body];
      const torque = point ? cross(subtract(point, centre), direction) : direction;
      for (let k = 0; k < 3; k++) {
        column[6 * body + k] = point ? (sign * direction[k]) / weight : 0;
        column[6 * body + 3 + k] = (sign * torque[k]) / (weight * reach);
      }
    };
    if (pushed !== undefined) write(pushed, 1);
    if (pushing !== undefined) write(pushing, -1);
    let size = 0;
    for (const value of column) size += value * value;
    for (let row = 0; row < column.length; row++) column[row] /= Math.sqrt(size);
    columns.push(column);
  }

  const touched = { has: (part: number) => owners.has(part) || fixed.has(part) };
  for (const [i, { parts, foot }] of bodies.entries()) {
    for (const force of pushesOnFace(foot, up, up)) addColumn(force, i, undefined);
    for (const { mate, other } of outerMates(machine, parts, touched)) {
      if ((owners.get(other) ?? Infinity) < i) continue;
      for (const force of forcesOf(mate, up)) addColumn(force, owners.get(mate.parts[1]), owners.get(mate.parts[0]));
    }
  }
  machine.collider.meter.spent += 20 * columns.length * bodies.length;
  const weights = bodies.flatMap(() => [...up, ...ORIGIN]);
  return distanceToCone(columns, weights, MAX_IMBALANCE) <= MAX_IMBALANCE;
}
