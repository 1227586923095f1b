// Kinds that take more than a part's own shape: its name, or what it sits in.
import { describe, expect, it } from 'vitest';
import { capScrew, ring } from '../../scripts/cad/machine-elements.js';
import { box, cut, cylinder, fuse, hexagon, moved, oc, polar, type Solid } from '../../scripts/cad/solids.js';
import { designationsOf, featuresOf, stepOf } from './samples.js';

const designationOf = async (name: string, solid: Solid) => (await designationsOf({ [name]: solid }))[name];
const drilled = (diameter: number, bottom: number, top: number) =>
  cut(box([-20, -20, bottom], [20, 20, top]), cylinder(diameter, -99, 99));
const plainScrew = () => fuse(cylinder(5, -20, 0), cylinder(8.5, 0, 4));
const boltCircle = (diameter: number) =>
  [0, 1, 2, 3].map((i) => cylinder(3, -9, 99, polar(diameter / 2, (i * Math.PI) / 2)));

describe('a name gives a kind that the shape allows', () => {
  it.each<[string, () => Solid, string]>([
    ['M5x20', plainScrew, 'screw M5 × 20'],
    ['Thumb screw', () => fuse(cylinder(3, -3, 0), cylinder(6, 0, 5), cylinder(12, 5, 7.5)), 'screw M3 × 3'],
    ['Screw', () => cut(plainScrew(), box([3, -9, 0], [9, 9, 9])), 'screw M5 × 20'],
    [
      'M12x10',
      () => cut(fuse(cylinder(12, -10, 0), hexagon(19, 0, 7.5)), cylinder(3, -20, 20)),
      'hex head screw M12 × 10',
    ],
    ['#10-32 nut', () => cut(hexagon(9.525, 0, 3.2), cylinder(4.02, -1, 9)), 'hexagon nut #10'],
    ['SO-M3-6', () => cut(fuse(hexagon(4.8, 0, 0.6), cylinder(4.2, 0, 6)), cylinder(2.5, -1, 9)), 'clinch standoff M3'],
    ['Screw with M3 T-nut', () => cut(box([-4, -3, 0], [9, 3, 4]), cylinder(3, -1, 9)), 'nut M3'],
    ['Washer M1', () => ring(1.6, 3.2, 0.3), 'washer ⌀1.6 × 3.2 × 0.3'],
    [
      'UCFL204',
      () => cut(fuse(box([-50, -20, 0], [50, 20, 10]), cylinder(38, 0, 30)), cylinder(20, -1, 99)),
      'housed bearing ⌀20',
    ],
    ['Shaft seal', () => ring(20, 35, 7), 'seal ⌀20 × 35 × 7'],
  ])('%s', async (name, make, designation) => {
    expect(await designationOf(name, make())).toBe(designation);
  });
});

describe('a name gives no kind that the shape denies', () => {
  it.each<[string, () => Solid]>([
    ['Nut', () => cut(box([-6, -6, 0], [6, 6, 110]), moved(cylinder(4, -9, 9), [0, 0, 55], Math.PI / 2))],
    ['Ball nut', () => cut(fuse(cylinder(48, 0, 10), cylinder(28, 0, 40)), cylinder(16, -1, 99), ...boltCircle(38))],
    ['Rivet', () => fuse(box([-10, -10, 0], [10, 10, 40]), cylinder(30, -3, 0), cylinder(30, 40, 43))],
    ['Seal', () => cylinder(20, 0, 5)],
    ['Belt', () => box([0, 0, 0], [40, 20, 4])],
  ])('%s', async (name, make) => {
    expect(await designationOf(name, make())).toBeUndefined();
  });
});

it('takes a rod for a pin only if enough of it lies in holes', async () => {
  const rodIn = async (depth: number) => (await designationsOf({ A: drilled(4, 0, depth), B: cylinder(4, 0, 40) })).B;
  expect([await rodIn(20), await rodIn(4)]).toEqual(['pin ⌀4 × 40', undefined]);
});

it('takes a round head with no drive for a rivet only if it is in no thread', async () => {
  const dome = moved(new oc.BRepPrimAPI_MakeSphere(3.8).Shape(), [0, 0, -1.4]);
  const headed = fuse(cut(dome, box([-9, -9, -9], [9, 9, 0])), cylinder(4, -12, 0));
  const inHole = async (diameter: number) => (await designationsOf({ A: drilled(diameter, -10, 0), B: headed })).B;
  expect([await inHole(4.2), await inHole(3.3)]).toEqual(['rivet ⌀4 × 12', undefined]);
});

it('takes a plain head and shank for a screw if it has a nut', async () => {
  const nut = cut(hexagon(8, -18, -14), cylinder(5, -99, 0));
  expect((await designationsOf({ A: plainScrew(), B: nut })).A).toBe('screw M5 × 20');
  expect(await designationOf('A', plainScrew())).toBeUndefined();
});

it('finds several like screws that are the bodies of one part', async () => {
  const screws = fuse(capScrew(4, 12), moved(capScrew(4, 12), [20, 0, 0]), moved(capScrew(4, 12), [0, 30, 0]));
  const { parts } = await featuresOf('a.step', stepOf({ Screws: screws, B: drilled(4, -9, 0) }));
  expect(parts[0].designation).toBe('set of 3 screws M4 × 12');
});
