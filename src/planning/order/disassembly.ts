import { getOrInsert, groupBy, maxOf, sortBy } from '../../core/collections.js';
import { once } from '../../core/memoize.js';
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
import type { Block } from './block.js';
import { cheapestOf } from './cheapest-first.js';
import { rankBases } from './choose-base.js';
import { lockedPairs, slidingGroup, withOwnFasteners } from './groups.js';
import { RemainingParts, type Unfastening } from './remaining-parts.js';
import { MIN_GROUP_COST, RemovalCosts } from './removal-costs.js';

/** What earlier runs have shown. A greedy choice cannot see these costs until it is too late. */
export interface Lessons {
  /** For how many further removals the removal of a unit left something to be held. */
  readonly holdTimes: Map<RigidUnit, number>;
  /** What it costs to build a subassembly. */
  readonly groupCosts: Map<RigidUnit, number>;
  /** Subassemblies count as this much cheaper, so that a further run tries what the first did not. */
  readonly groupDiscount: number;
}

interface Removal {
  readonly unit: RigidUnit;
  readonly route: Route;
  readonly fasteners: readonly Insertion[];
  readonly up: DirectionId;
  /** The base of what is left. */
  readonly base: RigidUnit;
  /** What must be held once it is off. */
  readonly held: readonly (readonly number[])[];
  /** What is wrong with it apart from gravity, and all that counts for the choice. */
  readonly penalty: number;
  readonly cost: number;
}

type Options = Generator<number | Removal, void>;

