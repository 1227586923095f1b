#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { InputError } from '../index.js';
import { inPackage } from '../node/package-root.js';
import { codeOf } from '../node/system-errors.js';
import { checkCommand } from './check.js';
import { initCommand } from './init.js';
import { inspectCommand } from './inspect.js';
import { manualCommand } from './manual.js';
import { planCommand } from './plan.js';
import { renderCommand } from './render.js';
import { clearProgress, printProblem } from './terminal.js';
import { viewCommand } from './view.js';

const COMMANDS = [renderCommand, viewCommand, inspectCommand, planCommand, checkCommand, manualCommand, initCommand];
const BAD_INPUT = 2;
const OUR_FAULT = 3;

function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8')) as Record<
    string,
    string
  >;
  const program = new Command('animengine').description(description).version(version).exitOverride();
  for (const create of COMMANDS) program.addCommand(create().exitOverride());
  return program;
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof InputError) {
    printProblem('error', error.message);
    return BAD_INPUT;
  }
  printProblem(
    'error',
    `this is a fault in animengine, not in your input.\n${error instanceof Error ? error.stack : error}`,
  );
  return OUR_FAULT;
}

// Leaving through exit() runs the handlers that remove unfinished files.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
// A reader that has seen enough, such as `head`, is no reason to stop or to complain.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') throw error;
  });
}
process.on('exit', clearProgress);

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
