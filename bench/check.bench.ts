// Checks the planned assembly of the example, and of each real file in ../shared/data/cad where that is present.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { check, load } from '../dist/index.js';
import { measure, printTable } from './measure.js';

const REAL_FILES = join('..', 'shared', 'data', 'cad');
const real = existsSync(REAL_FILES) ? readdirSync(REAL_FILES).map((name) => join(REAL_FILES, name)) : [];

const rows = [];
for (const path of [join('examples', 'gearbox.step'), ...real]) {
  const animation = await load(path, path.endsWith('.glb') ? { unit: 'mm' } : {});
  const { result, cpuSeconds } = await measure(() => check(animation));
  rows.push({
    file: basename(path),
    parts: result.parts,
    collisions: result.collisions.length,
    flexible: result.flexible.length,
    'overlaps at rest': result.restOverlaps.length,
    'deepest, mm': 1000 * (result.restOverlaps[0]?.depth ?? 0),
    'CPU s': cpuSeconds,
  });
}
printTable(rows);
