import { sortBy } from '../../core/collections.js';
import { distance } from '../../core/vectors.js';
import type { Bench } from '../gravity/bench.js';
import { approachCost, MAX_HANDS } from '../gravity/turn-overs.js';
import { fastenerOf, type Insertion, type PlanningJob, type Stage } from '../job.js';
import { neighboursOf } from '../parts/machine.js';
import { kindOf } from '../parts/units.js';
import { blocksInsertion, canPlayTogether } from '../steps/simultaneous-moves.js';
import { allOf, areAlike, type Block, canMoveAsOne, canPass, partsIn } from './block.js';
import { stagesOf } from './block-stages.js';

/** Turns a valid order into steps: like parts go in together, and fasteners as soon as what they hold is there. */
export function arrange(bench: Bench, order: readonly Block[]): Stage[] {
  const { job } = bench;
  const blocks = withCopiesOfBase(job, order);
  for (let at = 1; at < blocks.length && !job.budget.isSpent(); at++) if (fastenEarlier(job, blocks, at)) at--;
  for (let before = Infinity; blocks.length < before; ) {
    before = blocks.length;
    for (let at = 2; at < blocks.length && !job.budget.isSpent(); at++) if (joinEarlier(bench, blocks, at)) at--;
  }
  const present: number[] = [];
  return blocks.flatMap((block) => {
    const stages = stagesOf(bench, block, present);
    present.push(...partsIn(allOf(block)));
    return stages;
  });
}

/** Copies of the base that come next, and touch nothing before them, are laid out with it. */
function withCopiesOfBase(job: PlanningJob, [first, ...others]: readonly Block[]): Block[] {
  const insertions = [...first.insertions];
  for (const {
    insertions: [{ unit }],
    fasteners,
  } of others) {
    const touched = neighboursOf(job, unit.parts);
    const isCopy = !unit.members && fasteners.length === 0 && kindOf(job, unit) === kindOf(job, insertions[0].unit);
    if (!isCopy || partsIn(insertions).some((part) => touched.has(part))) break;
    insertions.push({ unit });
  }
  return [{ ...first, insertions }, ...others.slice(insertions.length - 1)];
}

/** Adds a fastener that came off by itself to the earliest block that it can follow. */
function fastenEarlier(job: PlanningJob, blocks: Block[], at: number): boolean {
  const all = allOf(blocks[at]);
  const fastener = fastenerOf(job, all[0].unit);
  const before = new Set(blocks.slice(0, at).flatMap((block) => partsIn(allOf(block))));
  if (!fastener?.after.every((part) => before.has(part))) return false;
  let place = at - 1;
  while (place > 0 && canPass(job, allOf(blocks[place]), all)) place--;
  // A screw that the model shows in one part alone belongs with its like, which hold that part to another.
  const { centre } = job.parts[all[0].unit.parts[0]];
  const distanceTo = ({ fasteners }: Block): number =>
    Math.min(
      ...fasteners
        .filter((one) => areAlike(job, one, all[0]) && one.route?.last === all[0].route?.last)
        .map(({ unit }) => distance(centre, job.parts[unit.parts[0]].centre)),
    );
  const alike =
    fastener.after.length === 1
      ? [...blocks.keys()].filter((i) => i >= place && i !== at && distanceTo(blocks[i]) < Infinity)
      : [];
  const [withLike = -1] = sortBy(alike, (i) => distanceTo(blocks[i]));
  const canWait = withLike < at || blocks.slice(at + 1, withLike + 1).every((block) => canPass(job, all, allOf(block)));
  if (withLike >= 0 && canWait) place = withLike;
  blocks[place] = { ...blocks[place], fasteners: [...blocks[place].fasteners, ...all] };
  blocks.splice(at, 1);
  return true;
}

