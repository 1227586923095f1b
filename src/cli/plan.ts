import { Command } from 'commander';
import { INPUT_OPTIONS } from '../core/input-options.js';
import { type PlanOptions, plan } from '../index.js';
import { addFlags, givenFlags } from './flags.js';
import { printResult, TERMINAL } from './terminal.js';

export function planCommand(): Command {
  const command = new Command('plan')
    .description('find the assembly order, and write it as an editable file')
    .argument('<input>', 'an assembly')
    .option('-o, --output <FILE>', 'a .yaml or .json file; without one the steps are listed')
    .option('--frozen', 'exit 1 if the model has changed since the --plan file was written');
  return addFlags(command, INPUT_OPTIONS).action(async (input: string) => {
    const options = givenFlags<PlanOptions>(command);
    const { steps, unresolved, changes } = await plan(input, { ...options, ...TERMINAL });
    const outcome = `${steps.length} step${steps.length === 1 ? '' : 's'}, ${unresolved.length > 0 ? 'incomplete' : 'complete'}`;
    if (options.frozen && changes) {
      printResult([`${options.plan} is out of date`, ...changes].join('\n  '));
      process.exitCode = 1;
    } else if (options.output) printResult(`${options.output}: ${outcome}`);
    else
      printResult(
        [
          ...steps.map((step, i) => `${i + 1}. ${step.within === undefined ? '' : `[${step.within}] `}${step.title}`),
          outcome,
        ].join('\n'),
      );
  });
}
