import { getOrInsert, groupBy, maxOf, sortBy } from '../../core/collections.js';
import { dot } from '../../core/vectors.js';
import { type DirectionId, opposite } from '../../geometry/collision/collider.js';
import type { Bench } from '../gravity/bench.js';
import { approachCost, handsCost, STEEP } from '../gravity/turn-overs.js';
import { fastenerOf, type Insertion, type PlanningJob } from '../job.js';
import type { PartSet } from '../parts/machine.js';
import { largestOf, type RigidUnit } from '../parts/units.js';
import { type ExitDirection, exitDirections } from '../routes/exit-directions.js';
import {
  DIRECT_FINDERS,
  FORCING_FINDERS,
  FREE_FINDERS,
  findRoute,
  type RouteFinder,
  STRAIGHT,
} from '../routes/finders.js';
import { findBlocker, type Route, straight } from '../routes/route.js';
import { cheapestOf } from './cheapest-first.js';
import { rankBases } from './choose-base.js';
import { lockedPairs, slidingGroup, withOwnFasteners } from './groups.js';
import { RemainingParts, type Unfastening } from './remaining-parts.js';
import { MIN_GROUP_COST, RemovalCosts } from './removal-costs.js';

/** Units that go in, and the fasteners that follow them at once, in the order of assembly. */
export interface Block {
  readonly insertions: readonly Insertion[];
  readonly fasteners: readonly Insertion[];
  /** How the work was taken to lie. */
  readonly up: DirectionId;
}

interface Removal {
  readonly unit: RigidUnit;
  readonly route: Route;
  readonly fasteners: readonly Insertion[];
  readonly up: DirectionId;
  /** What must be held once it is off. */
  readonly held: readonly (readonly number[])[];
  /** What is wrong with it, and that together with how it is preferred. */
  readonly penalty: number;
  readonly cost: number;
}

type Options = Generator<number | Removal, void>;

const PENALTY = {
  turnOver: 1,
  hand: 2.5,
  stuckFastener: 2.5,
  cramped: 3,
  copyLeft: 0.7,
  leavesHanging: 5,
  lockedPair: 4,
};
/** A path costs this much more for each doubling of its length. */
const LENGTH_COST = 0.35;
/** The lengths of this many clear directions are compared. */
const COMPARED_EXITS = 3;
const GROUP_DIRECTIONS = 8;
/** A base with this many times the area of any other part stays the base. */
const HOUSING_AREA = 2;

/**
 * Takes one assembly apart, always by the cheapest removal. Taking a unit off never blocks another, so no step is undone.
 * Holding, turning over and a lack of room are costs, and a forced route is the dearest, so there is no dead end.
 */
export class Disassembly {
  /** The sum of what is wrong with the removals. */
  penalty = 0;
  private readonly job: PlanningJob;
  private readonly remaining: RemainingParts;
  private readonly costs: RemovalCosts;
  private hands: number;
  private copies = new Map<string, RigidUnit[]>();
  private readonly allFree = new Map<string, boolean>();

  constructor(
    private bench: Bench,
    units: readonly RigidUnit[],
    base: RigidUnit,
    private up: DirectionId,
  ) {
    this.job = bench.job;
    this.remaining = new RemainingParts(this.job, units, base);
    this.costs = new RemovalCosts(this.remaining, bench);
    this.hands = bench.held({ parts: [...this.remaining.present.keys()], up }).length;
  }

  /** Gives the blocks in the order of assembly. Undefined once the penalty is beyond `limit`. */
  run(limit: number, progress: (fraction: number) => void): Block[] | undefined {
    const { remaining, job, costs } = this;
    const { units } = remaining;
    const [blocks, total]: [Block[], number] = [[], units.size];
    while (units.size > 1) {
      progress(1 - units.size / total);
      this.copies = groupBy(units, costs.kind);
      this.allFree.clear();
      const movable = [...units].filter((unit) => unit !== remaining.base);
      const searches = [
        ...costs.treeGroups.map((group) => this.removalsOf(group, DIRECT_FINDERS)),
        ...movable.map((unit) => this.removalsOf(unit, [...FREE_FINDERS, ...FORCING_FINDERS])),
        ...movable.filter((unit) => !fastenerOf(job, unit)).map((unit) => this.removalsWithOthers(unit)),
      ];
      const removal = cheapestOf(searches, () => job.budget.isSpent());
      if (!removal) break;
      blocks.push(this.take(removal));
      if (this.penalty > limit) return undefined;
    }
    const left = [...units];
    const unit = left.length === 1 ? left[0] : { parts: left.flatMap((one) => one.parts), isStuck: true };
    return [{ insertions: [{ unit }], fasteners: [], up: this.up }, ...blocks.reverse()];
  }

