import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { inPackage } from '../node/package-root.js';
import { checkCommand } from './check.js';
import { initCommand } from './init.js';
import { inspectCommand } from './inspect.js';
import { manualCommand } from './manual.js';
import { planCommand } from './plan.js';
import { renderCommand } from './render.js';
import { viewCommand } from './view.js';

const COMMANDS = [renderCommand, viewCommand, inspectCommand, planCommand, checkCommand, manualCommand, initCommand];

/** The command line. It throws where it would exit, and leaves that to its caller. */
export function createProgram(): Command {
  const { version, description } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8')) as Record<
    string,
    string
  >;
  const program = new Command('animengine').description(description).version(version).exitOverride();
  for (const create of COMMANDS) program.addCommand(create().exitOverride());
  return program;
}
