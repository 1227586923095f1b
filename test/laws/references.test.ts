import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type RenderOptions, render } from '../../src/index.js';
import { scratchFolder } from '../support/run.js';
import { largestGap } from '../support/scenes.js';
import { noSharedData, projectFile, sharedFile } from '../support/shared.js';

const reference = (name: string) => JSON.parse(readFileSync(sharedFile(`reference/${name}.json`), 'utf8'));

/** The rows of an example's CSV. */
async function rowsOf(example: string, options: RenderOptions) {
  const path = join(scratchFolder(), 'out.csv');
  await render(projectFile(`examples/laws/${example}.yaml`), path, options);
  const lines = readFileSync(path, 'utf8').trim().split('\n').slice(1);
  return lines.map((line) => line.split(',').map(Number));
}

describe.skipIf(noSharedData)('the examples against outside references', () => {
  it.each([0, 1, 2, 3])('pilot ejection, case %d', async (index) => {
    const { VA, rho, S, t, XYVtheta } = reference('pilot-ejection').cases[index];
    const fps = [20, 60, 100, 140][index];
    const rows = await rowsOf('pilot-ejection', { set: { VA, rho, S }, fps, signal: ['x', 'y'] });
    expect(rows).toHaveLength(2 * fps + 1);
    for (const [i, time] of t.entries()) {
      expect(largestGap(rows[Math.round(time * fps)], [time, ...XYVtheta[i].slice(0, 2)])).toBeLessThan(1e-7);
    }
  });

  it('sphere collisions', async () => {
    const signal = ['heavy', 'light'].flatMap((name) => [`impact.${name}.position.*`, `impact.${name}.velocity.*`]);
    for (const { radiusSum, restitution, v1, v2, p1At10, p2At10 } of reference('collision').spheres) {
      const set = { R1: radiusSum / 2, R2: radiusSum / 2, e: restitution };
      const [row] = await rowsOf('collision', { set, until: 10, at: 10, signal });
      expect(largestGap(row, [10, ...p1At10, ...v1, ...p2At10, ...v2])).toBeLessThan(1e-9);
    }
  });

  it.each([7, 30, 300])('Hénon iterates at %d a second', async (rate) => {
    const rows = await rowsOf('henon', { set: { rate }, fps: rate, until: 25 / rate, signal: ['map.x', 'map.y'] });
    expect(
      largestGap(
        rows.flatMap((row) => row.slice(1)),
        reference('henon').exact.slice(0, 26).flat(),
      ),
    ).toBeLessThan(1e-9);
  });
});
