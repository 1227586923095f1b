import { dot } from '../core/vectors.js';
import { connectedSets, neighboursOf } from './assembly.js';
import { carries } from './coaxial.js';
import { sortBy } from './collections.js';
import type { Way } from './headings.js';
import { fastenerOf, type Job } from './job.js';
import type { Remainder } from './remainder.js';
import { kindOf, type Unit } from './units.js';

const COST = {
  size: 0.3,
  height: -0.6,
  depth: -0.15,
  fastener: -2,
  sameHeading: -0.15,
  nextTo: -0.3,
  copiesLeft: 0.6,
  foundation: 2,
  unsupported: 1,
  unthreaded: 1.5,
  pinned: 1,
  otherBase: 10,
};

/** A large, low part that many others touch; or the shaft that carries most of them. */
export function chooseBase(job: Job, units: readonly Unit[]): Unit {
  const chosen = units.find(({ pieces }) => job.base !== undefined && pieces.includes(job.base));
  if (chosen) return chosen;
  const height = heightScale(job, units);
  const inside = new Set(units.flatMap((unit) => unit.pieces));
  const merit = (unit: Unit): number => {
    const touched = [...neighboursOf(job, unit.pieces)].filter(
      (other) => inside.has(other) && !job.fasteners.has(other),
    );
    const carried = touched.filter((other) => unit.pieces.length === 1 && carries(job, unit.pieces[0], other));
    const isShaft = carried.length >= 2 && carried.length >= touched.length / 2;
    // In the whole machine a ring round a shaft may be its housing, but on a bench it is a wheel.
    const isWheel = inside.size < job.pieces.length && touched.some((other) => carries(job, other, unit.pieces[0]));
    const bulk = Math.sqrt(largestOf(job, unit, 'area')) * (isShaft ? 2.5 : isWheel ? 0.4 : 1);
    return bulk * (touched.length + 0.1) ** 0.3 * (1 - 0.3 * height(unit)) * (fastenerOf(job, unit) ? 0.1 : 1);
  };
  return sortBy(units, (unit) => -merit(unit))[0];
}

/** Judges which free unit a fitter would have put in last: a small one, high up, far out from the base. */
export class RemovalOrder {
  private readonly height: (unit: Unit) => number;
  private readonly largest: number;
  private readonly depths = new Map<number, number>();
  private readonly kinds = new Map<Unit, string>();
  private readonly fixedCosts = new Map<Unit, number>();
  /** Copies of the base that other, separate assemblies stand on. */
  private readonly otherBases = new Set<Unit>();
  private lastHeading: number | undefined;
  private lastNeighbours = new Set<Unit>();

  /** `foundation` holds the pieces of the base's own subassembly, which is built first. */
  constructor(
    private readonly remainder: Remainder,
    private readonly base: Unit,
    private readonly foundation: ReadonlySet<number>,
  ) {
    const { job, units, present } = remainder;
    this.height = heightScale(job, [...units]);
    this.largest = Math.max(...[...units].map((unit) => largestOf(job, unit, 'size')));
    for (const set of connectedSets(job, present.keys())) {
      const members = set.flatMap((piece) => present.get(piece) ?? []);
      const copy = members.includes(base) ? undefined : members.find((unit) => this.kind(unit) === this.kind(base));
      if (copy) this.otherBases.add(copy);
    }
    for (const piece of base.pieces) this.depths.set(piece, 0);
    for (const [piece, depth] of this.depths) {
      for (const other of job.collider.contactsOf(piece).keys()) {
        if (present.has(other) && !this.depths.has(other)) this.depths.set(other, depth + 1);
      }
    }
  }

  kind(unit: Unit): string {
    const kind = this.kinds.get(unit) ?? kindOf(this.remainder.job, unit);
    this.kinds.set(unit, kind);
    return kind;
  }

  /** `freeShare` is the share of its copies that could leave with it. */
  cost(unit: Unit, way?: Way, freeShare = 1): number {
    const fixed = this.fixedCosts.get(unit) ?? this.fixedCost(unit);
    this.fixedCosts.set(unit, fixed);
    return (
      fixed +
      (way?.cost ?? 0) +
      (way?.heading === this.lastHeading ? COST.sameHeading : 0) +
      (this.lastNeighbours.has(unit) ? COST.nextTo : 0) +
      (freeShare < 1 ? COST.copiesLeft : 0)
    );
  }

  /** What it costs that others lose their support. It is dear to work out, and never below zero. */
  costToOthers(unit: Unit): number {
    const { remainder } = this;
    const { job } = remainder;
    const [piece] = unit.pieces;
    const touched = unit.pieces.length > 1 || fastenerOf(job, unit) ? [] : [...remainder.neighbours(unit)];
    return (
      (remainder.canSpare(unit, true) ? 0 : COST.unsupported) +
      (touched.some((other) => other !== this.base && carries(job, piece, other.pieces[0])) ? COST.unthreaded : 0) +
      (job.pieces[piece].form.name === 'pin' && touched.length > 1 ? COST.pinned : 0)
    );
  }

  note(unit: Unit, heading: number): void {
    this.lastHeading = heading;
    this.lastNeighbours = this.remainder.neighbours(unit);
  }

  private fixedCost(unit: Unit): number {
    const { job } = this.remainder;
    const depth = Math.min(...unit.pieces.map((piece) => this.depths.get(piece) ?? MOST_DEPTH), MOST_DEPTH);
    return (
      COST.size * Math.log(largestOf(job, unit, 'size') / this.largest) +
      COST.height * this.height(unit) +
      COST.depth * depth +
      (fastenerOf(job, unit) ? COST.fastener : 0) +
      (this.otherBases.has(unit) ? COST.otherBase : 0) +
      (this.foundation.has(unit.pieces[0]) ? COST.foundation : 0)
    );
  }
}

/** Contacts between a part and the base, beyond which it counts as no farther out. */
const MOST_DEPTH = 6;

function largestOf({ pieces }: Job, unit: Unit, measure: 'area' | 'size'): number {
  return unit.pieces.reduce((most, piece) => Math.max(most, pieces[piece].body.solid[measure]), 0);
}

/** From 0 for the lowest of these units to at most 1 for the highest. */
function heightScale(job: Job, units: readonly Unit[]): (unit: Unit) => number {
  const heightOf = ({ pieces }: Unit): number =>
    pieces.reduce((sum, piece) => sum + dot(job.pieces[piece].centre, job.up), 0) / pieces.length;
  const heights = units.map(heightOf);
  const lowest = Math.min(...heights);
  const span = Math.max(Math.max(...heights) - lowest, ...units.map((unit) => largestOf(job, unit, 'size') / 4));
  return (unit) => (heightOf(unit) - lowest) / span;
}
