import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEGREE } from '../../../src/core/numbers.js';
import { inspect, load, manual } from '../../../src/index.js';
import { boxCorners, MODEL_3MF, textStl, threeMf } from '../../formats/models/samples.js';
import { scratchFolder } from '../../support/run.js';
import { compile, refusal } from '../../support/scenes.js';

/** `slug.stl` is 1 by 2 by 3 units. */
const sceneWith = (yaml: string, more = {}) =>
  join(scratchFolder({ 'slug.stl': textStl(), 'scene.yaml': `version: 1\n${yaml}`, ...more }), 'scene.yaml');
const sidesOf = async (...args: Parameters<typeof inspect>) =>
  (await inspect(...args)).parts.flatMap(({ shapes }) => shapes.map(({ size }) => Number(size[0].toPrecision(4))));

describe('a guessed unit', () => {
  it('is in no size of a manual, and a given one is', async () => {
    const folder = scratchFolder({ 'parts/a.stl': textStl(boxCorners(7)), 'parts/b.stl': textStl(boxCorners(3, 40)) });
    const text = async (name: string, unit?: 'cm') => {
      await manual(join(folder, 'parts'), join(folder, name), { unit });
      return readFileSync(join(folder, name), 'utf8');
    };
    expect(await text('guessed.md')).not.toMatch(/× [\d.]+ m/);
    expect(await text('given.md', 'cm')).toContain('210 × 140 × 70 mm');
  });

  it('stays a guess when the file is placed, held still and broken, and is a gap among true lengths', async () => {
    const path = sceneWith('parts: { a: { file: slug.stl, angle: time }, b: { shape: { type: box, size: 1 mm } } }');
    const guessed = async (options = {}) =>
      (await load(path, options)).model.parts.filter((part) => part.sizeIsGuessed).map(({ id }) => id);
    expect(await guessed({ motion: 'none' })).toEqual(['a/slug']);
    expect(await guessed({ motion: 'none', pieces: 2, hide: 'b' })).toEqual(['piece-1', 'piece-2']);
    expect((await load(path)).gaps).toMatchObject([{ kind: 'motion', parts: ['a/slug'] }]);
    expect((await load(path, { unit: 'mm' })).gaps).toEqual([]);
    expect((await load(sceneWith('parts: { a: { file: slug.stl, angle: time } }'))).gaps).toEqual([]);
  });

  it('gives a picture of a simulation, but no force', async () => {
    const linkWith = (keys: string) =>
      sceneWith(`duration: 5 ms\ndynamics: { links: { s: { file: slug.stl, density: 2000, joint: slide${keys} } } }`);
    const weight = async (keys: string, options = {}) =>
      (await inspect(linkWith(keys), { signal: 's.reaction.z', ...options })).signals['s.reaction.z'];
    expect((await load(linkWith(''))).end).toBe(0.005);
    await expect(weight('')).rejects.toThrow(/unit of slug.stl is not known.*\n.*"unit: mm"/);
    expect(await weight('', { unit: 'cm' })).toBeCloseTo(6e-6 * 2000 * 9.81, 3);
    expect(await weight(', unit: ft', { unit: 'cm' })).toBeCloseTo(6 * 0.3048 ** 3 * 2000 * 9.81, -1);
  });
});

describe("--unit, for a scene's files", () => {
  it('reaches nested scenes, and yields to a key and to a unit that a file states', async () => {
    const path = sceneWith(
      'parts: { a: { file: inner.yaml }, b: { file: slug.stl, unit: in }, c: { file: stated.3mf } }',
      { 'inner.yaml': 'version: 1\nparts: { a: { file: slug.stl } }', 'stated.3mf': threeMf(MODEL_3MF) },
    );
    const [stated] = await sidesOf(join(path, '../stated.3mf'));
    expect(await sidesOf(path, { unit: 'ft' })).toEqual([0.3048, 0.0254, stated]);
  });
});

describe('a setting with no unit', () => {
  const scene = (own: string) => `parameters: { r: 4 mm, p: ${own} }\nvariables: { v: "norm(p)" }`;

  it.each([
    ['50 mm', '75', 0.075],
    ['50 mm', '0.075', 0.075],
    ['50 mm', '0', 0],
    ['2 in', '3', 0.0762],
    ['3 * r', '15', 0.015],
    ['[0, 40 mm, 0]', '[30, 40, 0]', 0.05],
    ['20 deg', '135', 135 * DEGREE],
    ['0 deg', '45', 45 * DEGREE],
    ['20 deg', '1.2', 1.2],
    ['2 m', '700', 700],
    ['50 mm', '700 m', 700],
  ])('for %s reads %s by what fits', async (own, setting, expected) => {
    expect((await compile(scene(own), { set: { p: setting } })).signal('v', 0)).toBeCloseTo(expected, 12);
  });

  it.each([
    ['0 mm', '5', '--set "p=5 mm" or --set "p=5 m"'],
    ['20 deg', '3', '--set "p=3 deg" or --set "p=3 rad"'],
    ['600 rpm', '200', '--set "p=200 rpm" or --set "p=200 rad/s"'],
  ])('for %s refuses %s, which fits twice', async (own, setting, advice) => {
    expect(await refusal(scene(own), { set: { p: setting } })).toContain(advice);
  });
});

describe('an angle with no unit', () => {
  it.each([
    ['{ p: { angle: 40 } }', 40 * DEGREE],
    ['{ p: { rotation: [0, 0, -22.5] } }', -22.5 * DEGREE],
    ['{ p: { angle: { law: ease, to: 120, duration: 1 s } } }', 120 * DEGREE],
    ['{ p: { angle: 2 } }', 2],
    ['{ p: { angle: 2.5 * pi } }', Math.PI / 2],
    ['{ p: { angle: 7 rad } }', 7 - 2 * Math.PI],
  ])('in %s is read by what fits', async (parts, expected) => {
    const { matrix } = (await compile(`parts: ${parts}`)).part('p', 1);
    expect(Math.atan2(matrix[1], matrix[0])).toBeCloseTo(expected, 6);
  });

  it.each([
    ['parts: { p: { angle: { law: linear, to: 20 } } }', 20],
    ['parts: { p: { rotation: [5, 0, 90] } }', 5],
    ['parameters: { a: 60 }\nparts: { p: { angle: a } }', 60],
  ])('in %s is refused', async (yaml, number) => {
    expect(await refusal(yaml)).toContain(`Write ${number} deg or ${number} rad.`);
  });
});