/** Joins a block to an earlier one of like parts, by moving either to the other. */
function joinEarlier(bench: Bench, blocks: Block[], at: number): boolean {
  const { job } = bench;
  const later = blocks[at];
  for (let from = at - 1; from > 0; from--) {
    const earlier = blocks[from];
    if (
      !areAlike(job, earlier.insertions[0], later.insertions[0]) ||
      !canPass(job, earlier.fasteners, later.insertions)
    )
      continue;
    const between = blocks.slice(from + 1, at);
    const lowest = between.findLastIndex((block) => !canPass(job, allOf(block), allOf(later))) + 1;
    const blocked = between.findIndex((block) => !canPass(job, allOf(earlier), allOf(block)));
    const before = blocks.slice(0, from).flatMap((block) => partsIn(allOf(block)));
    for (const place of new Set([lowest, blocked < 0 ? between.length : blocked])) {
      if (place < lowest || (blocked >= 0 && place > blocked)) continue;
      const passed = between.slice(0, place);
      const both = joined(job, earlier, later, place === 0 ? earlier.up : later.up, [
        ...before,
        ...passed.flatMap((block) => partsIn(allOf(block))),
      ]);
      const changed = both && [...passed, both, ...between.slice(place)];
      if (!changed || !needsNoMoreHands(bench, before, [earlier, ...between, later], changed, place)) continue;
      blocks.splice(from, at - from + 1, ...changed);
      return true;
    }
  }
  return false;
}

/** One block for two, if their units can move at once. Where they cannot, the later ones try the route of the first. */
function joined(
  job: PlanningJob,
  earlier: Block,
  later: Block,
  up: Block['up'],
  present: readonly number[],
): Block | undefined {
  const [{ route }] = earlier.insertions;
  const fits = (one: Insertion): boolean => earlier.insertions.every((other) => canPlayTogether(job, one, other));
  const insertions = later.insertions.map((one) => {
    const rerouted = { ...one, route };
    const canShare = (): boolean =>
      route?.legs.length === 0 && !route.flex && !route.through && !blocksInsertion(job, present, rerouted);
    return fits(one) ? one : canShare() && fits(rerouted) ? rerouted : undefined;
  });
  if (!insertions.every((one) => one !== undefined)) return undefined;
  const isHarder = (block: Block): boolean =>
    block.insertions.some((one) => approachCost(job, one, up) > approachCost(job, one, block.up) + 0.5);
  if (isHarder(earlier) || isHarder(later)) return undefined;
  return {
    insertions: [...earlier.insertions, ...insertions],
    fasteners: [...earlier.fasteners, ...later.fasteners],
    up,
    penalty: earlier.penalty + later.penalty,
  };
}

/** `changed` has the first and the last of `old` joined at `place`. */
function needsNoMoreHands(
  bench: Bench,
  before: readonly number[],
  old: readonly Block[],
  changed: readonly Block[],
  place: number,
): boolean {
  const handsAfter = (blocks: readonly Block[]): number[] => {
    const parts = [...before];
    return blocks.map((block) => {
      parts.push(...partsIn(allOf(block)));
      return bench.held({ parts, up: block.up }).length;
    });
  };
  const [was, now] = [handsAfter(old), handsAfter(changed)];
  const [first, last] = [was[0], was[was.length - 1]];
  if (now[place] > Math.min(first + last, Math.max(MAX_HANDS, last, first))) return false;
  if (now.toSpliced(place, 1).some((hands, i) => hands > was[i + 1])) return false;
  // Parts that each wait for their screws can share a step only if the screws can come with them.
  const { insertions, fasteners, up } = changed[place];
  const parts = [
    ...before,
    ...changed.slice(0, place).flatMap((block) => partsIn(allOf(block))),
    ...partsIn(insertions),
  ];
  return (
    fasteners.length === 0 ||
    bench.held({ parts, up }).length <= Math.max(MAX_HANDS, now[place]) ||
    canMoveAsOne(bench.job, [...insertions, ...fasteners])
  );
}
