import { expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import { load } from '../../src/index.js';
import { model } from './fixture.js';

const grouped = {
  ...model,
  parts: [
    { ...model.parts[0], id: 'unit', name: 'Unit', shapes: [] },
    ...model.parts.map((part) => ({ ...part, parent: 'unit' })),
  ],
};

it('several parts are assembled', async () => {
  const { steps } = await load(makeAnimation(grouped));
  expect(new Set(steps.flatMap(({ parts }) => parts)).size).toBe(model.parts.length);
});

it('a model that stays whole turns instead, and a warning says so', async () => {
  const { cameras, warnings } = await load(makeAnimation(grouped), { keep: ['unit'] });
  expect(cameras.map(({ name }) => name)).toEqual(['turntable']);
  expect(warnings).toEqual([expect.stringContaining('stays in one piece')]);
});
