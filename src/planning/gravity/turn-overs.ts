import { cheapestSequence } from '../../core/cheapest-sequence.js';
import { maxOf, sumBy } from '../../core/collections.js';
import { dot, upVector } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { fastenerOf, type Insertion, type PlanningJob, partsOf, type Stage } from '../job.js';
import type { Bench } from './bench.js';
import { firmness } from './standing.js';
import { waysUp } from './upright.js';

/** How the work lies during a stage, and what must be held after it. */
export interface StagePose {
  readonly up: DirectionId;
  /** These rigid sets are held until a later stage secures them. */
  readonly held: readonly (readonly number[])[];
  /** These are held only while they are fixed by something that the model lacks. */
  readonly heldToFix: readonly (readonly number[])[];
}

export const MAX_HANDS = 2;
/** What a stage costs in one pose. A nut or a washer is easily started from below. */
const COST = {
  fromSide: 0.22,
  fromBelow: 1.7,
  screwFromBelow: 0.9,
  nutFromBelow: 0.3,
  hand: 1.1,
  handToFix: 0.6,
  extraHand: 2,
  unsteady: 0.35,
  turn: 1.5,
  fallsInTurn: 4,
  endsOtherwise: 0.3,
  notAsInFile: 1e-3,
};
/** A direction leads up or down if its cosine with the vertical is beyond this. */
export const STEEP = 0.7;

/** How awkward it is to bring a unit in by its route, when `up` points up. */
export function approachCost(
  job: PlanningJob,
  { unit, route }: Pick<Insertion, 'unit' | 'route'>,
  up: DirectionId,
): number {
  if (!route) return 0;
  const rise = dot(job.collider.vectorOf(route.last), job.collider.vectorOf(up));
  const role = fastenerOf(job, unit)?.role;
  if (rise < -STEEP && (role === 'screw' || role === 'rivet')) return COST.screwFromBelow;
  if (rise < -STEEP)
    return role === 'nut' || role === 'captive nut' || role === 'washer' ? COST.nutFromBelow : COST.fromBelow;
  return rise < STEEP ? COST.fromSide : 0;
}

export const handsCost = (hands: number): number =>
  COST.hand * Math.min(hands, MAX_HANDS) + COST.extraHand * Math.log2(Math.max(1, hands - 1));

/** Chooses which way up the work lies in each stage: with few turns, few parts from below and little to hold. */
export function poseStages(
  bench: Bench,
  stages: readonly Stage[],
  upright: DirectionId,
): { poses: StagePose[]; cost: number } {
  const { job } = bench;
  const ups = [
    ...new Set([upright, ...waysUp(job, bench.base, stages.flatMap(partsOf)), ...stages.flatMap(({ up }) => up ?? [])]),
  ];
  const fileUp = upVector(job.model.up);
  const present: number[] = [];
  const rows = stages.map((stage, i) => {
    present.push(...partsOf(stage));
    const unfixed = new Set(i === 0 ? [] : partsOf(stage));
    const canFix = bench.rigidSets({ parts: present, unfixed }).length > bench.rigidSets({ parts: present }).length;
    return ups.map((up) => {
      const held = bench.held({ parts: present, up });
      const later = new Set(held.flat());
      const unsteady = canFix ? bench.held({ parts: present, up, unfixed }) : [];
      const heldToFix = unsteady.filter((parts) => parts.some((part) => unfixed.has(part) && !later.has(part)));
      const cost =
        maxOf(stage.insertions, (insertion) => approachCost(job, insertion, up)) +
        handsCost(held.length) +
        (heldToFix.length > 0 ? COST.handToFix : 0) +
        COST.unsteady * (1 - firmness(job, present, up)) +
        (i === stages.length - 1 ? COST.fallsInTurn * held.length + (up === upright ? 0 : COST.endsOtherwise) : 0) -
        COST.notAsInFile * dot(job.collider.vectorOf(up), fileUp);
      return { up, held, heldToFix, cost: stage.up === undefined || stage.up === up ? cost : Infinity };
    });
  });
  // What is loose either before or after a turn would fall out during it.
  const turnCost = (from: number, to: number, i: number): number =>
    from === to
      ? 0
      : COST.turn + COST.fallsInTurn * Math.max(rows[i - 1][from].held.length, rows[i - 1][to].held.length);
  const chosen = cheapestSequence(
    rows.map((row) => row.map(({ cost }) => cost)),
    turnCost,
  );
  const poses = rows.map((row, i) => row[chosen[i]]);
  // The file's own way up must not sway the choice among orders.
  const costs = poses.map(
    ({ cost, up }, i) =>
      cost +
      COST.notAsInFile * dot(job.collider.vectorOf(up), fileUp) +
      (i > 0 ? turnCost(chosen[i - 1], chosen[i], i) : 0),
  );
  return { poses, cost: sumBy(costs, Number) };
}
