// The fewest removals that reach some parts of the finished machine.
import { sortBy } from '../../core/collections.js';
import { type Insertion, type PlanningJob, partsOf, type Stage } from '../job.js';
import { areAlike, partsIn } from '../order/block.js';
import { canPlayTogether } from '../steps/simultaneous-moves.js';
import { costOf, ServiceSearch } from './service-search.js';

/** The stages that put the machine back. The first has all that stays in place. `stages` build the whole machine. */
export function serviceStages(job: PlanningJob, stages: readonly Stage[], targets: ReadonlySet<number>): Stage[] {
  const hasTarget = (parts: readonly number[]): boolean => parts.some((part) => targets.has(part));
  const isTarget = ({ unit }: Insertion): boolean => hasTarget(unit.parts);
  // A subassembly comes off whole, and is opened only if a target is inside.
  const opened = (insertion: Insertion): Insertion => ({
    ...insertion,
    built: insertion.built && isTarget(insertion) ? serviceStages(job, insertion.built, targets) : undefined,
  });
  const first = stages.findIndex(({ insertions }) => insertions.some(isTarget));
  // This always works: the plan backwards, as far as the first target.
  const asPlanned = stages
    .slice(Math.max(1, first))
    .flatMap(({ insertions }) => insertions.map(opened))
    .reverse();
  const all = stages.flatMap(partsOf);
  const search = new ServiceSearch(job, stages, targets);
  const wanted = job.leafUnits.filter(({ parts }) => hasTarget(parts) && all.includes(parts[0]));
  const subassemblies = stages.flatMap(({ insertions }) => insertions.filter((one) => one.built && isTarget(one)));
  const viaSubassemblies = [
    ...subassemblies.map(({ unit }) => search.grouped(unit.parts)),
    ...wanted.filter(({ parts }) => !partsIn(subassemblies).includes(parts[0])),
  ];
  const options = [
    first > 0 ? search.freeAll(wanted) : undefined,
    first > 0 && subassemblies.length > 0
      ? search.freeAll(viaSubassemblies)?.map((one) => {
          const planned = subassemblies.find(({ unit }) => search.grouped(unit.parts) === one.unit);
          return planned ? opened({ ...planned, route: one.route }) : one;
        })
      : undefined,
    asPlanned,
  ];
  const [best] = sortBy(
    options.filter((one) => one !== undefined),
    (removals) => costOf(job, removals),
  );
  const gone = new Set(partsIn(best));
  const staying = { insertions: [{ unit: { parts: all.filter((part) => !gone.has(part)) } }] };
  return [staying, ...stagesOf(job, best.toReversed())];
}

/** Like units that follow each other share a stage. */
function stagesOf(job: PlanningJob, insertions: readonly Insertion[]): Stage[] {
  const groups: Insertion[][] = [];
  for (const one of insertions) {
    const last = groups.at(-1);
    const isShared = (other: Insertion): boolean =>
      !one.built && !other.built && areAlike(job, other, one) && canPlayTogether(job, other, one);
    if (last?.every(isShared)) last.push(one);
    else groups.push([one]);
  }
  return groups.map((group) => ({ insertions: group }));
}
