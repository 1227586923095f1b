import { expect, it } from 'vitest';
import { groupLikeParts } from '../../src/planning/parts/like-parts.js';
import { tidyName } from '../../src/planning/parts/tidy-name.js';
import { boltedPlates, box, modelOf, part, rod } from './fixtures.js';

it.each([
  ['motor_mount v12:1', 'Motor mount'],
  ['01_02_10-washer_M5-ISO7089', 'Washer M5-ISO7089'],
  ['Bracket.SLDPRT<2>', 'Bracket'],
  ['lid_2024-03-01T10-22-31.step', 'Lid'],
  ['SKF_61802.catproduct.1.2', 'SKF 61802'],
  ['Cover.001', 'Cover'],
  ['Bearing 608', 'Bearing 608'],
  ['iPhone dock (3)', 'iPhone dock'],
  ['91290-115', '91290-115'],
  ['SOLID', ''],
  ['NAUO61', ''],
  ['Body12', ''],
  ['=>[0:1:1:2]', ''],
])('tidies %j to %j', (raw, tidy) => {
  expect(tidyName(raw)).toBe(tidy);
});

it('describes parts whose names say nothing', () => {
  const plates = boltedPlates();
  // This nut has the standard width of 10 mm, which shows that its hole is the tap drill size of M6.
  const { shapes } = part('nut', rod(10 / Math.sqrt(3), 0, 5, 6).subtract(rod(2.5, -1, 6)));
  const model = { ...plates, parts: plates.parts.map((one) => (one.id.startsWith('nut') ? { ...one, shapes } : one)) };
  const groups = groupLikeParts({ ...model, parts: model.parts.map((one) => ({ ...one, name: 'SOLID' })) });
  expect(groups.map(({ name, parts }) => [name, parts.length])).toEqual([
    ['Plate 100 × 60 × 8', 1],
    ['Plate 50 × 44 × 6', 1],
    ['Hex head screw M6 × 23.5', 2],
    ['Washer M6 ⌀6.4 × 12 × 1.5', 4],
    ['Hexagon nut M6', 2],
  ]);
});

it('groups by shape as well as by name', () => {
  const block = (id: string, width: number) => ({ ...part(id, box([0, 0, 0], [width, 5, 5])), name: 'block' });
  expect(groupLikeParts(modelOf(block('a', 10), block('b', 12), block('c', 10)))).toEqual([
    { name: 'Block (A)', parts: ['a', 'c'] },
    { name: 'Block (B)', parts: ['b'] },
  ]);
});
