import type { DirectionId } from '../../geometry/collision/collider.js';
import type { Insertion, PlanningJob } from '../job.js';
import { areCopies, kindOf, type RigidUnit } from '../parts/units.js';
import { blocksInsertion, canPlayTogether } from '../steps/simultaneous-moves.js';

/** Units that go in, and the fasteners that follow them at once, in the order of assembly. */
export interface Block {
  readonly insertions: readonly Insertion[];
  readonly fasteners: readonly Insertion[];
  /** How the work was taken to lie. */
  readonly up: DirectionId;
  /** What is wrong with it, apart from gravity. */
  readonly penalty: number;
}

export const allOf = ({ insertions, fasteners }: Block): Insertion[] => [...insertions, ...fasteners];
export const partsIn = (insertions: readonly Insertion[]): number[] => insertions.flatMap(({ unit }) => unit.parts);

/** Whether `later` could go in first: it waits for none of the others, and is in the way of no route and no tool. */
export function canPass(job: PlanningJob, earlier: readonly Insertion[], later: readonly Insertion[]): boolean {
  const [passed, passing] = [new Set(partsIn(earlier)), partsIn(later)];
  const takesRoom = (part: number): boolean =>
    job.toolRoom(part).some((way) => way.some((other) => passing.includes(other)));
  return (
    !passing.some((part) => job.fasteners.get(part)?.after.some((other) => passed.has(other))) &&
    !earlier.some((insertion) => blocksInsertion(job, passing, insertion)) &&
    ![...passed].some((part) => job.fasteners.has(part) && takesRoom(part))
  );
}

/** Whether one subassembly can be built twice for these two. They must be made of the same lines of the parts list. */
export function areBuiltAlike(job: PlanningJob, a: RigidUnit, b: RigidUnit): boolean {
  const itemsOf = ({ parts }: RigidUnit): string =>
    parts
      .map((part) => job.itemOf.get(job.parts[part].part.id)?.name)
      .sort()
      .join('\n');
  return areCopies(job, a, b) && itemsOf(a) === itemsOf(b);
}

export function areAlike(job: PlanningJob, a: Insertion, b: Insertion): boolean {
  if (!a.route || !b.route || !a.route.flex !== !b.route.flex || !a.route.through !== !b.route.through) return false;
  return a.unit.members || b.unit.members
    ? areBuiltAlike(job, a.unit, b.unit)
    : kindOf(job, a.unit) === kindOf(job, b.unit);
}

export function canMoveAsOne(job: PlanningJob, insertions: readonly Insertion[]): boolean {
  return insertions.every((one, i) => insertions.slice(0, i).every((other) => canPlayTogether(job, one, other)));
}
