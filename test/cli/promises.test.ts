// What a release promises. A line may be added to these snapshots, but never changed or removed.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { apiReport } from '../../scripts/api-report.js';
import { commandReference } from '../../scripts/command-reference.js';
import { createProgram } from '../../src/cli/program.js';
import { projectFile } from '../support/shared.js';

it('the package has these exports, with these types', async () => {
  const lines = apiReport(projectFile('src/index.ts'));
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('promised/api.txt');
  const values = Object.keys(await import(projectFile('dist/index.js')));
  expect(values.filter((name) => !lines.some((line) => line.match(/^export (\w+)/)?.[1] === name))).toEqual([]);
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
