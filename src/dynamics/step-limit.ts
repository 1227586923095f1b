import { InputError, type Problem } from '../core/errors.js';
import type { Host } from '../core/host.js';

const VARIABLE = 'ANIMENGINE_MAX_STEPS';
const MOST_STEPS = 20_000_000;

/** Refuses a run so long that it must be a slip. */
export function checkStepCount(steps: number, host: Host, where: Problem): void {
  const most = Number(host.environment(VARIABLE)) || MOST_STEPS;
  if (steps <= most) return;
  const [found, allowed] = [Math.ceil(steps), most].map((count) => count.toLocaleString('en-US'));
  throw new InputError(`the simulation would take ${found} steps, and the limit is ${allowed}`, {
    ...where,
    advice: `Take a longer step or a shorter time, or raise the limit with the environment variable ${VARIABLE}.`,
  });
}
