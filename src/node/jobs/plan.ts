import { InputError } from '../../core/errors.js';
import { INPUT_OPTIONS } from '../../core/input-options.js';
import { parseOptions } from '../../core/options.js';
import { extensionOf } from '../../core/paths.js';
import type { Plan } from '../../planning/plan.js';
import { startSession } from '../session.js';
import { finish, type Input, type LoadOptions, open } from './load.js';

export type PlanOptions = LoadOptions & {
  /** A `.yaml` or `.json` file to write the plan to. */
  readonly output?: string;
  /** Write nothing if the model is no longer the one that `plan` was written for. The result's `changes` say how. */
  readonly frozen?: boolean;
};

/** Finds the order and the paths by which an input goes together. */
export async function plan(
  input: Input,
  { output, frozen, onWarning, onProgress, ...given }: PlanOptions = {},
): Promise<Plan> {
  const format = output === undefined ? undefined : planFormat(output);
  if (frozen && given.plan === undefined) {
    throw new InputError('--frozen needs a plan to compare the model with', { advice: 'Add --plan FILE.' });
  }
  const asked = parseOptions(INPUT_OPTIONS, given);
  const session = startSession(asked, { onWarning, onProgress });
  const isRebuild = asked.motion === 'rebuild';
  const atRest = { ...asked, motion: 'none', pieces: isRebuild ? undefined : asked.pieces } as const;
  const { model } = await finish(await open(input, { ...session, options: atRest }), [], session);
  const planner = isRebuild
    ? (await import('../../rebuild/plan-rebuild.js')).planRebuild
    : (await import('../../planning/plan-assembly.js')).planWithFile;
  const { plan: result, file } = await planner(model, session);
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
