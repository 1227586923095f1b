import { Command } from 'commander';
import { INPUT_OPTIONS } from '../core/input-options.js';
import { check, type LoadOptions } from '../index.js';
import { checkText } from './check-text.js';
import { CHECK_FAILED } from './failure.js';
import { addFlags, callOptions } from './flags.js';
import { printJson, printResult } from './print.js';

export function checkCommand(): Command {
  const command = new Command('check')
    .description(
      'report parts that run into each other, and when; exit 1 if any do or the plan is incomplete, and 2 if something cannot be checked',
    )
    .argument('<input>', 'any input')
    .option('--json', 'print JSON, with every collision and overlap');
  return addFlags(command, INPUT_OPTIONS).action(async (input: string) => {
    const { json, ...options } = callOptions<LoadOptions & { json?: boolean }>(command);
    const report = await check(input, options);
    if (json) printJson(report);
    else printResult(checkText(report));
    if (!report.ok) process.exitCode = CHECK_FAILED;
  });
}
