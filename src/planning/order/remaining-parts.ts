import { firstOf, getOrInsert, reachable, sortBy } from '../../core/collections.js';
import { memoize, once } from '../../core/memoize.js';
import { fastenerOf, type Insertion, type PlanningJob } from '../job.js';
import { neighboursOf, type PartSet } from '../parts/machine.js';
import { toolBlockers } from '../parts/tool-room.js';
import { type RigidUnit, subassemblyOf } from '../parts/units.js';
import { exitDirections } from '../routes/exit-directions.js';
import { DIRECT_FINDERS, findRoute, ONE_CORNER, STRAIGHT } from '../routes/finders.js';
import { blockersOf, findBlocker, straight } from '../routes/route.js';

/** The fasteners that come off so that a unit can. */
export interface Unfastening {
  /** They are in the order of removal. */
  readonly removed: readonly Insertion[];
  /** What is there once they are off. */
  readonly present: PartSet;
  /** How many screws, nuts and rings cannot come off, and how many can but have no room for their tool. */
  readonly stuck: number;
  readonly cramped: number;
}

const groupsOf = memoize((job: PlanningJob) => new Map(job.treeGroups.map((group) => [keyOf(group.parts), group])));
const keyOf = (parts: readonly number[]): string => parts.toSorted((a, b) => a - b).join();

/** What is left of one assembly while it is taken apart. */
export class RemainingParts {
  readonly units: Set<RigidUnit>;
  /** The unit that each remaining part belongs to. */
  readonly present = new Map<number, RigidUnit>();
  private readonly unfastenings = new Map<RigidUnit, Unfastening>();
  private connected: Set<number> | undefined;

  constructor(
    readonly job: PlanningJob,
    units: readonly RigidUnit[],
    public base: RigidUnit,
  ) {
    this.units = new Set(units);
    for (const unit of units) for (const part of unit.parts) this.present.set(part, unit);
  }

  remove(unit: RigidUnit): void {
    for (const member of unit.members ?? [unit]) this.units.delete(member);
    for (const part of unit.parts) this.present.delete(part);
    this.connected = undefined;
    this.unfastenings.clear();
  }

  unitsOf(parts: Iterable<number>): RigidUnit[] {
    return [...new Set([...parts].flatMap((part) => this.present.get(part) ?? []))];
  }

  neighbours(unit: RigidUnit): RigidUnit[] {
    return this.unitsOf(neighboursOf(this.job, unit.parts));
  }

  /** The same members always give the same object, since what is known of routes is kept with it. */
  group(members: readonly RigidUnit[]): RigidUnit {
    if (members.length === 1) return members[0];
    return getOrInsert(groupsOf(this.job), keyOf(members.flatMap(({ parts }) => parts)), () => subassemblyOf(members));
  }

  /** Whether it is a fastener whose joint is still whole. */
  isFastening(unit: RigidUnit): boolean {
    return fastenerOf(this.job, unit)?.after.every((part) => this.present.has(part)) ?? false;
  }

  /** The fasteners that hold these parts, and those that go on after them. */
  fastenersOn(parts: readonly number[]): number[] {
    const own = new Set(parts);
    const isOther = {
      has: (part: number) => this.present.has(part) && !own.has(part) && this.present.get(part) !== this.base,
    };
    return [...reachable(parts, (part) => this.job.heldBy.get(part) ?? [], isOther)].filter((part) => !own.has(part));
  }

  /**
   * Takes the fasteners off a unit, the last of each joint first, as far as they will come. A thorough try also takes
   * those that are only in its way, and lets them leave by a path that bends.
   */
  unfasten(unit: RigidUnit, { isThorough = false } = {}): Unfastening {
    return isThorough
      ? this.takeFastenersOff(unit, { isThorough })
      : getOrInsert(this.unfastenings, unit, () => this.takeFastenersOff(unit, { isThorough }));
  }

  private takeFastenersOff(unit: RigidUnit, { isThorough }: { isThorough: boolean }): Unfastening {
    const { job } = this;
    const gone = new Set<number>();
    const present = { has: (part: number) => this.present.has(part) && !gone.has(part) };
    const removed: Insertion[] = [];
    const inTheWay = isThorough ? this.fastenersInTheWay(unit) : [];
    const all = this.unitsOf([...inTheWay, ...this.fastenersOn([...unit.parts, ...inTheWay])]);
    let left = sortBy(all, (one) => -(fastenerOf(job, one)?.rank ?? 0));
    let cramped = 0;
    for (let before = Infinity; left.length < before; ) {
      before = left.length;
      left = left.filter((one) => {
        const out = fastenerOf(job, one)?.out;
        const exits = once(() => exitDirections(job, one, present).map(({ direction }) => direction));
        const route =
          firstOf(DIRECT_FINDERS, (finder) =>
            findRoute(job, alongAxis(one), finder, present, out === undefined ? exits : () => [out]),
          ) ??
          firstOf(isThorough && this.isTrapped(one, present) ? [STRAIGHT, ONE_CORNER] : [], (finder) =>
            findRoute(job, one, finder, present, exits),
          );
        if (!route) return true;
        const blockers = toolBlockers(job.toolRoom(one.parts[0]), present);
        if (blockers.some((part) => !fastenerOf(job, one)?.after.includes(part))) cramped++;
        gone.add(one.parts[0]);
        removed.push({ unit: one, route });
        return false;
      });
    }
    return {
      removed,
      present,
      cramped,
      stuck: left.filter((one) => !['washer', 'captive nut'].includes(fastenerOf(job, one)?.role ?? '')).length,
    };
  }

  /** Whether a fastener's own joint or the base is in its straight way out, so that no other order would free it. */
  private isTrapped(unit: RigidUnit, present: PartSet): boolean {
    const { job } = this;
    const { out, after = [] } = fastenerOf(job, unit) ?? {};
    const joint = new Set([...after.filter((part) => present.has(part)), ...this.base.parts]);
    return (
      out !== undefined && findBlocker(job, unit.parts, straight(job, out, { lenient: true }), joint) !== undefined
    );
  }

  /** The fasteners that block a direction in which nothing else does. */
  private fastenersInTheWay(unit: RigidUnit): number[] {
    const { job, present, base } = this;
    const others = {
      has: (part: number) => present.has(part) && (!job.fasteners.has(part) || present.get(part) === base),
    };
    const route = findRoute(job, unit, STRAIGHT, others, () =>
      exitDirections(job, unit, others).map(({ direction }) => direction),
    );
    return route ? [...blockersOf(job, unit.parts, route, present)] : [];
  }

  /** The units, other than fasteners, that are joined to the base only by way of these parts. */
  hangingOn(parts: readonly number[]): RigidUnit[] {
    const { links, fasteners } = this.job;
    const reach = (gone: ReadonlySet<number>): Set<number> =>
      reachable(this.base.parts, (part) => [...links[part].keys(), ...(this.present.get(part)?.parts ?? [])], {
        has: (part) => this.present.has(part) && !fasteners.has(part) && !gone.has(part),
      });
    this.connected ??= reach(new Set());
    const gone = new Set(parts);
    const still = reach(gone);
    this.job.collider.meter.spent += 4 * still.size;
    return this.unitsOf([...this.connected].filter((part) => !still.has(part) && !gone.has(part)));
  }
}

/** A search along a fastener's axis alone says nothing of other directions, so it is remembered apart. */
const alongAxis = memoize((unit: RigidUnit): RigidUnit => ({ ...unit }));
