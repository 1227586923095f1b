import { InputError } from '../core/errors.js';
import { type GivenFile, givenFileName } from '../core/given-file.js';
import type { Model } from '../core/model.js';
import { extensionOf } from '../core/paths.js';
import type { Context } from '../core/source.js';
import { readText } from '../core/text.js';
import { splitParts } from '../geometry/split-parts.js';
import type { PlanFile } from './file/plan-file.js';
import type { PlanUpdate } from './file/update-plan.js';
import type { PlanOutcome, PlanRequest } from './find-plan.js';
import type { Plan } from './plan.js';

const PHOTO_EXTENSIONS = ['.png', '.jpg', '.jpeg'];
const NO_FILE: { file: PlanFile; source?: string } = { file: { version: 1 } };

/** A plan, and the same as an editable file. */
export interface PlanWithFile {
  readonly plan: Plan;
  readonly file: PlanFile;
  /** The model that it is for, where the plan file splits some of its parts. */
  readonly model?: Model;
  /** Set where a plan file was followed. */
  readonly update?: PlanUpdate;
  readonly isCutShort?: boolean;
}

/**
 * Plans the model, or follows `--plan`. Warns of what is forced or unresolved.
 *
 * @example
 * const { plan } = await planWithFile(model, context);
 * for (const { title } of plan.steps) console.log(title);
 */
export async function planWithFile(whole: Model, context: Context): Promise<PlanWithFile> {
  const { plan: given, keep = [], takeApart = [], split = [], replace, timeLimit } = context.options;
  const path = given && givenFileName(given);
  const { file: read, source } = given === undefined ? NO_FILE : await readPlanFile(given, context);
  const both = (a: readonly string[] = [], b: readonly string[]): string[] => [...new Set([...a, ...b])];
  const planFile = {
    ...read,
    keep: both(read.keep, keep),
    takeApart: both(read.takeApart, takeApart),
    split: both(read.split, split),
  };
  const model = splitParts(whole, read.split ?? [], { file: path, place: '"split"' });
  const outcome = await cachedOutcome({ model, planFile, file: path, replace, timeLimit }, context);
  const { service, plan: ofWhole, file, origins, staleIds, warnings, cutShortBy } = outcome;
  const plan = service ?? ofWhole;
  for (const change of ofWhole.changes ?? []) context.warn(`since ${path} was written, ${change}`);
  for (const warning of warnings) context.warn(warning);
  const isCutShort = cutShortBy !== undefined && plan.unresolved.length > 0;
  if (isCutShort) {
    const limit = cutShortBy === 'time' ? 'time limit' : 'limit of work';
    context.warn(`planning reached its ${limit}; this is the best plan found by then. Allow longer with --time-limit.`);
  }

  const steps = plan.steps.map((step) =>
    step.photo ? { ...step, photo: context.host.resolve(path ?? '', '..', step.photo) } : step,
  );
  const update = source === undefined ? undefined : { source, file, origins, staleIds };
  return { plan: { ...plan, steps }, file, model, update, isCutShort };
}

export async function readPlanFile(given: GivenFile, context: Context): Promise<{ file: PlanFile; source: string }> {
  const { parsePlan } = await import('./file/parse-plan.js');
  const { host, warn } = context;
  const path = givenFileName(given);
  const source = typeof given === 'string' ? await readText(path, context) : given.text;
  const file = parsePlan(source, path, warn);
  for (const [i, { photo }] of (file.steps ?? []).entries()) {
    if (photo === undefined) continue;
    const advice = 'Name a PNG or JPEG file, relative to the plan file.';
    const problem = { file: path, place: `step ${i + 1}`, advice };
    if (!PHOTO_EXTENSIONS.includes(extensionOf(photo))) throw new InputError(`"${photo}" is not a photo`, problem);
    if ((await host.stat(host.resolve(path, '..', photo)))?.kind !== 'file')
      throw new InputError(`there is no file "${photo}"`, problem);
  }
  return { file, source };
}

/** Carries a plan that the clock cut short past the cache, which must not keep it. */
class CutShort extends Error {
  constructor(readonly outcome: PlanOutcome) {
    super('planning was cut short');
  }
}

async function cachedOutcome(request: PlanRequest, { host }: Context): Promise<PlanOutcome> {
  try {
    return await host.cached('plan', [{ ...request, timeLimit: request.timeLimit !== undefined }], async () => {
      host.progress('Planning', 0);
      const worker = host.startWorker<typeof import('./plan.task.js')>('plan');
      const outcome = await worker.call('plan', request).finally(() => worker.stop());
      if (outcome.cutShortBy === 'time') throw new CutShort(outcome);
      return outcome;
    });
  } catch (error) {
    if (error instanceof CutShort) return error.outcome;
    throw error;
  }
}
