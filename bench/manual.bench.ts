// Times manuals whose plans are in the cache: one of 100 parts, and stacks of plates of 15 and 150 steps.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { manual, plan } from '../dist/index.js';
import { makeAnimation } from '../src/core/animation.js';
import type { Model } from '../src/core/model.js';
import { box, bracketField, modelOf, part } from '../test/planning/fixtures.js';
import { measure, printTable, temporaryFolder } from './measure.js';

/** Each plate is smaller than the one below, so each takes a step. */
const stack = (count: number): Model =>
  modelOf(
    ...Array.from({ length: count }, (_, i) =>
      part(`plate ${i}`, box([i - 200, i / 2 - 150, 5 * i], [200 - i, 150 - i / 2, 5 * i + 5])),
    ),
  );

process.env.ANIMENGINE_CACHE_DIR = temporaryFolder();
const rows = [];
for (const [input, model] of [
  ['100 parts, bolted', bracketField(11)],
  ['15 plates', stack(15)],
  ['150 plates', stack(150)],
] as const) {
  const { steps } = await plan(makeAnimation(model));
  for (const format of ['html', 'pdf']) {
    const path = join(temporaryFolder(), `manual.${format}`);
    const { cpuSeconds } = await measure(() => manual(makeAnimation(model), path));
    rows.push({ input, steps: steps.length, format, 'CPU s': cpuSeconds, MB: statSync(path).size / 1e6 });
  }
}
printTable(rows);
