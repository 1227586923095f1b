#!/usr/bin/env node
import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { InputError } from '../index.js';
import { codeOf } from '../node/system-errors.js';
import { createProgram } from './program.js';
import { clearProgress, printProblem } from './terminal.js';

const BAD_INPUT = 2;
const OUR_FAULT = 3;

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
