import { firstOf, sortBy, sumBy } from '../../core/collections.js';
import { allInsertions } from '../describe-plan.js';
import { fastenerOf, type Insertion, type PlanningJob, partsOf, type Stage } from '../job.js';
import { partsIn } from '../order/block.js';
import { withOwnFasteners } from '../order/groups.js';
import { RemainingParts } from '../order/remaining-parts.js';
import { outerMates } from '../parts/machine.js';
import { toolBlockers } from '../parts/tool-room.js';
import { kindOf, largestOf, type RigidUnit } from '../parts/units.js';
import { exitDirections } from '../routes/exit-directions.js';
import { DIRECT_FINDERS, findRoute } from '../routes/finders.js';
import { blockersOf, type Route, straight } from '../routes/route.js';

/** The units that come off, in that order. */
type Removals = readonly Insertion[];

const MAX_DIRECTIONS = 10;
/** The search gives up after this many tries at one unit. The plan's own order is then used. */
const MAX_TRIES = 4000;
/** A removal counts for this much of a step, and each of its parts for this much. */
const COST = { removal: 0.02, part: 0.002 };

export function costOf(job: PlanningJob, removals: Removals): number {
  return sumBy([...removals.keys()], (i) => {
    const { unit, built = [] } = removals[i];
    const isNewStep = i === 0 || kindOf(job, unit) !== kindOf(job, removals[i - 1].unit);
    return Number(isNewStep) + COST.removal + COST.part * unit.parts.length + Math.max(0, built.length - 1);
  });
}

/** Frees a unit by freeing its fasteners and its blockers first, in whichever direction that takes the fewest steps. */
export class ServiceSearch {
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
    const removals = this.freeEach(units, [], [], Infinity);
    return removals && this.likeTogether(removals);
  }

  /** The same removals, in an order in which like units follow each other where they can. */
  private likeTogether(removals: Removals): Removals {
    const { job } = this;
    const done: Insertion[] = [];
    for (let pending = removals; pending.length > 0; pending = pending.filter((one) => !done.includes(one))) {
      const remaining = this.after(done);
      // All that came before the first one is gone, so it is free.
      const free = pending.filter((one, i) => i === 0 || this.isFree(one, remaining));
      const likes = (some: Removals, { unit }: Insertion): Removals =>
        some.filter((other) => kindOf(job, other.unit) === kindOf(job, unit));
      const next = free.find((one) => likes(free, one).length === likes(pending, one).length) ?? free[0];
      done.push(...likes(free, next));
    }
    return done;
  }

  private isFree({ unit, route }: Insertion, remaining: RemainingParts): boolean {
    return (
      route !== undefined &&
      this.blockersOn(unit, route, remaining).length === 0 &&
      this.holdersOf(unit, remaining).length + this.ridersOf(unit, remaining).length === 0
    );
  }

  /** The fasteners on a unit, and what would fall without it. */
  private holdersOf({ parts }: RigidUnit, remaining: RemainingParts): RigidUnit[] {
    const hanging = remaining.hangingOn(parts).flatMap((one) => one.parts);
    return remaining.unitsOf([...remaining.fastenersOn(parts), ...hanging]);
  }

  /** The smaller units on a unit's shaft that nothing else locates, such as a motor's pinion. */
  private ridersOf(unit: RigidUnit, remaining: RemainingParts): RigidUnit[] {
    const { job } = this;
    const onShaft = outerMates(job, unit.parts, remaining.present).flatMap(({ mate, other }) =>
      mate.type === 'cylinder' && mate.parts[0] === other ? other : [],
    );
    const others = { has: (part: number) => remaining.present.has(part) && !unit.parts.includes(part) };
    return remaining.unitsOf(onShaft).filter((rider) => {
      const size = largestOf(job, rider, 'size');
      const isLocated = outerMates(job, rider.parts, others).some(
        ({ mate, other }) =>
          mate.type === 'cylinder' || (mate.type === 'plane' && job.parts[other].body.solid.size > size),
      );
      return rider !== this.base && size < largestOf(job, unit, 'size') && !isLocated;
    });
  }

  /** The units that are in the way of a unit, or of its tool. */
  private blockersOn(unit: RigidUnit, route: Route, remaining: RemainingParts): RigidUnit[] {
    const { job } = this;
    const fastener = fastenerOf(job, unit);
    const cramping = fastener
      ? toolBlockers(job.toolRoom(unit.parts[0]), remaining.present).filter((part) => !fastener.after.includes(part))
      : [];
    return remaining.unitsOf([...blockersOf(job, unit.parts, route, remaining.present), ...cramping]);
  }

  /** The smaller units that sit in a unit's bores and would have to come out before it, such as its bushings. */
  private insertsOf(unit: RigidUnit, remaining: RemainingParts): RigidUnit[] {
    const { job } = this;
    const inBores = outerMates(job, unit.parts, remaining.present).flatMap(({ mate, other }) =>
      mate.type === 'cylinder' && mate.parts[1] === other ? other : [],
    );
    const seated = remaining
      .unitsOf(inBores)
      .filter((other) => !fastenerOf(job, other) && largestOf(job, other, 'size') < largestOf(job, unit, 'size'));
    const blockers = seated.length > 0 ? (this.waysOut(unit, remaining)[0]?.blockers ?? []) : [];
    return seated.filter((other) => blockers.includes(other));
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
    const isWanted = (some: RigidUnit): boolean => some.parts.some((part) => this.targets.has(part));
    // A cover may come off with all that is mounted on it.
    const carriers =
      isWanted(unit) || fastenerOf(job, unit)
        ? []
        : [
            ...[remaining.hangingOn(unit.parts), this.insertsOf(unit, remaining)].flatMap((carried) =>
              carried.length > 0 ? withOwnFasteners(remaining, [unit, ...carried]) : [],
            ),
            ...this.subassemblies.filter(
              ({ parts }) => parts.includes(unit.parts[0]) && parts.every((part) => remaining.present.has(part)),
            ),
          ].filter((group) => !isWanted(group));
    let best: Removals | undefined;
    for (const mover of [...carriers, unit]) {
      if (waiting.some(({ parts }) => parts.some((part) => mover.parts.includes(part)))) continue;
      const limit = (): number => (best ? costOf(job, best) : bound);
      const [holders, riders] = [this.holdersOf(mover, remaining), this.ridersOf(mover, remaining)];
      const freeFirst = (units: RigidUnit[], bound: number): Removals | undefined =>
        this.freeEach(units, done, [...waiting, mover], bound);
      // A rider that cannot come off first, such as a pulley in a fork, stays where it is.
      const loosened =
        (riders.length > 0 ? freeFirst([...holders, ...riders], Infinity) : undefined) ?? freeFirst(holders, limit());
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
    const routes = [
      found ?? [],
      planned ?? [],
      found ? [] : exits.slice(0, MAX_DIRECTIONS).map((exit) => straight(job, exit)),
    ].flat();
    const ways = routes.map((route) => ({
      route,
      blockers: this.blockersOn(unit, route, remaining),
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
