// What a release promises. A line may be added to these snapshots, but never changed or removed.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { commandReference } from '../../scripts/command-reference.js';
import { createProgram } from '../../src/cli/program.js';
import { projectFile } from '../support/shared.js';

it('the package exports these values and types', async () => {
  const values = Object.keys(await import(projectFile('dist/index.js')));
  const sources = ['src/index.ts', 'src/scene/file/api.ts', 'src/scene/dynamics/api.ts'].map((path) =>
    readFileSync(projectFile(path), 'utf8'),
  );
  const lists = sources.flatMap((source) =>
    [...source.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].map((match) => match[1]),
  );
  const names = lists
    .flatMap((list) => list.split(',').map((name) => name.trim().replace(/^type /, '')))
    .filter(Boolean);
  await expect(`${[...new Set([...values, ...names])].sort().join('\n')}\n`).toMatchFileSnapshot(
    'promised/exports.txt',
  );
});

it('--help lists these commands and options', async () => {
  const program = createProgram();
  const pages = [program, ...program.commands].map((command) =>
    command.configureHelp({ helpWidth: 120 }).helpInformation(),
  );
  await expect(pages.join('\n')).toMatchFileSnapshot('promised/help.txt');
});

it('docs/commands.md is up to date (npm run generate)', () => {
  expect(readFileSync(projectFile('docs/commands.md'), 'utf8')).toBe(commandReference());
});
