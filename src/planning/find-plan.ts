import type { Model } from '../core/model.js';
import { listNames } from '../core/names.js';
import { Budget } from './budget.js';
import { describePlan, emptyPlan, withoutIdleForcing } from './describe-plan.js';
import { annotateSteps, withoutBlanks } from './file/annotate-steps.js';
import { followSteps } from './file/follow-steps.js';
import { insertUnits } from './file/insert-units.js';
import type { PlanFile } from './file/plan-file.js';
import { type ResolvedPlanFile, resolvePlanFile } from './file/resolve-plan-file.js';
import { stepOrigins } from './file/step-origins.js';
import { toFile } from './file/to-file.js';
import type { PlanUpdate } from './file/update-plan.js';
import { type PlanningJob, partsOf, type Stage } from './job.js';
import { planOrder } from './order/plan-order.js';
import { idsOf } from './parts/named-parts.js';
import type { Plan } from './plan.js';
import { planWarnings } from './plan-warnings.js';
import { prepareJob } from './prepare-job.js';

export interface PlanRequest {
  readonly model: Model;
  /** What the user asks for, and the name of the file that it came from. */
  readonly planFile?: PlanFile;
  readonly file?: string;
  /** The time allowed, in seconds. Without it, the work is limited. */
  readonly timeLimit?: number;
  /** The work allowed, in place of the default. */
  readonly maxWork?: number;
}

export interface PlanOutcome extends Omit<PlanUpdate, 'source'> {
  readonly plan: Plan;
  readonly warnings: readonly string[];
  /** The limit that cut the search short, if one did. */
  readonly cutShortBy?: 'time' | 'work';
}

/** Plans a model from its geometry, within what the user asks for. `now` gives the time in milliseconds. */
export function findPlan(
  request: PlanRequest,
  progress: (fraction: number) => void = () => {},
  now: () => number = () => performance.now(),
): PlanOutcome {
  const { model, planFile = { version: 1 }, timeLimit, maxWork } = request;
  const budget = new Budget({ timeLimit, maxWork, now });
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);

  const resolved = resolvePlanFile(model, planFile, request.file, warn);
  const { named, names, leftOut, matching } = resolved;
  // A wrong name in the steps waits for the other conflicts of the steps.
  if (resolved.steps.length === 0) resolved.conflicts.report();
  const changes = [...matching.changes];
  const start = named.parts.length > 0 ? prepareJob(named, resolved, budget, progress) : undefined;
  for (const twins of start?.duplicates ?? []) {
    warn(`these parts fill the same place, and move as one: ${listNames(idsOf(named, twins))}`);
  }
  const stages = start && withoutIdleForcing(findStages(start.job, resolved, warn, changes));
  resolved.conflicts.report();
  const found = start && stages ? describePlan(start, stages, resolved.forced) : emptyPlan(named);
  const plan = withoutBlanks({
    ...found,
    steps: annotateSteps(named, found.steps, resolved.steps, warn),
    title: planFile.title,
    revision: planFile.revision,
    names: Object.keys(names).length > 0 ? names : undefined,
    leftOut: leftOut.length > 0 ? leftOut : undefined,
    changes: changes.length > 0 ? changes : undefined,
  });
  warnings.push(...planWarnings(named, plan, idsOf(named, resolved.flexible)));
  if (budget.hasSkippedSearch && plan.forced.length > 0)
    warn('the search for paths that bend or turn was cut short. Allow longer with --time-limit.');
  const origins = stepOrigins(named, plan.steps, resolved.steps);
  const staleIds = [...matching.idOf].flatMap(([oldId, id]) => (id === oldId ? [] : oldId));
  return {
    plan,
    file: toFile(plan, planFile, resolved, origins),
    origins,
    staleIds,
    warnings,
    cutShortBy: budget.reached,
  };
}

/** Follows the user's steps as far as there are any, and plans the rest. */
function findStages(
  job: PlanningJob,
  resolved: ResolvedPlanFile,
  warn: (message: string) => void,
  changes: string[],
): readonly Stage[] {
  const { conflicts, forced } = resolved;
  const replan = (): Stage[] => planOrder(job);
  const steps = resolved.steps.filter(({ parts }) => parts.length > 0);
  if (steps.length === 0) return replan();
  const first = steps.find(({ written }) => written.within === undefined);
  if (job.base !== undefined && !first?.parts.includes(job.base)) {
    warn('the plan does not start from its "base", so the order was planned again');
    return replan();
  }
  const isAltered = (part: number): boolean => resolved.matching.altered.has(job.parts[part].part.id);
  const altered = new Set([...job.parts.keys()].filter(isAltered));
  const { stages, unplaced } = followSteps({ job, altered, forced, conflicts, warn }, steps);
  conflicts.report();
  const listed = new Set([...steps.flatMap(({ parts }) => parts), ...stages.flatMap(partsOf)]);
  const unlisted = unplaced.flatMap(({ parts }) => parts).filter((part) => !listed.has(part) && !altered.has(part));
  if (unlisted.length > 0) changes.push(`in no step: ${listNames(idsOf(job, unlisted))}`);
  const filled = insertUnits(job, stages, unplaced);
  if (!filled) warn("some parts have no place among the plan's steps, so the order was planned again");
  return filled ?? replan();
}
