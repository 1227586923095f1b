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
};

/** Finds the order and the paths by which an input goes together. */
export async function plan(input: Input, { output, onWarning, onProgress, ...given }: PlanOptions = {}): Promise<Plan> {
  const format = output === undefined ? undefined : planFormat(output);
  const session = startSession({ ...parseOptions(INPUT_OPTIONS, given), motion: 'none' }, { onWarning, onProgress });
  const { model } = await finish(await open(input, session), [], session);
  const result = await (await import('../../planning/plan-assembly.js')).planAssembly(model, session);
  if (output !== undefined && format) {
    const { formatPlan } = await import('../../planning/plan-file.js');
    await session.host.write(output, formatPlan(result, model, format));
  }
  return result;
}

function planFormat(path: string): 'yaml' | 'json' {
  const extension = extensionOf(path);
  if (extension === '.json') return 'json';
  if (extension === '.yaml' || extension === '.yml') return 'yaml';
  throw new InputError('a plan is written as YAML or JSON', { file: path, advice: 'End the name in .yaml or .json' });
}
