import { maxOf, sortBy, sumBy } from '../../core/collections.js';
import { invertMatrix, multiplyMatrices, transformPoint } from '../../core/pose.js';
import { distance } from '../../core/vectors.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import type { Machine, MachinePart } from './machine.js';
import type { NamedParts } from './named-parts.js';

/** Parts that move as one. */
export interface RigidUnit {
  readonly parts: readonly number[];
  /** What a subassembly is built from. A unit without members is never taken apart. */
  readonly members?: readonly RigidUnit[];
  /** From the CAD tree, or what it was recognised as. */
  readonly name?: string;
  /** Set where it is only whole because there was no time to take it apart. */
  readonly isStuck?: boolean;
}

/** The parts of two copies of a subassembly are in the same places to this fraction of their sizes. */
const SAME_PLACE = 0.01;
/** This many parts of a subassembly are tried for the motion that takes it on to its copy. */
const TRIED_ANCHORS = 3;

export const subassemblyOf = (members: readonly RigidUnit[], name?: string): RigidUnit => ({
  parts: members.flatMap((member) => member.parts),
  members,
  name,
});

/** The same for units whose parts have the same captions. */
export function kindOf({ parts }: NamedParts, unit: RigidUnit): string {
  return unit.parts
    .map((part) => parts[part].caption)
    .sort()
    .join('\n');
}

export const largestOf = ({ parts }: NamedParts, unit: RigidUnit, measure: 'area' | 'size' | 'volume'): number =>
  maxOf(unit.parts, (part) => parts[part].body.solid[measure]);

/** The part of a unit that has most surface. */
export const mainPartOf = ({ parts }: NamedParts, { parts: own }: RigidUnit): number =>
  own.reduce((a, b) => (parts[b].body.solid.area > parts[a].body.solid.area ? b : a));

/** Whether one rigid motion takes each part of `a` on to a like part of `b`. A mirror image is no copy. */
export function areCopies(machine: Machine, a: RigidUnit, b: RigidUnit): boolean {
  if (kindOf(machine, a) !== kindOf(machine, b)) return false;
  const [own, others] = [a, b].map((unit) => unit.parts.map((part) => machine.parts[part]));
  const coincide = (from: MachinePart, to: MachinePart): boolean => {
    const motion = multiplyMatrices(to.body.matrix, invertMatrix(from.body.matrix));
    return own.every(({ caption, centre, body }) =>
      others.some(
        (other) =>
          other.caption === caption &&
          distance(transformPoint(motion, centre), other.centre) < SAME_PLACE * body.solid.size,
      ),
    );
  };
  const anchors = sortBy(own, ({ body }) => -body.solid.area).slice(0, TRIED_ANCHORS);
  return anchors.some((from) => others.some((to) => to.body.solid === from.body.solid && coincide(from, to)));
}

/** Sets of like parts that fill the same place: a part that was inserted twice. */
export function findDuplicates({ parts, links, collider }: Machine): number[][] {
  const sets = new DisjointSets(parts.length);
  for (const [part, { body, centre, item }] of parts.entries()) {
    for (const [other, mates] of links[part]) {
      const twin = parts[other];
      const slack = 2 * collider.tolerance(part, other);
      const isInPlace =
        distance(centre, twin.centre) < slack &&
        distance(body.bounds.min, twin.body.bounds.min) + distance(body.bounds.max, twin.body.bounds.max) < 4 * slack;
      // Two like halves that slot into each other share a centre too, but bear on each other.
      const bearing = sumBy(mates, ({ area = 0 }) => area);
      if (isInPlace && item === twin.item && bearing < 0.02 * body.solid.area) sets.join(part, other);
    }
  }
  return sets.groups().filter((set) => set.length > 1);
}

/** One unit for each part, except that `whole` sets, and any that share a part with them, become one. */
export function indivisibleUnits({ parts: all }: NamedParts, whole: readonly RigidUnit[]): RigidUnit[] {
  const sets = new DisjointSets(all.length);
  for (const { parts } of whole) for (const part of parts) sets.join(parts[0], part);
  return sets.groups().map((parts) => ({
    parts,
    name: whole.find((unit) => unit.parts.length === parts.length && unit.parts.includes(parts[0]))?.name,
  }));
}
