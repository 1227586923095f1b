import { InputError } from '../core/errors.js';
import type { Model } from '../core/model.js';
import { extensionOf } from '../core/paths.js';
import type { Context } from '../core/source.js';
import type { PlanFile } from './file/plan-file.js';
import type { Outcome, Request } from './find-plan.js';
import type { Plan } from './plan.js';

const PLANNER_VERSION = 'plan 9';
const PHOTO_EXTENSIONS = ['.png', '.jpg', '.jpeg'];

/** Plans the model, or follows `--plan`. Warns of what stays unresolved. */
export async function planAssembly(model: Model, context: Context): Promise<Plan> {
  return (await planWithFile(model, context)).plan;
}

/** The plan, and the same as an editable file. */
export async function planWithFile(model: Model, context: Context): Promise<{ plan: Plan; file: PlanFile }> {
  const { plan: path, keep = [], timeLimit } = context.options;
  const read: PlanFile = path === undefined ? { version: 1 } : await readPlanFile(path, context);
  const wishes = { ...read, keep: [...new Set([...(read.keep ?? []), ...keep])] };
  const { plan, file, warnings, isCutShort } = await cachedOutcome({ model, wishes, file: path, timeLimit }, context);
  for (const change of plan.changes ?? []) context.warn(`since ${path} was written, ${change}`);
  for (const warning of warnings) context.warn(warning);
  if (isCutShort) context.warn('planning reached its time limit; this is the best plan found by then');

  const steps = plan.steps.map((step) =>
    step.photo ? { ...step, photo: context.host.resolve(path ?? '', '..', step.photo) } : step,
  );
  return { plan: { ...plan, steps }, file };
}

async function readPlanFile(path: string, { host }: Context): Promise<PlanFile> {
  const { parsePlan } = await import('./file/parse-plan.js');
  const file = parsePlan(new TextDecoder().decode(await host.read(path)), path);
  for (const [i, { photo }] of (file.steps ?? []).entries()) {
    if (photo === undefined) continue;
    const problem = {
      file: path,
      place: `step ${i + 1}`,
      advice: 'Name a PNG or JPEG file, relative to the plan file.',
    };
    if (!PHOTO_EXTENSIONS.includes(extensionOf(photo))) throw new InputError(`"${photo}" is not a photo`, problem);
    if ((await host.stat(host.resolve(path, '..', photo)))?.kind !== 'file')
      throw new InputError(`there is no file "${photo}"`, problem);
  }
  return file;
}

/** Carries a plan that was cut short past the cache, which must not keep it. */
class CutShort extends Error {
  constructor(readonly outcome: Outcome) {
    super('planning was cut short');
  }
}

async function cachedOutcome(request: Request, { host }: Context): Promise<Outcome> {
  try {
    return await host.cached([PLANNER_VERSION, { ...request, timeLimit: undefined }], async () => {
      host.progress('Planning', 0);
      const worker = host.startWorker<typeof import('./plan.task.js')>('plan');
      const outcome = await worker.call('plan', request).finally(() => worker.stop());
      if (outcome.isCutShort) throw new CutShort(outcome);
      return outcome;
    });
  } catch (error) {
    if (error instanceof CutShort) return error.outcome;
    throw error;
  }
}
