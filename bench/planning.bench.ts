// Times planning, with no cache, for each CAD file and for generated assemblies of 100 and 1,000 parts.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { load, plan } from '../dist/index.js';
import { makeAnimation } from '../src/core/animation.js';
import type { Model } from '../src/core/model.js';
import { bracketField } from '../test/planning/fixtures.js';
import { noSharedData, projectFile, sharedFile } from '../test/support/shared.js';
import { measure, peakMegabytes, printTable } from './measure.js';

async function row(input: string, model: Model) {
  const { result, cpuSeconds, wallSeconds } = await measure(() => plan(makeAnimation(model), { cache: false }));
  return {
    input,
    parts: model.parts.filter(({ shapes }) => shapes.length > 0).length,
    steps: result.steps.length,
    forced: result.forced.length,
    unresolved: result.unresolved.length,
    flexible: result.flexible.length,
    'CPU s': cpuSeconds,
    'wall s': wallSeconds,
  };
}

const rows = [await row('generated', bracketField(11)), await row('generated', bracketField(111))];
const peak = peakMegabytes();
const shared = noSharedData ? [] : readdirSync(sharedFile('cad')).map((name) => sharedFile(`cad/${name}`));
for (const path of process.argv[2] === 'generated' ? [] : [projectFile('examples/gearbox.step'), ...shared]) {
  const { model } = await load(path, { motion: 'none', unit: path.endsWith('.glb') ? 'mm' : undefined });
  rows.push(await row(basename(path), model));
}
printTable(rows);
console.log(
  `\nTen times the parts take ${(rows[1]['CPU s'] / rows[0]['CPU s']).toFixed(1)} times the CPU, in ${peak} MB.`,
);
