import { expect, it } from 'vitest';
import { inspectionText } from '../../src/cli/inspection-text.js';
import { inspect } from '../../src/index.js';
import { blocksObj, STACK } from '../support/blocks.js';
import { animengine, scratchFolder } from '../support/run.js';

it('prints sizes only where the unit is known', async () => {
  const cwd = scratchFolder({ 'a.obj': blocksObj(STACK) });
  expect((await animengine(['inspect', 'a.obj', '--unit', 'mm'], { cwd })).stdout).toContain('mesh 80 × 60 × 10 mm');
  const { stdout } = await animengine(['inspect', 'a.obj'], { cwd });
  expect(stdout).toContain('Size: unknown');
  expect(stdout).not.toContain('×');
});

it('prints a chain of 20,000 parts in order, in short lines', async () => {
  const inspection = await inspect({ version: 1, parts: { p: { shape: { type: 'box', size: 1 } } } });
  const parts = Array.from({ length: 20_000 }, (_, i) => ({
    ...inspection.parts[0],
    id: `link${i}`,
    parent: i > 0 ? `link${i - 1}` : null,
  }));
  const lines = inspectionText({ ...inspection, parts }).split('\n');
  expect(lines.at(-1)).toMatch(/^ {80}\[level 19999\] link19999/);
});
