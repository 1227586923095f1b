import { Command } from 'commander';
import { counted } from '../core/numbers.js';
import { type Plan, type PlanOptions, plan } from '../index.js';
import { PLAN_OPTIONS } from '../node/jobs/plan.js';
import { CHECK_FAILED } from './failure.js';
import { addFlags, callOptions } from './flags.js';
import { printResult, printSummaries } from './print.js';

export function planCommand(): Command {
  const command = new Command('plan')
    .description('find the assembly order, and write it as an editable file')
    .argument('<input>', 'an assembly');
  return addFlags(command, PLAN_OPTIONS).action(async (input: string) => {
    const options = callOptions<PlanOptions>(command);
    const found = await plan(input, options);
    const { steps, changes } = found;
    const outcome = `${counted(steps.length, 'step')}, ${verdictOn(found)}`;
    if (options.frozen && changes) {
      printResult([`${options.plan ?? 'the plan'} is out of date`, ...changes].join('\n  '));
      process.exitCode = CHECK_FAILED;
    } else if (options.output) {
      printSummaries(command, [{ path: options.output, summary: outcome }]);
    } else {
      printResult([...steps.map(stepLine), outcome].join('\n'));
    }
  });
}

function verdictOn({ forced, unresolved, loose }: Plan): string {
  const open = forced.filter(({ accepted }) => !accepted).length;
  const faults = [open > 0 && `${open} forced`, unresolved.length > 0 && `${unresolved.length} unresolved`].filter(
    Boolean,
  );
  if (faults.length > 0) return `incomplete: ${faults.join(', ')}`;
  return loose
    ? 'a loose layout and no assembly'
    : forced.length > 0
      ? `complete with ${forced.length} forced and accepted`
      : 'complete';
}

function stepLine({ within, title, tools, hint, note }: Plan['steps'][number], i: number): string {
  const remarks = [hint, note].filter((text) => text !== undefined).map((text) => `\n     ${text}`);
  return `${i + 1}. ${within === undefined ? '' : `[${within}] `}${title}${tools ? ` (${tools.join(', ')})` : ''}${remarks.join('')}`;
}
