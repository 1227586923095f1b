import type { CheckReport } from '../../check/report.js';
import { refuseGaps } from '../../core/gaps.js';
import { INPUT_OPTIONS } from '../../core/input-options.js';
import { startCall } from '../session.js';
import { finish, type Input, open } from './input.js';
import type { LoadOptions } from './load.js';

/**
 * Finds the parts that run into each other, and when. An assembly with no motion of its own is planned first.
 *
 * ```ts
 * const { ok, collisions } = await check('gearbox.step', { plan: 'gearbox.plan.yaml' });
 * ```
 */
export async function check(input: Input, options: LoadOptions = {}): Promise<CheckReport> {
  const session = startCall(INPUT_OPTIONS, options);
  const animation = await finish(await open(input, session), [], session);
  refuseGaps(animation, ['shape', 'motion'], 'a check');
  const { checkAnimation } = await import('../../check/check-animation.js');
  return { ...checkAnimation(animation, session), warnings: [...session.warnings] };
}
