import { groupBy } from '../../core/collections.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import type { Bench } from '../gravity/bench.js';
import { MAX_HANDS } from '../gravity/turn-overs.js';
import { fastenerOf, type Insertion, type PlanningJob, type Stage } from '../job.js';
import { canPlayTogether } from '../steps/simultaneous-moves.js';
import { allOf, areAlike, type Block, canMoveAsOne, canPass, partsIn } from './block.js';

/**
 * The units, and then each kind of fastener. Where that would leave more than two parts to be held, steps are joined,
 * or else the joints are made two at a time.
 */
export function stagesOf(bench: Bench, block: Block, before: readonly number[]): Stage[] {
  const { job } = bench;
  const { insertions, fasteners, up } = block;
  if (fasteners.length === 0) return [{ insertions }];
  const handsAfter = (some: readonly Insertion[]): number =>
    bench.held({ parts: [...before, ...partsIn(some)], up }).length;
  const limit = Math.max(MAX_HANDS, handsAfter(allOf(block)));
  const stages = [[...insertions], ...byKind(job, fasteners)];
  let isTooMany = false;
  for (let i = insertions[0].route ? 0 : 1; i < stages.length - 1; i++) {
    if (handsAfter(stages.slice(0, i + 1).flat()) <= limit) continue;
    const both = [...stages[i], ...stages[i + 1]];
    if (canMoveAsOne(job, both)) stages.splice(i--, 2, both);
    else isTooMany ||= i > 0;
  }
  const batches = isTooMany ? inPairsOfJoints(job, fasteners) : undefined;
  return (batches ? [insertions, ...batches.flatMap((batch) => byKind(job, batch))] : stages).map((some) => ({
    insertions: some,
  }));
}

/** Like fasteners together, in the order of a joint, as far as their routes allow. */
function byKind(job: PlanningJob, fasteners: readonly Insertion[]): Insertion[][] {
  const rankOf = ({ unit }: Insertion): number => fastenerOf(job, unit)?.rank ?? 0;
  const groups: Insertion[][] = [];
  for (const one of fasteners) {
    let lowest = groups.length;
    while (lowest > 0 && canPass(job, groups[lowest - 1], [one])) lowest--;
    const isLike = (group: readonly Insertion[]): boolean =>
      rankOf(group[0]) === rankOf(one) &&
      areAlike(job, group[0], one) &&
      !group.some(({ unit }) => fastenerOf(job, one.unit)?.after.includes(unit.parts[0])) &&
      group.every((other) => canPlayTogether(job, one, other));
    const like = groups.slice(Math.max(0, lowest - 1)).find(isLike);
    const higher = groups.findIndex((group, i) => i >= lowest && rankOf(group[0]) > rankOf(one));
    if (like) like.push(one);
    else groups.splice(higher < 0 ? groups.length : higher, 0, [one]);
  }
  return groups;
}

/** Undefined where the joints are in each other's way in that order. */
function inPairsOfJoints(job: PlanningJob, fasteners: readonly Insertion[]): Insertion[][] | undefined {
  const parts = fasteners.map(({ unit }) => unit.parts[0]);
  const joints = new DisjointSets(parts.length);
  for (const [i, part] of parts.entries())
    for (const other of job.fasteners.get(part)?.after ?? [])
      if (parts.includes(other)) joints.join(i, parts.indexOf(other));
  const batchOf = new Map(
    joints.groups().flatMap((joint, k) => joint.map((i) => [i, Math.floor(k / MAX_HANDS)] as const)),
  );
  const isValid = fasteners.every((later, k) =>
    fasteners
      .slice(0, k)
      .every((earlier, i) => (batchOf.get(i) ?? 0) <= (batchOf.get(k) ?? 0) || canPass(job, [earlier], [later])),
  );
  return isValid
    ? [...groupBy(parts.keys(), (i) => batchOf.get(i)).values()].map((batch) => batch.map((i) => fasteners[i]))
    : undefined;
}
