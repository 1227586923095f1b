import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { check } from '../../src/node/jobs/check.js';
import { load } from '../../src/node/jobs/load.js';
import { render } from '../../src/node/jobs/render.js';
import { matFile, sceneXml, shapeXml } from '../support/modelica.js';
import { scratchFolder } from '../support/run.js';

const SLED = shapeXml('sled.shape', 'box', { r: ['x', 0, 0] });
const resultOf = (content: string | Uint8Array, visuals = [SLED]) => {
  const name = typeof content === 'string' ? 'M_res.csv' : 'M_res.mat';
  return join(scratchFolder({ [name]: content, 'M_visual.xml': sceneXml(...visuals) }), name);
};
const csvFile = (times: readonly number[], { x }: { x: readonly number[] }) =>
  `time,x\n${times.map((time, i) => `${time},${x[i]}\n`).join('')}`;

describe.each([
  ['MAT', matFile],
  ['CSV', csvFile],
])('a result in %s', (_, write) => {
  const tableOf = async (times: number[], x: number[]) => {
    const table = join(scratchFolder(), 'x.csv');
    await render(resultOf(write(times, { x })), table, { signal: ['x'] });
    return readFileSync(table, 'utf8').trim().split('\n').slice(1);
  };

  it('is written with its own samples, on both sides of an event', async () => {
    const rows = await tableOf([0, 0.701, 0.702, 0.702, 0.703, 2], [0, 0, 900, -4, 0, 0]);
    expect(rows).toEqual(['0,0', '0.701,0', '0.702,900', '0.702,-4', '0.703,0', '2,0']);
  });

  it('goes on after a step back in time by rounding', async () => {
    expect(await tableOf([0, 3, 3 - 4e-12, 5], [1, 2, 3, 4])).toEqual(['0,1', '3,2', '3,3', '5,4']);
  });

  it('is refused where it holds two runs', async () => {
    const twoRuns = resultOf(write([0, 1, 0, 1], { x: [0, 1, 2, 3] }));
    await expect(load(twoRuns)).rejects.toThrow(/sample 3: time is out of order: 0 follows 1/);
  });

  it('gives no verdict once it is cut short', async () => {
    const path = resultOf(write([0, 1, 2], { x: [0, 1, 2.5] }).slice(0, -5));
    expect((await load(path)).end).toBe(1);
    await expect(check(path)).rejects.toThrow(/interrupted/);
  });

  it('gives no verdict once it diverges', async () => {
    await expect(check(resultOf(write([0, 1], { x: [0, Number.NaN] })))).rejects.toThrow(/x has no sound value at 1 s/);
  });
});

describe('stand-ins for shapes', () => {
  const RESULT = matFile([0, 1], { x: [0, 1] });

  it.each(['buffer.stl', 'buffer.hsf', 'blob'])('give no verdict, unless hidden: %s', async (type) => {
    const path = resultOf(RESULT, [SLED, shapeXml('buffer.shape', type, { r: [9, 0, 0] })]);
    await expect(check(path)).rejects.toThrow(/placeholder box/);
    expect((await check(path, { hide: ['buffer'] })).ok).toBe(true);
  });

  it('give no verdict where the scene file has an unknown element', async () => {
    await expect(check(resultOf(RESULT, [SLED, '<solid/>']))).rejects.toThrow(/<solid> is not known/);
  });

  it("do not matter in the world's scenery", async () => {
    expect((await check(resultOf(RESULT, [SLED, shapeXml('world.logo', 'logo.stl')]))).ok).toBe(true);
  });
});
