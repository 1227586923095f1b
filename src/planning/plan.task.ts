import type { TaskContext } from '../core/host.js';
import { findPlan, type Outcome, type Request } from './find-plan.js';

/** Planning runs in a thread of its own, so that an interrupt or the viewer's server need not wait for it. */
export function plan(request: Request, { host }: TaskContext): Outcome {
  return findPlan(request, (fraction) => host.progress('Planning', fraction));
}
