import type { CheckReport } from '../../check/report.js';
import { INPUT_OPTIONS } from '../../core/input-options.js';
import { parseOptions } from '../../core/options.js';
import { startSession } from '../session.js';
import { finish, type Input, type LoadOptions, open } from './load.js';

export type { CheckReport, Collision } from '../../check/report.js';

/**
 * Finds the parts that run into each other, and when. An assembly with no motion of its own is planned first.
 *
 * ```ts
 * const { ok, collisions } = await check('gearbox.step', { plan: 'gearbox.plan.yaml' });
 * ```
 */
export async function check(input: Input, { onWarning, onProgress, ...given }: LoadOptions = {}): Promise<CheckReport> {
  const session = startSession(parseOptions(INPUT_OPTIONS, given), { onWarning, onProgress });
  const animation = await finish(await open(input, session), [], session);
  const { checkAnimation } = await import('../../check/check-animation.js');
  return { ...checkAnimation(animation, session), warnings: [...session.warnings] };
}
