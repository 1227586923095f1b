import { getOrInsert, groupBy, maxOf, sumBy } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { dot } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import type { Bench } from '../gravity/bench.js';
import { fastenerOf } from '../job.js';
import { neighboursOf, outerMates, type PartSet } from '../parts/machine.js';
import { wheelsOn } from '../parts/shafts.js';
import { kindOf, largestOf, type RigidUnit } from '../parts/units.js';
import { areBuiltAlike } from './block.js';
import type { RemainingParts } from './remaining-parts.js';

/** These terms, each times its measure, say which of several good removals a fitter would have made first. */
const PREFERENCE = {
  size: 0.2,
  height: -0.4,
  depth: -0.1,
  nextTo: -0.3,
  sameKind: -1.2,
  unconnected: -4,
  held: -2,
  loosened: -1.5,
};
/** These say what is wrong with a removal. */
const PENALTY = { earlyFastener: 3.5, breaksGroup: 1.3, unlocated: 3, carriesFastener: 2, bushAfterShaft: 0.9 };
/** A subassembly costs this, less if the file's tree has it or if it is built more than once. */
const SUBASSEMBLY = {
  plain: 2.2,
  ofTree: 0,
  repeated: -0.8,
  perDoubling: 0.25,
  perLoosePart: 0.5,
  maxLoose: 2,
  maxOfTree: 1.5,
};
/** A subassembly with more than this fraction of the parts only moves the work to another bench. */
const MAX_GROUP_SHARE = 0.6;
/** A part that is more contacts away from the base than this counts as no farther out. */
const MAX_DEPTH = 6;

/** Judges which unit a fitter would have put in last: a small one, high up, far out from the base. */
export class RemovalCosts {
  readonly kind = memoize((unit: RigidUnit): string => kindOf(this.remaining.job, unit));
  private readonly largest: number;
  private readonly depths = new Map<number, number>();
  private readonly heights = new Map<DirectionId, (unit: RigidUnit) => number>();
  /** The subassemblies of the tree that are worth building, and are still whole. */
  private wholeGroups: RigidUnit[];
  private readonly repeated = new Set<RigidUnit>();
  private lastKind: string | undefined;
  private lastNeighbours = new Set<RigidUnit>();
  private held = new Set<number>();

  constructor(
    private readonly remaining: RemainingParts,
    private readonly bench: Bench,
    /** What earlier runs add to the cost of a subassembly. */
    private readonly learntCost: (group: RigidUnit) => number,
  ) {
    const { job, units, present, base } = remaining;
    this.largest = maxOf([...units], (unit) => largestOf(job, unit, 'size'));
    for (const part of base.parts) this.depths.set(part, 0);
    for (const [part, depth] of this.depths) {
      const next = [...job.links[part].keys(), ...(present.get(part)?.parts ?? [])];
      for (const other of next) if (present.has(other) && !this.depths.has(other)) this.depths.set(other, depth + 1);
    }
    const groups = job.treeGroups.filter(({ parts }) =>
      parts.every((part) => present.has(part) && !base.parts.includes(part)),
    );
    for (const like of groupBy(groups, this.kind).values())
      for (const group of like)
        if (like.some((other) => other !== group && areBuiltAlike(job, group, other))) this.repeated.add(group);
    this.wholeGroups = groups.filter(
      (group) =>
        this.liesApart(group) ||
        ((group.members?.length ?? 0) <= MAX_GROUP_SHARE * units.size && this.groupCost(group) < SUBASSEMBLY.maxOfTree),
    );
  }

  get treeGroups(): readonly RigidUnit[] {
    return this.wholeGroups;
  }

  /** It is only for choosing among removals, and says nothing of how good a plan is. */
  preference(unit: RigidUnit, up: DirectionId): number {
    const { job } = this.remaining;
    const depth = Math.min(...unit.parts.map((part) => this.depths.get(part) ?? Infinity));
    const isLoosened = fastenerOf(job, unit) !== undefined && !this.remaining.isFastening(unit);
    return (
      PREFERENCE.size * Math.log(largestOf(job, unit, 'size') / this.largest) +
      PREFERENCE.height * this.heightScale(up)(unit) +
      (depth === Infinity ? PREFERENCE.unconnected : PREFERENCE.depth * Math.min(depth, MAX_DEPTH)) +
      (this.lastNeighbours.has(unit) ? PREFERENCE.nextTo : 0) +
      (this.kind(unit) === this.lastKind && !this.remaining.isFastening(unit) ? PREFERENCE.sameKind : 0) +
      (unit.parts.some((part) => this.held.has(part)) && !this.remaining.isFastening(unit) ? PREFERENCE.held : 0) +
      (isLoosened ? PREFERENCE.loosened : 0)
    );
  }

