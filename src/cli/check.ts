import { Command } from 'commander';
import { INPUT_OPTIONS } from '../core/input-options.js';
import { check, type LoadOptions } from '../index.js';
import { checkText } from './check-text.js';
import { addFlags, givenFlags } from './flags.js';
import { printJson, printResult, TERMINAL } from './terminal.js';

const COLLISIONS_FOUND = 1;

export function checkCommand(): Command {
  const command = new Command('check')
    .description(
      'report parts that run into each other, and when; exit 1 if any do, and 2 if something cannot be checked',
    )
    .argument('<input>', 'any input')
    .option('--json', 'print JSON, with every collision and overlap');
  return addFlags(command, INPUT_OPTIONS).action(async (input: string) => {
    const { json, ...options } = givenFlags<LoadOptions & { json?: boolean }>(command);
    const report = await check(input, { ...options, ...TERMINAL });
    if (json) printJson(report);
    else printResult(checkText(report));
    if (!report.ok) process.exitCode = COLLISIONS_FOUND;
  });
}
