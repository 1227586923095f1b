import { InputError } from '../../core/errors.js';
import { refuseGaps } from '../../core/gaps.js';
import { type GivenFile, givenFileName } from '../../core/given-file.js';
import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { asOneFile, asSwitch, type OptionTable } from '../../core/options.js';
import type { Context } from '../../core/source.js';
import type { Plan } from '../../planning/plan.js';
import { isSceneFile } from '../../scene/file/extensions.js';
import { type Input, openAtRest, withPlanOrigin } from './input.js';
import { type ApiOptions, startCall } from './start-call.js';
import { checkTargets } from './targets.js';

interface PlanSettings extends Omit<InputOptions, 'replace'> {
  /** A `.yaml` or `.json` file to write the plan to. */
  readonly output?: string;
  /** Write nothing if the model is no longer the one that `plan` was written for. The result's `changes` say how. */
  readonly frozen?: boolean;
  /** Replace `output` even if it was written or edited by hand. */
  readonly force?: boolean;
}
/** The options of `plan`. */
export type PlanOptions = ApiOptions<PlanSettings>;

const group = 'Options';
// A plan file holds the whole machine.
const { replace: _replace, ...PLAN_INPUT_OPTIONS } = INPUT_OPTIONS;
export const PLAN_OPTIONS: OptionTable<PlanSettings> = {
  output: {
    group,
    short: 'o',
    value: 'FILE',
    help: 'a .yaml or .json file; without one the steps are listed',
    parser: asOneFile,
  },
  frozen: { group, help: 'exit 1 if the model has changed since the --plan file was written', parser: asSwitch },
  force: { group, help: 'replace the output even if it was written or edited by hand', parser: asSwitch },
  ...PLAN_INPUT_OPTIONS,
};

/**
 * Finds the order and the paths by which an input goes together. The other calls take the result as their input, or as
 * the option `plan`.
 *
 * @example
 * const found = await plan('gearbox.step');
 * await manual({ ...found, title: 'Gearbox' }, 'gearbox.pdf');
 */
export async function plan(input: Input, options: PlanOptions = {}): Promise<Plan> {
  const session = await startCall(PLAN_OPTIONS, options);
  const { output, frozen, force = false, ...inputOptions } = session.options;
  const targetFor = (path: string, followed?: GivenFile) => ({
    path,
    force,
    source: followed && givenFileName(followed),
  });
  const { checkPlanTarget, planFormat, writePlan } = await import('./write-plan.js');
  if (output !== undefined) {
    planFormat(output);
    await checkTargets([output], [input, inputOptions.data, inputOptions.plugin]);
    // A scene may name this file as its plan, which is known only once it is read.
    if (typeof input === 'string' && !isSceneFile(input))
      await checkPlanTarget(targetFor(output, inputOptions.plan), session);
  }
  const { animation, context } = await openAtRest(input, session, ['rebuild']);
  refuseGaps(animation, ['shape'], 'a plan');
  if (context.options.replace)
    throw new InputError('a plan file cannot hold --replace', { advice: 'Give it to "manual" or "render".' });
  const isRebuild = context.options.motion === 'rebuild';
  const source = isRebuild ? undefined : context.options.plan;
  const target = output === undefined ? undefined : targetFor(output, source);
  if (target) await checkPlanTarget(target, session);
  if (frozen) await checkFrozenPlan(source, context);
  const planner = isRebuild
    ? (await import('../../rebuild/plan-rebuild.js')).planRebuild
    : (await import('../../planning/plan-assembly.js')).planWithFile;
  const planned = await planner(animation.model, context);
  if (planned.plan.steps.length === 0) {
    throw new InputError('there are no solid parts to plan', { file: typeof input === 'string' ? input : undefined });
  }
  if (target && !(frozen && planned.plan.changes)) await writePlan(target, planned, session);
  return withPlanOrigin(planned, input, inputOptions);
}

/** Refuses a plan that does not record what `--frozen` compares. */
async function checkFrozenPlan(given: GivenFile | undefined, context: Context): Promise<void> {
  if (given === undefined) {
    const reason = '--frozen needs a plan of an assembly to compare the model with';
    throw new InputError(reason, { advice: 'Add --plan FILE.' });
  }
  const { file } = await (await import('../../planning/plan-assembly.js')).readPlanFile(given, context);
  const path = givenFileName(given);
  const advice = `Record it with: animengine plan INPUT --plan ${path} -o ${path}`;
  if (!file.model?.length) throw new InputError('this plan does not record its model', { file: path, advice });
  if (file.model.some(([id]) => !file.surfaces?.[id])) {
    context.warn(
      `${path} does not record the surface of every part, so only sizes and centres are compared. ${advice}`,
    );
  }
}