  private take(removal: Removal): Block {
    const { remaining, job } = this;
    const { fasteners, up, held } = removal;
    let { unit, route } = removal;
    for (const fastener of fasteners) remaining.remove(fastener.unit);
    // To build all but the base on the side is only to start from another base, unless this one is a housing.
    const { base } = remaining;
    const isAllButBase = unit.members?.length === remaining.units.size - 1 && route === straight(job, route.last);
    const isHousing = largestOf(job, base, 'area') > HOUSING_AREA * largestOf(job, unit, 'area');
    if (isAllButBase && !isHousing && (job.base === undefined || !base.parts.includes(job.base))) {
      remaining.base = rankBases(job, unit.members ?? [])[0].unit;
      this.bench = this.bench.withBase(remaining.base.parts);
      [unit, route] = [base, straight(job, opposite(route.last))];
    }
    remaining.remove(unit);
    this.costs.note(unit, held);
    this.penalty += removal.penalty;
    [this.up, this.hands] = [up, held.length];
    return { insertions: [{ unit, route }], fasteners: fasteners.toReversed(), up };
  }

  /** The removals of one unit, by the first finder that has a route. A route that only works badly ends no search. */
  private *removalsOf(unit: RigidUnit, finders: readonly RouteFinder[], surcharge = 0): Options {
    const { job, costs } = this;
    const [preference, penalty] = [costs.preference(unit, this.up), costs.penalty(unit) + surcharge];
    yield preference + penalty;
    const unfastened = this.remaining.unfasten(unit);
    const { present, stuck, cramped } = unfastened;
    const own = penalty + PENALTY.stuckFastener * Math.min(2, stuck) + PENALTY.cramped * Math.min(2, cramped);
    let exits: ExitDirection[] | undefined;
    const ranked = (): ExitDirection[] => (exits ??= this.rankExits(unit, present));
    for (const finder of finders) {
      yield preference + own + finder.cost;
      const found = findRoute(job, unit, finder, present, () => ranked().map(({ direction }) => direction));
      if (!found) continue;
      const exitCost = ({ last }: Route): number => ranked().find(({ direction }) => direction === last)?.cost ?? 0;
      const sum = own + finder.cost + costs.boreCost(unit, present);
      const liking = preference + exitCost(found) + (this.areCopiesFree(unit) ? 0 : PENALTY.copyLeft);
      yield liking + sum;
      const route = finder === STRAIGHT ? this.shortestRoute(unit, ranked(), present) : found;
      yield this.underGravity({ unit, route, penalty: sum, cost: liking + sum }, unfastened);
      return;
    }
  }

  /** The removals of a unit together with what blocks it, what hangs on it, or what it is locked to. */
  private *removalsWithOthers(seed: RigidUnit): Options {
    const { remaining, costs, job } = this;
    const least = costs.preference(seed, this.up) + MIN_GROUP_COST;
    const later: Options[] = [];
    for (const [carries, surcharge] of [
      [true, 0],
      [false, PENALTY.leavesHanging],
    ] as const) {
      yield least + surcharge;
      const tried = new Set([seed]);
      for (const { direction } of exitDirections(job, seed, remaining.present).slice(0, GROUP_DIRECTIONS)) {
        const group = slidingGroup(remaining, seed, direction, { carries });
        if (!group || tried.has(group)) continue;
        tried.add(group);
        const along: RouteFinder = { cost: 0, find: () => straight(job, direction) };
        for (const finders of [[STRAIGHT, along]])
          for (const option of this.removalsOf(group, finders)) if (typeof option !== 'number') yield option;
      }
    }
    yield least + PENALTY.leavesHanging + 1;
    const hanging = remaining.hangingOn(seed.parts);
    const groups = [
      ...(hanging.length > 0 ? [withOwnFasteners(remaining, [seed, ...hanging])] : []),
      ...lockedPairs(remaining, seed),
    ];
    for (const group of groups) later.push(this.removalsOf(group, FREE_FINDERS.slice(1), PENALTY.lockedPair));
    yield* inTurn(later);
  }

