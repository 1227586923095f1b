import { maxOf } from '../../core/collections.js';
import type { Interval } from '../../core/numbers.js';
import { moveSeconds } from '../camera/camera-path.js';
import type { StepFraming } from '../camera/framings.js';
import type { StepLayout } from './step-layout.js';
import { remarksOn } from './step-wording.js';

/** When the phases of a step play, one straight after another. */
export interface StepTiming {
  readonly camera: Interval;
  readonly appear: Interval;
  readonly travel: Interval;
  readonly settle: Interval;
}

export interface Schedule {
  readonly timings: readonly StepTiming[];
  /** The camera's last move, onto the finished machine. */
  readonly reveal: Interval;
  readonly end: number;
}

/** Each phase of a step takes this many seconds, unless the budget shortens it. */
const SECONDS = { appear: 0.3, travel: 1.15, perExtraLeg: 0.55, settle: 0.35, shown: 0.4, reading: 2, ending: 2 };
/** A model of up to `parts` parts plays within `seconds`. For more, the time grows with their count to this power. */
const BUDGET = { seconds: 60, parts: 100, growth: 0.7 };

export function scheduleSteps(
  layouts: readonly StepLayout[],
  framings: readonly StepFraming[],
  finalFraming: StepFraming,
): Schedule {
  const phases = layouts.map((layout, i) => [
    i > 0 ? moveSeconds(framings[i - 1], framings[i]) : 0,
    ...actionSeconds(layout),
  ]);
  const reveal = moveSeconds(framings.at(-1) ?? finalFraming, finalFraming);
  const partCount = new Set(layouts.flatMap((layout) => layout.step.parts)).size;
  const budget = BUDGET.seconds * Math.max(1, partCount / BUDGET.parts) ** BUDGET.growth - reveal - SECONDS.ending;
  const pace = Math.min(1, budget / phases.flat().reduce((sum, seconds) => sum + seconds, 0));

  let now = 0;
  const take = (seconds: number): Interval => {
    const start = now;
    now += seconds;
    return [start, now];
  };
  const timings = phases.map((seconds) => {
    const [camera, appear, travel, settle] = seconds.map((one) => take(one * pace));
    return { camera, appear, travel, settle };
  });
  return { timings, reveal: take(reveal), end: now + SECONDS.ending };
}

function actionSeconds({ moves, step, isRemoval }: StepLayout): number[] {
  const legs = maxOf(moves, (move) => move.path.length);
  const travel = legs > 0 ? SECONDS.travel + (legs - 1) * SECONDS.perExtraLeg : SECONDS.shown;
  const needsReading = (!isRemoval && remarksOn(step) !== undefined) || moves.length === 0;
  return [SECONDS.appear, travel, SECONDS.settle + (needsReading ? SECONDS.reading : 0)];
}
