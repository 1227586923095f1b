import { InputError } from '../../core/errors.js';
import { INPUT_OPTIONS, type InputOptions } from '../../core/input-options.js';
import { asOneFile, asSwitch, type Given, type OptionTable } from '../../core/options.js';
import { extensionOf } from '../../core/paths.js';
import type { Plan } from '../../planning/plan.js';
import { type Listeners, startCall } from '../session.js';
import { type Input, openAtRest } from './input.js';

interface Settings extends InputOptions {
  /** A `.yaml` or `.json` file to write the plan to. */
  readonly output?: string;
  /** Write nothing if the model is no longer the one that `plan` was written for. The result's `changes` say how. */
  readonly frozen?: boolean;
}
export type PlanOptions = Given<Settings> & Listeners;

const group = 'Options';
export const PLAN_OPTIONS: OptionTable<Settings> = {
  output: {
    group,
    short: 'o',
    value: 'FILE',
    help: 'a .yaml or .json file; without one the steps are listed',
    parser: asOneFile,
  },
  frozen: { group, help: 'exit 1 if the model has changed since the --plan file was written', parser: asSwitch },
  ...INPUT_OPTIONS,
};

/** Finds the order and the paths by which an input goes together. */
export async function plan(input: Input, options: PlanOptions = {}): Promise<Plan> {
  const session = startCall(PLAN_OPTIONS, options);
  const { output, frozen } = session.options;
  const format = output === undefined ? undefined : planFormat(output);
  const {
    animation: { model },
    context,
  } = await openAtRest(input, session, ['rebuild']);
  const isRebuild = context.options.motion === 'rebuild';
  if (frozen && context.options.plan === undefined) {
    throw new InputError('--frozen needs a plan to compare the model with', { advice: 'Add --plan FILE.' });
  }
  const planner = isRebuild
    ? (await import('../../rebuild/plan-rebuild.js')).planRebuild
    : (await import('../../planning/plan-assembly.js')).planWithFile;
  const { plan: result, file } = await planner(model, context);
  if (result.steps.length === 0) {
    throw new InputError('there are no solid parts to plan', { file: typeof input === 'string' ? input : undefined });
  }
  if (output !== undefined && format && !(frozen && result.changes)) {
    const { formatPlan } = await import('../../planning/file/format-plan.js');
    await session.host.write(output, formatPlan(file, format));
  }
  return result;
}

function planFormat(path: string): 'yaml' | 'json' {
  const extension = extensionOf(path);
  if (extension === '.json') return 'json';
  if (extension === '.yaml' || extension === '.yml') return 'yaml';
  throw new InputError('a plan is written as YAML or JSON', { file: path, advice: 'End the name in .yaml or .json' });
}