  /** Adds what it costs to hold what is left, as the work lies now or once it is turned over. */
  private underGravity(
    removal: Pick<Removal, 'unit' | 'route' | 'penalty' | 'cost'>,
    { removed, present }: Unfastening,
  ): Removal {
    const { job, bench } = this;
    const { unit, route } = removal;
    const own = new Set(unit.parts);
    const parts = [...this.remaining.present.keys()].filter((part) => present.has(part) && !own.has(part));
    const screws = removed.filter((one) => fastenerOf(job, one.unit)?.role === 'screw');
    const isFromBelow = (last: DirectionId): boolean =>
      dot(job.collider.vectorOf(last), job.collider.vectorOf(this.up)) < -STEEP;
    const ups = isFromBelow(route.last) ? [this.up, opposite(this.up)] : [this.up];
    const options = ups.map((up): Removal => {
      const held = bench.held({ parts, up });
      const extra =
        (up === this.up ? 0 : PENALTY.turnOver) +
        approachCost(job, { unit, route }, up) +
        0.3 * maxOf(screws, (screw) => approachCost(job, screw, up)) +
        PENALTY.hand * Math.max(0, handsCost(held.length) - handsCost(this.hands));
      const penalty = removal.penalty + extra + 0.2 * handsCost(held.length);
      return { unit, route, fasteners: removed, up, held, penalty, cost: removal.cost + extra };
    });
    return sortBy(options, ({ cost }) => cost)[0];
  }

  /** The exits in the order to try them. Their costs leave out gravity, which is counted later. */
  private rankExits(unit: RigidUnit, present: PartSet): ExitDirection[] {
    return sortBy(exitDirections(this.job, unit, present), (exit) => exit.cost + this.slopeCost(unit, exit));
  }

  /** A run of parts from below is fitted with the work turned over, so below is only a little worse than the side. */
  private slopeCost(unit: RigidUnit, { direction }: ExitDirection): number {
    return Math.min(0.4, approachCost(this.job, { unit, route: straight(this.job, direction) }, this.up));
  }

  private shortestRoute(unit: RigidUnit, exits: readonly ExitDirection[], present: PartSet): Route {
    const { job } = this;
    const clear: ExitDirection[] = [];
    for (const exit of exits) {
      if (clear.length >= COMPARED_EXITS || exit.cost > (clear[0]?.cost ?? Infinity) + 0.7) break;
      if (findBlocker(job, unit.parts, straight(job, exit.direction), present) === undefined) clear.push(exit);
    }
    const travel = (direction: DirectionId): number =>
      maxOf(unit.parts, (mover) => {
        const others = job.collider
          .candidatesAlong(mover, direction)
          .filter((other) => present.has(other) && !unit.parts.includes(other));
        return maxOf(others, (other) => job.collider.travelPast(mover, other, direction, 0));
      });
    const costOf = (exit: ExitDirection): number =>
      exit.cost +
      this.slopeCost(unit, exit) +
      LENGTH_COST * Math.log2(0.5 + travel(exit.direction) / largestOf(job, unit, 'size'));
    return straight(job, (clear.length > 1 ? sortBy(clear, costOf) : clear)[0].direction);
  }

  /** Whether all the unit's copies could leave now, and so share its step. */
  private areCopiesFree(unit: RigidUnit): boolean {
    const { job, remaining } = this;
    const copies = this.copies.get(this.costs.kind(unit))?.filter((copy) => copy !== remaining.base) ?? [];
    if (copies.length < 2 || fastenerOf(job, unit)) return true;
    return getOrInsert(this.allFree, this.costs.kind(unit), () =>
      copies.every((copy) => {
        const { present, stuck } = remaining.unfasten(copy);
        const exits = (): DirectionId[] => this.rankExits(copy, present).map(({ direction }) => direction);
        return stuck === 0 && DIRECT_FINDERS.some((finder) => findRoute(job, copy, finder, present, exits));
      }),
    );
  }
}

/** Runs several searches as one, always the one with the lowest bound. */
function* inTurn(searches: readonly Options[]): Options {
  const bounds = new Map(searches.map((search) => [search, -Infinity]));
  while (bounds.size > 0) {
    const [[search, bound]] = sortBy(bounds, ([, value]) => value);
    yield bound;
    const { value } = search.next();
    if (value === undefined) bounds.delete(search);
    else if (typeof value === 'number') bounds.set(search, value);
    else yield value;
  }
}
