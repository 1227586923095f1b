// The fewest removals that reach some parts of the finished machine.
import { firstOf, sortBy, sumBy } from '../core/collections.js';
import { allInsertions } from './describe-plan.js';
import { fastenerOf, type Insertion, type PlanningJob, partsOf, type Stage } from './job.js';
import { areAlike, partsIn } from './order/block.js';
import { withOwnFasteners } from './order/groups.js';
import { RemainingParts } from './order/remaining-parts.js';
import { toolBlockers } from './parts/tool-room.js';
import { kindOf, type RigidUnit } from './parts/units.js';
import { exitDirections } from './routes/exit-directions.js';
import { DIRECT_FINDERS, findRoute } from './routes/finders.js';
import { blockersOf, type Route, straight } from './routes/route.js';
import { canPlayTogether } from './steps/simultaneous-moves.js';

/** The units that come off, in that order. */
type Removals = readonly Insertion[];

const MAX_DIRECTIONS = 10;
/** The search gives up after this many tries at one unit. The plan's own order is then used. */
const MAX_TRIES = 4000;
/** A removal counts for this much of a step, and each of its parts for this much. */
const COST = { removal: 0.02, part: 0.002 };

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

function costOf(job: PlanningJob, removals: Removals): number {
  return sumBy([...removals.keys()], (i) => {
    const { unit, built = [] } = removals[i];
    const isNewStep = i === 0 || kindOf(job, unit) !== kindOf(job, removals[i - 1].unit);
    return Number(isNewStep) + COST.removal + COST.part * unit.parts.length + Math.max(0, built.length - 1);
  });
}

/** Frees a unit by freeing its fasteners and its blockers first, in whichever direction that takes the fewest steps. */
class ServiceSearch {
  private readonly base: RigidUnit;
  private readonly units: RigidUnit[];
  private readonly whole: RemainingParts;
  private readonly planned = new Map<RigidUnit, Route>();
  private readonly subassemblies: RigidUnit[] = [];
  private tries = 0;

  constructor(
    private readonly job: PlanningJob,
    stages: readonly Stage[],
    private readonly targets: ReadonlySet<number>,
  ) {
    const all = new Set(stages.flatMap(partsOf));
    const [start] = partsOf(stages[0]);
    this.units = job.leafUnits.filter(({ parts }) => all.has(parts[0]));
    this.base = this.units.find(({ parts }) => parts.includes(start)) ?? this.units[0];
    this.whole = new RemainingParts(job, this.units, this.base);
    for (const { unit, route } of allInsertions(stages)) {
      if (route) this.planned.set(this.grouped(unit.parts), route);
      if (unit.members) this.subassemblies.push(this.grouped(unit.parts));
    }
  }

  grouped(parts: readonly number[]): RigidUnit {
    return this.whole.group(this.whole.unitsOf(parts));
  }

  /** Undefined if no way was found. */
  freeAll(units: readonly RigidUnit[]): Removals | undefined {
    this.tries = 0;
    return this.freeEach(units, [], [], Infinity);
  }

  /** `waiting` are the units that these must leave before. `done` has come off already, and starts the result. */
  private freeEach(
    units: readonly RigidUnit[],
    done: Removals,
    waiting: readonly RigidUnit[],
    bound: number,
  ): Removals | undefined {
    const { job } = this;
    const rankOf = (unit: RigidUnit): number => fastenerOf(job, unit)?.rank ?? -Infinity;
    let removals: Removals | undefined = done;
    for (const unit of units.toSorted(
      (a, b) => rankOf(b) - rankOf(a) || kindOf(job, a).localeCompare(kindOf(job, b)),
    )) {
      if (!removals) break;
      const gone: Set<number> = new Set(partsIn(removals));
      if (unit.parts.every((part) => gone.has(part))) continue;
      removals = unit.parts.some((part) => gone.has(part)) ? undefined : this.free(unit, removals, waiting, bound);
    }
    return removals;
  }

  private free(unit: RigidUnit, done: Removals, waiting: readonly RigidUnit[], bound: number): Removals | undefined {
    const { job } = this;
    if (unit === this.base || ++this.tries > MAX_TRIES || costOf(job, done) >= bound || job.budget.isSpent())
      return undefined;
    const remaining = this.after(done);
    const hanging = remaining.hangingOn(unit.parts);
    const isWanted = (some: RigidUnit): boolean => some.parts.some((part) => this.targets.has(part));
    // A cover may come off with all that is mounted on it.
    const carriers =
      isWanted(unit) || fastenerOf(job, unit)
        ? []
        : [
            ...(hanging.length > 0 ? [withOwnFasteners(remaining, [unit, ...hanging])] : []),
            ...this.subassemblies.filter(
              ({ parts }) => parts.includes(unit.parts[0]) && parts.every((part) => remaining.present.has(part)),
            ),
          ].filter((group) => !isWanted(group));
    let best: Removals | undefined;
    for (const mover of [...carriers, unit]) {
      if (waiting.some(({ parts }) => parts.some((part) => mover.parts.includes(part)))) continue;
      const first = remaining.unitsOf([
        ...remaining.fastenersOn(mover.parts),
        ...partsIn(remaining.hangingOn(mover.parts).map((one) => ({ unit: one }))),
      ]);
      const limit = (): number => (best ? costOf(job, best) : bound);
      const loosened = this.freeEach(first, done, [...waiting, mover], limit());
      for (const { route, blockers } of loosened ? this.waysOut(mover, this.after(loosened)) : []) {
        const cleared = loosened && this.freeEach(blockers, loosened, [...waiting, mover], limit());
        const removals = cleared && [...cleared, { unit: mover, route }];
        if (removals && costOf(job, removals) < limit()) best = removals;
        if (blockers.length === 0) break;
      }
    }
    return best;
  }

  /** Routes with the units that are in their way, or in that of the tool. Those with the fewest come first. */
  private waysOut(unit: RigidUnit, remaining: RemainingParts): { route: Route; blockers: RigidUnit[] }[] {
    const { job } = this;
    const { present } = remaining;
    const fastener = fastenerOf(job, unit);
    const exits =
      fastener?.out === undefined
        ? exitDirections(job, unit, present).map(({ direction }) => direction)
        : [fastener.out];
    const planned = this.planned.get(unit);
    const found = firstOf(DIRECT_FINDERS, (finder) => findRoute(job, { ...unit }, finder, present, () => exits));
    const cramping = fastener
      ? toolBlockers(job.toolRoom(unit.parts[0]), present).filter((part) => !fastener.after.includes(part))
      : [];
    const routes = [
      found ?? [],
      planned ?? [],
      found ? [] : exits.slice(0, MAX_DIRECTIONS).map((exit) => straight(job, exit)),
    ].flat();
    const ways = routes.map((route) => ({
      route,
      blockers: remaining.unitsOf([...blockersOf(job, unit.parts, route, present), ...cramping]),
    }));
    return sortBy(
      ways.filter(({ blockers }) => !blockers.includes(this.base)),
      ({ blockers }) => blockers.length,
    );
  }

  private after(removals: Removals): RemainingParts {
    const gone = new Set(partsIn(removals));
    return new RemainingParts(
      this.job,
      this.units.filter(({ parts }) => !gone.has(parts[0])),
      this.base,
    );
  }
}
