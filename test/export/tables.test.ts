import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeAnimation, type Signal } from '../../src/core/animation.js';
import { makeKeys } from '../../src/core/keys.js';
import { type RenderOptions, render } from '../../src/index.js';
import { scratchFolder } from '../support/run.js';

const ramp = (name: string, end: number): Signal => ({
  name,
  keys: makeKeys([
    [0, 0],
    [1, end],
  ]),
});

async function table(signals: Signal[], options: RenderOptions) {
  const path = join(scratchFolder(), 'out.csv');
  await render(makeAnimation({ name: 'm', up: 'z', parts: [] }, { end: 1, signals }), path, options);
  return readFileSync(path, 'utf8');
}

describe('CSV output', () => {
  it('has a row per frame, with every digit', async () => {
    expect(await table([ramp('a', 1 / 3), ramp('b', -2)], { fps: 2 })).toBe(
      `time,a,b\n0,0,0\n0.5,${1 / 6},-1\n1,${1 / 3},-2\n`,
    );
  });

  it('keeps the signals and the span that were asked for, in source time', async () => {
    const options = { fps: 2, speed: 0.5, from: 0.5, signal: ['b'] };
    expect(await table([ramp('a', 1), ramp('b', 4)], options)).toBe('time,b\n0.5,2\n0.75,3\n1,4\n');
  });

  it('keeps names as text in a spreadsheet', async () => {
    const text = await table([ramp('=1+1', 1), ramp('T[1,2]', 1), ramp('a"b', 1)], { at: 1 });
    expect(text).toBe(`time,'=1+1,"T[1,2]","a""b"\n1,1,1,1\n`);
  });
});

describe('--max-size', () => {
  it('warns where a file that cannot shrink is over it', async () => {
    const warningsAt = async (maxSize: number) => {
      const warnings: string[] = [];
      await table([ramp('x', 1)], { maxSize, fps: 30, onWarning: (message) => warnings.push(message) });
      return warnings;
    };
    expect(await warningsAt(100)).toEqual([expect.stringContaining('over --max-size')]);
    expect(await warningsAt(100_000)).toEqual([]);
  });
});
