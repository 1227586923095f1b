import { describe, expect, it } from 'vitest';
import type { Part } from '../../src/core/model.js';
import { parseMass } from '../../src/planning/file/parse-mass.js';
import { parsePlan } from '../../src/planning/file/parse-plan.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { boltedPlates, box, modelOf, part } from './fixtures.js';
import { capScrew } from './known-answers.js';

const CUBE = box([0, 0, 0], [10, 10, 10]);
/** Three arms of different lengths have no plane of symmetry. */
const HANDED = box([0, 0, 0], [14, 3, 3])
  .add(box([0, 0, 0], [3, 9, 3]))
  .add(box([0, 0, 0], [3, 3, 6]));

/** The lines of the list for some parts that stand in a row on a bed. */
function itemsOf(parts: Partial<Part>[], { shapes = [CUBE], text = '' } = {}) {
  const row = parts.map((own, i) => ({ ...part(`p${i}`, shapes[i] ?? shapes[0], [40 * i, 0, 0]), ...own }));
  const model = modelOf(part('bed', box([-30, -30, -5], [40 * parts.length, 30, 0])), ...row);
  const planFile = text ? parsePlan(text, 'plan.yaml') : undefined;
  return findPlan({ model, planFile }).plan.items.filter(({ name }) => name !== 'Bed');
}
const linesOf = (items) => items.map(({ name, quantity }) => `${quantity} ${name}`).sort();
const named = (...names: string[]) => names.map((name) => ({ name }));

describe('the parts list', () => {
  it.each([
    [['Peg', 'Peg001', 'Peg002'], ['3 Peg']],
    [['Peg:1', 'Peg:2'], ['2 Peg']],
    [['Peg 1', 'Peg 2', 'Peg 4'], ['3 Peg']],
    [
      ['Plate 304', 'Plate 316'],
      ['1 Plate 304', '1 Plate 316'],
    ],
    [
      ['4711.001', '4711.002'],
      ['1 4711.001', '1 4711.002'],
    ],
    [
      ['Shim 0.1', 'Shim 0.2'],
      ['1 Shim 0.1', '1 Shim 0.2'],
    ],
    [
      ['-12 V board', '12 V board'],
      ['1 -12 V board', '1 12 V board'],
    ],
  ])('lists congruent parts named %j as %j', (names, lines) => {
    expect(linesOf(itemsOf(named(...names)))).toEqual(lines);
  });

  it('keeps a left and a right hand of one name apart', () => {
    const shapes = [HANDED, HANDED.mirror([1, 0, 0]), HANDED.rotate([0, 0, 90])];
    expect(linesOf(itemsOf(named('Arm', 'Arm', 'Arm'), { shapes }))).toEqual(['1 Arm (B)', '2 Arm (A)']);
  });

  it.each([
    [['Screw 11', 'Screw 21', 'Screw 31'], [3]],
    [
      ['Screw 8', 'Screw 12'],
      [1, 1],
    ],
    [
      ['Screw 304', 'Screw 316', 'Screw 321'],
      [1, 1, 1],
    ],
  ])('counts screws named %j as %j', (names, counts) => {
    expect(itemsOf(named(...names), { shapes: [capScrew(12)] }).map(({ quantity }) => quantity)).toEqual(counts);
  });

  it('gives a nut no thread size that its screw does not have', () => {
    const nuts = findPlan({ model: boltedPlates() }).plan.items.filter(({ kind }) => kind === 'nut');
    expect(nuts).toMatchObject([{ name: 'Nut', quantity: 2 }]);
  });

  it.each([
    [{ material: 'Brass' }, { material: 'Steel' }],
    [{ partNumber: 'A-17' }, { partNumber: 'A-18' }],
  ])('keeps parts with %j and %j apart', (a, b) => {
    const items = itemsOf([a, b, a].map((product) => ({ name: 'Cube', product })));
    expect(items).toMatchObject([
      { ...a, quantity: 2 },
      { ...b, quantity: 1 },
    ]);
  });

  it('gives a size, and a mass only where the material is known', () => {
    const [known, unknown] = itemsOf([{ name: 'Cube', product: { material: 'Aluminium 6061' } }, { name: 'Die' }]).sort(
      (a, b) => a.name.localeCompare(b.name),
    );
    expect(known.size).toBe('10 × 10 × 10 mm');
    expect(known.mass).toBeCloseTo(0.0027, 4);
    expect(unknown.mass).toBeUndefined();
  });

  it('takes any detail from the plan file', () => {
    const text = 'items: { p0: { group: Bought, partNumber: 007, description: Stop, size: L, mass: "1,5 kg" } }';
    const [item] = itemsOf(named('Cube'), { text });
    expect(item).toMatchObject({ group: 'bought', partNumber: '007', description: 'Stop', size: 'L', mass: 1.5 });
  });

  it('lists standard parts last, by their measured designation', () => {
    expect(itemsOf(named('Screw 4711', 'Stop'), { shapes: [capScrew(12), CUBE] })).toMatchObject([
      { name: 'Stop', group: 'made' },
      { name: 'Socket head screw M6 × 12', modelName: 'Screw 4711', group: 'standard' },
    ]);
  });
});

describe('the details in a plan file', () => {
  it.each([
    ['120 g', 0.12],
    ['1.5KG', 1.5],
    ['0,25 kg', 0.25],
    ['1,500 kg', undefined],
    ['12', undefined],
    ['12 mm', undefined],
  ])('read the mass %s as %s kg', (text, mass) => {
    expect(parseMass(text)).toBe(mass);
  });

  it.each([
    ['items:\n  bed:\n    materal: Oak', /plan\.yaml, line 3.*there is no key "materal".*"material"/s],
    ['items:\n  bed:\n    mass: 12', /plan\.yaml, line 3.*"mass": must be a mass with its unit/s],
    ['steps:\n  - parts: [bed]\n    view: sideways', /plan\.yaml, line 3.*"view": must be AZIMUTH:ELEVATION/s],
    ['steps:\n  - prats: [bed]', /plan\.yaml, line 2.*there is no key "prats".*"parts"/s],
  ])('refuse %j with its line and its cause', (text, message) => {
    expect(() => parsePlan(text, 'plan.yaml')).toThrow(message);
  });
});
