// What a file's format adds to the features: fitted surfaces for IGES, and materials for STEP.
import { describe, expect, it } from 'vitest';
import { type IgesEntity, igesBox, igesText } from '../formats/models/samples.js';
import { StepWriter } from '../formats/step/writer.js';
import { featuresOf } from './samples.js';

/** Loose surfaces of revolution about z, one for each side of a profile of radii and heights. */
function turned(profile: readonly (readonly [number, number])[], first = 0): IgesEntity[] {
  const pointer = (entity: number) => 2 * (first + entity) + 1;
  const sides = profile.slice(1).flatMap(([radius, z], i): IgesEntity[] => [
    { type: 110, parameters: [profile[i][0], 0, profile[i][1], radius, 0, z], isDependent: true },
    { type: 120, parameters: [pointer(0), pointer(2 * i + 1), 0, 2 * Math.PI] },
  ]);
  return [{ type: 110, parameters: [0, 0, 0, 0, 0, 1], isDependent: true }, ...sides];
}

describe('IGES', () => {
  it('gives a washer on a rod its kind, and both their axes and their mate', async () => {
    const washer = turned([
      [3.2, 0],
      [6, 0],
      [6, 1.6],
      [3.2, 1.6],
      [3.2, 0],
    ]);
    const rod = turned(
      [
        [0, -1],
        [3, -1],
        [3, 11],
        [0, 11],
      ],
      washer.length,
    );
    const { parts, mates = [] } = await featuresOf('a.igs', igesText([...washer, ...rod]));
    expect(parts.map(({ designation }) => designation)).toEqual(['washer M6 ⌀6.4 × 12 × 1.6', undefined]);
    expect(parts[1].axes?.map(({ radius, hole }) => [Number((1000 * radius).toFixed(3)), hole])).toEqual([[3, false]]);
    expect(mates.map(({ type }) => type)).toEqual(['cylinder']);
    expect(1000 * mates[0].gap).toBeCloseTo(0.2, 3);
    expect((1e9 * (parts[1].volume ?? 0)) / (Math.PI * 9 * 12)).toBeCloseTo(1, 3);
  });

  it('finds that two boxes of spline patches are copies', async () => {
    const { parts } = await featuresOf('a.igs', igesText([...igesBox(), ...igesBox(5)]));
    expect(parts.map(({ item, volume = 0 }) => [item, Number((1e9 * volume).toFixed(3))])).toEqual([
      [1, 6],
      [1, 6],
    ]);
  });
});

describe('the mass of a block of 6 cm³', () => {
  it.each([
    ['S235JR', 47.1],
    ['1.4301', 47.7],
    ['Aluminium 6061-T6', 16.2],
    ['Aluminium bronze', 52.8],
    ['PLA', 7.44],
    ['Nylon, 30% glass', undefined],
    ['Oak', undefined],
  ])('in %j is %j g', async (material, grams) => {
    const step = new StepWriter();
    const { definition } = step.product('Block', [step.box([0, 0, 0], [10, 20, 30])]);
    const property = step.add(`PROPERTY_DEFINITION('material property','material name',${definition})`);
    const item = step.add(`DESCRIPTIVE_REPRESENTATION_ITEM('${material}','')`);
    const representation = step.add(`REPRESENTATION('material name',(${item}),${step.context()})`);
    step.add(`PROPERTY_DEFINITION_REPRESENTATION(${property},${representation})`);
    const [{ mass }] = (await featuresOf('a.step', step.text)).parts;
    expect(mass && Number((1000 * mass).toFixed(3))).toBe(grams);
  });
});
