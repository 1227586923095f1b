import { clamp } from '../core/vectors.js';
import type { HoldRequest } from './events/event.js';
import type { Goal } from './solver/holds.js';

/** A hold catches up within no fewer steps than this, so that the steps can follow it. */
const FEWEST_STEPS = 10;

/** From 0 to 1 in `span`, with no speed or acceleration at either end. */
export function smoothShare(elapsed: number, span: number): number {
  const s = span > 0 ? clamp(elapsed / span, 0, 1) : 1;
  return s ** 3 * (10 - 15 * s + 6 * s * s);
}

/**
 * The goal of a hold: its target, plus the offset that it finds at the start, which fades along a quintic.
 * As the goal sets out with the value and the rate that the constraint has, nothing jerks.
 */
export function rampedGoal(
  { target, reach, isRate }: HoldRequest,
  found: { readonly value: readonly number[]; readonly rate: readonly number[] },
  start: number,
  step: number,
): (time: number) => Goal {
  const zero = found.value.map(() => 0);
  const aim = targetWithRates(target ?? (() => zero), start, step);
  const span = Math.max(reach, FEWEST_STEPS * step);
  const first = aim(start);
  const offsets = (isRate ? found.rate : found.value).map((value, i) => value - first.value[i]);
  const drifts = isRate ? zero : found.rate.map((rate, i) => (rate - first.rate[i]) * span);

  return (time) => {
    const goal = aim(time);
    const s = (time - start) / span;
    if (s < 1) {
      // The Hermite polynomials for a unit value and a unit slope at the start, with their derivatives.
      const level = [1 - s ** 3 * (10 - 15 * s + 6 * s * s), -30 * (s * (1 - s)) ** 2, -60 * s * (1 - s) * (1 - 2 * s)];
      const slope = [
        s * (1 - s) ** 3 * (1 + 3 * s),
        (1 - s) ** 2 * (1 + 2 * s - 15 * s * s),
        -12 * s * (1 - s) * (3 - 5 * s),
      ];
      for (const [order, values] of [goal.value, goal.rate, goal.acceleration].entries()) {
        for (let i = 0; i < values.length; i++)
          values[i] += (offsets[i] * level[order] + drifts[i] * slope[order]) / span ** order;
      }
    }
    return isRate ? { rate: goal.value, acceleration: goal.rate } : goal;
  };
}

/** Differences over one step also give a corner in the target the right impulse. */
function targetWithRates(
  target: (time: number) => readonly number[],
  start: number,
  step: number,
): (time: number) => { value: number[]; rate: number[]; acceleration: number[] } {
  return (time) => {
    // A law holds its first value before its start, which is no corner of the motion.
    const middle = Math.max(time, start + step);
    const before = target(middle - step);
    const now = target(middle);
    const after = target(middle + step);
    const acceleration = now.map((value, i) => (after[i] - 2 * value + before[i]) / step ** 2);
    const rate = now.map((_, i) => (after[i] - before[i]) / (2 * step) + acceleration[i] * (time - middle));
    return { value: [...(middle === time ? now : target(time))], rate, acceleration };
  };
}
