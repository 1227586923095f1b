import type { Problem } from '../core/errors.js';
import type { Host } from '../core/host.js';
import { limitOf } from '../core/limits.js';

/** Refuses a run so long that it must be a slip. */
export function checkStepCount(steps: number, host: Host, where: Problem): void {
  const advice = 'Take a longer step or a shorter time.';
  limitOf('STEPS', host).check('the simulation would take', steps, { ...where, advice });
}