const PENALTY = {
  turnOver: 1.5,
  approach: 1.2,
  awkwardFastener: 1.2,
  hand: 2,
  stuckFastener: 2.5,
  cramped: 3,
  copyLeft: 0.7,
  leavesHanging: 5,
  lockedPair: 4,
  baseLast: 3.4,
  forcedPair: 20,
  housingLast: 7,
};
const ALL_FINDERS = [...FREE_FINDERS, ...FORCING_FINDERS];
/** A screw that comes off by itself, and by a path that bends, can seldom be moved back to its joint. */
const EARLY_FASTENER_FINDERS = ALL_FINDERS.map((finder) =>
  DIRECT_FINDERS.includes(finder) ? finder : { ...finder, cost: finder.cost + 8 },
);
/** A direction's own cost counts for this much in the choice among units. */
const EXIT_WEIGHT = 0.6;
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
    private readonly lessons: Lessons,
  ) {
    this.job = bench.job;
    this.remaining = new RemainingParts(this.job, units, base);
    this.costs = new RemovalCosts(
      this.remaining,
      bench,
      (group) => (lessons.groupCosts.get(group) ?? 0) / Math.sqrt(group.members?.length ?? 1) - lessons.groupDiscount,
    );
    this.hands = bench.held({ parts: [...this.remaining.present.keys()], up }).length;
  }

  /** Gives the blocks in the order of assembly. What is left once it `isOver` stays in one piece. */
  run(isOver: () => boolean, progress: (fraction: number) => void): Block[] {
    const { remaining, job, costs } = this;
    const { units } = remaining;
    const [blocks, total]: [Block[], number] = [[], units.size];
    const hands = [this.hands];
    while (units.size > 1) {
      progress(1 - units.size / total);
      this.copies = groupBy(units, costs.kind);
      this.allFree.clear();
      const movable = [...units].filter((unit) => unit !== remaining.base);
      const searches = [
        ...costs.treeGroups.map((group) => this.removalsOf(group, DIRECT_FINDERS)),
        ...movable.map((unit) =>
          this.removalsOf(unit, remaining.isFastening(unit) ? EARLY_FASTENER_FINDERS : ALL_FINDERS),
        ),
        ...(units.size > 2 && !remaining.base.parts.includes(job.base ?? -1)
          ? [this.removalsOf(remaining.base, FREE_FINDERS, this.baseCost())]
          : []),
        ...movable.filter((unit) => !fastenerOf(job, unit)).map((unit) => this.removalsWithOthers(unit)),
      ];
      const removal = cheapestOf(searches, isOver);
      if (!removal) break;
      blocks.push(this.take(removal));
      hands.push(this.hands);
    }
    this.learn(blocks, hands);
    const left = [...units];
    const unit = left.length === 1 ? left[0] : { parts: left.flatMap((one) => one.parts), isStuck: true };
    return [{ insertions: [{ unit }], fasteners: [], up: this.up, penalty: 0 }, ...blocks.reverse()];
  }

  /** `hands` are those needed before the first removal, and after each. */
  private learn(blocks: readonly Block[], hands: readonly number[]): void {
    for (const [i, { insertions }] of blocks.entries()) {
      const time = [...hands.slice(i + 1), 0].findIndex((later) => later <= hands[i]);
      if (time > 1) this.lessons.holdTimes.set(insertions[0].unit, time);
    }
  }

  private take(removal: Removal): Block {
    const { remaining } = this;
    const { unit, route, fasteners, up, held, base } = removal;
    for (const fastener of fasteners) remaining.remove(fastener.unit);
    if (base !== remaining.base) [remaining.base, this.bench] = [base, this.bench.withBase(base.parts)];
    remaining.remove(unit);
    this.costs.note(unit, held);
    [this.up, this.hands] = [up, held.length];
    return { insertions: [{ unit, route }], fasteners: fasteners.toReversed(), up, penalty: removal.penalty };
  }

  /** To take the base off is to start from another one. It is better than to build all the rest on the side, unless the base is a housing. */
  private baseCost(): number {
    const { units, base } = this.remaining;
    const largest = maxOf([...units], (unit) => (unit === base ? 0 : largestOf(this.job, unit, 'area')));
    return largestOf(this.job, base, 'area') > HOUSING_AREA * largest ? PENALTY.housingLast : PENALTY.baseLast;
  }

  /** The removals of one unit, each by the first finder that has a route once its fasteners are off. */
  private *removalsOf(unit: RigidUnit, finders: readonly RouteFinder[], surcharge = 0): Options {
    const own = this.costs.preference(unit, this.up) + this.costs.penalty(unit) + surcharge;
    yield own;
    const plain = this.remaining.unfasten(unit);
    const direct = finders.filter(({ cost }) => cost < PENALTY.awkwardFastener);
    const awkward = function* (this: Disassembly): Options {
      yield own + PENALTY.awkwardFastener;
      const thorough = this.remaining.unfasten(unit, { isThorough: true });
      const isMore = thorough.removed.length > plain.removed.length;
      yield* isMore
        ? this.routesOf(unit, finders, thorough, own, PENALTY.awkwardFastener)
        : this.routesOf(unit, finders.slice(direct.length), plain, own, 0);
    };
    if (plain.stuck > 0) yield* inTurn([this.routesOf(unit, direct, plain, own, 0), awkward.call(this)]);
    else if (!(yield* this.routesOf(unit, direct, plain, own, 0))) yield* awkward.call(this);
  }

  /** Says whether a route was found. */
  private *routesOf(
    unit: RigidUnit,
    finders: readonly RouteFinder[],
    unfastened: Unfastening,
    own: number,
    surcharge: number,
  ): Generator<number | Removal, boolean> {
    const { present, stuck, cramped } = unfastened;
    const fastening = surcharge + PENALTY.stuckFastener * Math.min(2, stuck) + PENALTY.cramped * Math.min(2, cramped);
    const exits = once(() => this.rankExits(unit, present));
    for (const finder of finders) {
      yield own + fastening + finder.cost;
      const found = findRoute(this.job, unit, finder, present, () => exits().map(({ direction }) => direction));
      if (!found) continue;
      const forcing = PENALTY.forcedPair * Math.max(0, (found.through?.length ?? 0) - 1);
      const penalty = fastening + finder.cost + this.costs.boreCost(unit, present);
      const exitCost = exits().find(({ direction }) => direction === found.last)?.cost ?? 0;
      const cost = own + penalty + EXIT_WEIGHT * exitCost + (this.areCopiesFree(unit) ? 0 : PENALTY.copyLeft);
      yield cost;
      const route = finder === STRAIGHT ? this.shortestRoute(unit, exits(), present) : found;
      yield this.underGravity({ unit, route, penalty: penalty + 2 * forcing, cost: cost + forcing / 4 }, unfastened);
      return true;
    }
    return false;
  }

  /** The removals of a unit together with what blocks it, what hangs on it, or what it is locked to. */
  private *removalsWithOthers(seed: RigidUnit): Options {
    const { remaining, costs, job } = this;
    const least = costs.preference(seed, this.up) + MIN_GROUP_COST - this.lessons.groupDiscount;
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
        // Its bounds say nothing of the seed's other groups.
        for (const option of this.routesOf(
          group,
          [STRAIGHT, along],
          remaining.unfasten(group),
          costs.preference(group, this.up) + costs.penalty(group),
          0,
        ))
          if (typeof option !== 'number') yield option;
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
    const { job, remaining } = this;
    const { unit, route } = removal;
    const own = new Set(unit.parts);
    const parts = [...this.remaining.present.keys()].filter((part) => present.has(part) && !own.has(part));
    const base = unit === remaining.base ? (rankBases(job, remaining.unitsOf(parts))[0]?.unit ?? unit) : remaining.base;
    const bench = this.bench.withBase(base.parts);
    const screws = removed.filter((one) => fastenerOf(job, one.unit)?.role === 'screw');
    const isFromBelow = (last: DirectionId): boolean =>
      dot(job.collider.vectorOf(last), job.collider.vectorOf(this.up)) < -STEEP;
    const ups = isFromBelow(route.last) ? [this.up, opposite(this.up)] : [this.up];
    const options = ups.map((up): Removal => {
      const held = bench.held({ parts, up });
      const approach =
        approachCost(job, { unit, route }, up) + 0.3 * maxOf(screws, (screw) => approachCost(job, screw, up));
      const moreHands = Math.max(0, handsCost(held.length) - handsCost(this.hands));
      const holdTime = this.lessons.holdTimes.get(unit) ?? 1;
      const extra =
        (up === this.up ? 0 : PENALTY.turnOver) +
        PENALTY.approach * approach +
        PENALTY.hand * moreHands * Math.sqrt(holdTime);
      return { ...removal, base, fasteners: removed, up, held, cost: removal.cost + extra };
    });
    // Something must be left.
    return parts.length > 0 ? sortBy(options, ({ cost }) => cost)[0] : { ...options[0], cost: Infinity };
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
function* inTurn(searches: readonly Generator<number | Removal, unknown>[]): Options {
  const bounds = new Map(searches.map((search) => [search, -Infinity]));
  while (bounds.size > 0) {
    const [[search, bound]] = sortBy(bounds, ([, value]) => value);
    yield bound;
    const { value, done } = search.next();
    if (done) bounds.delete(search);
    else if (typeof value === 'number') bounds.set(search, value);
    else yield value;
  }
}