  /** What is wrong with taking this unit off now, whatever its route. It is never below `SUBASSEMBLY.repeated`. */
  penalty(unit: RigidUnit): number {
    const own = new Set(unit.parts);
    const isBroken = ({ parts }: RigidUnit): boolean =>
      parts.some((part) => own.has(part)) && !parts.every((part) => own.has(part));
    return (
      (this.remaining.isFastening(unit) ? PENALTY.earlyFastener : 0) +
      (this.wholeGroups.some(isBroken) ? PENALTY.breaksGroup : 0) +
      (unit.members ? this.groupCost(unit) : 0) +
      (unit.members?.some((member) => this.holdsOthers(member, own)) ? PENALTY.carriesFastener : 0)
    );
  }

  /** Wheels go on to their shaft, but a shaft goes into its bushes once they are in their housing. */
  boreCost(unit: RigidUnit, present: PartSet): number {
    const { job } = this.remaining;
    if (fastenerOf(job, unit)) return 0;
    const boresOf = (parts: readonly number[], others: PartSet) =>
      outerMates(job, parts, others).filter(({ mate, other }) => mate.type === 'cylinder' && !job.fasteners.has(other));
    const bores = boresOf(unit.parts, present);
    const rest = { has: (part: number) => present.has(part) && !unit.parts.includes(part) };
    const { base } = this.remaining;
    const isUnlocated = (wheel: number): boolean => {
      const owner = this.remaining.present.get(wheel);
      return (
        owner !== undefined &&
        owner !== base &&
        rest.has(wheel) &&
        !job.fasteners.has(wheel) &&
        (job.parts[wheel].features.toothings !== undefined || boresOf(owner.parts, rest).length === 0)
      );
    };
    const leavesWheel = unit.parts.some((shaft) => wheelsOn(job, shaft).some(isUnlocated));
    const [around, within] = [0, 1].map((side) => bores.filter(({ mate, other }) => mate.parts[side] === other));
    const isBush = around.length > 0 && within.some(({ other }) => this.remaining.present.get(other) !== base);
    // A dowel goes in before the part that it locates.
    const isDowel =
      unit.parts.length === 1 &&
      job.parts[unit.parts[0]].features.kind === 'pin' &&
      new Set(around.map(({ other }) => other)).size > 1;
    return (leavesWheel ? PENALTY.unlocated : 0) + (isBush || isDowel ? PENALTY.bushAfterShaft : 0);
  }

  /** Takes note of a removal, after which `held` must be held. */
  note(unit: RigidUnit, held: readonly (readonly number[])[]): void {
    this.lastKind = this.kind(unit);
    this.lastNeighbours = new Set(this.remaining.neighbours(unit));
    this.held = new Set(held.flat());
    this.wholeGroups = this.wholeGroups.filter(({ parts }) =>
      parts.every((part) => (this.remaining.present.get(part) ?? this.remaining.base) !== this.remaining.base),
    );
  }

  private liesApart({ parts }: RigidUnit): boolean {
    return neighboursOf(this.remaining.job, parts).size === 0;
  }

  /** Whether it is a fastener that also holds a part which stays. */
  private holdsOthers(member: RigidUnit, group: PartSet): boolean {
    const { job, present } = this.remaining;
    return fastenerOf(job, member)?.after.some((part) => present.has(part) && !group.has(part)) ?? false;
  }

  private readonly groupCost = memoize((group: RigidUnit): number => {
    if (this.liesApart(group)) return SUBASSEMBLY.repeated;
    const loose = this.bench.rigidSets({ parts: group.parts }).length - 1;
    const origin = this.repeated.has(group)
      ? SUBASSEMBLY.repeated
      : this.remaining.job.treeGroups.includes(group)
        ? SUBASSEMBLY.ofTree
        : undefined;
    const own = origin ?? SUBASSEMBLY.plain + SUBASSEMBLY.perDoubling * Math.log2(group.members?.length ?? 1);
    return own + this.learntCost(group) + Math.min(SUBASSEMBLY.maxLoose, SUBASSEMBLY.perLoosePart * loose);
  });

  /** From 0 for the lowest unit to at most 1 for the highest. */
  private heightScale(up: DirectionId): (unit: RigidUnit) => number {
    return getOrInsert(this.heights, up, () => {
      const { job, units } = this.remaining;
      const heightOf = memoize(
        ({ parts }: RigidUnit) =>
          sumBy(parts, (part) => dot(job.parts[part].centre, job.collider.vectorOf(up))) / parts.length,
      );
      const heights = [...units].map(heightOf);
      const lowest = Math.min(...heights);
      const span = Math.max(Math.max(...heights) - lowest, this.largest / 4);
      return (unit) => (heightOf(unit) - lowest) / span;
    });
  }
}

/** No subassembly that the tree lacks costs less than this. */
export const MIN_GROUP_COST = SUBASSEMBLY.plain;
