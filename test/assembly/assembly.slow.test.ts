import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { capScrew, ring, spurGear } from '../../scripts/cad/machine-elements.js';
import { box, cut, cylinder, fuse, hexagon, moved, oc, polar, revolve } from '../../scripts/cad/solids.js';
import { namedKind } from '../../src/assembly/kinds/names.js';
import { seededRandom } from '../../src/core/random.js';
import { cross, length, subtract } from '../../src/core/vectors.js';
import { inspect, load } from '../../src/index.js';
import { groupLikeParts } from '../../src/planning/parts/like-parts.js';
import { animengine, scratchFolder } from '../support/run.js';
import { noSharedData, projectFile, sharedFile } from '../support/shared.js';
import { anywhere, featuresOf, mirrored, stepOf } from './samples.js';

const inMillimetres = (values: readonly number[] = []) => values.map((value) => Number((1000 * value).toFixed(3)) + 0);
const plate = (bottom: number, top: number) => box([-20, -20, bottom], [20, 20, top]);
const hand = () => fuse(box([0, 0, 0], [30, 5, 5]), box([0, 0, 0], [5, 20, 5]), box([25, 0, 0], [30, 5, 12]));

describe('copies', () => {
  it('are congruent parts, whatever their names, and a mirror image is none', async () => {
    const random = seededRandom(1);
    const solids = { A: hand(), B: anywhere(hand(), random), C: anywhere(mirrored(hand()), random) };
    const { parts } = await featuresOf('a.step', stepOf(solids));
    expect(parts.map(({ item }) => item)).toEqual([1, 1, 2]);
  });

  it('tell a hole of 5 mm from one of 5.1 mm', async () => {
    const drilled = (diameter: number) => cut(plate(0, 5), cylinder(diameter, -1, 6, [8, 3]));
    const { parts } = await featuresOf('a.step', stepOf({ A: drilled(5), B: drilled(5.1), C: drilled(5) }));
    expect(parts.map(({ item }) => item)).toEqual([1, 2, 1]);
  });

  it('decide the lines of a parts list, which keeps left and right hands apart', async () => {
    const solids = { 'Jaw 1': hand(), 'Jaw 2': mirrored(hand()), 'Jaw 3': anywhere(hand(), seededRandom(2)) };
    const { model } = await load(join(scratchFolder({ 'a.step': stepOf(solids) }), 'a.step'), { motion: 'none' });
    expect(groupLikeParts(model).map(({ parts }) => parts.length)).toEqual([2, 1]);
  });
});

describe('a cube that overhangs a plate', () => {
  const matesAt = async (gap: number) =>
    (await featuresOf('a.step', stepOf({ A: plate(-5, 0), B: box([14, 0, gap], [24, 10, 10 + gap]) }))).mates ?? [];

  it.each([0, 0.2, -0.1])('has the whole polygon of contact, and the true gap of %f mm', async (gap) => {
    const [mate, ...others] = await matesAt(gap);
    expect([mate.type, others]).toEqual(['plane', []]);
    expect(inMillimetres([mate.gap, 1000 * (mate.area ?? 0), mate.point[0], mate.point[1]])).toEqual([gap, 60, 17, 5]);
    const corners = mate.region.map((corner) => inMillimetres(corner.slice(0, 2)).join());
    expect(corners.sort()).toEqual(['14,0', '14,10', '20,0', '20,10']);
  });

  it('has no mate where it floats above it', async () => {
    expect(await matesAt(3)).toEqual([]);
  });
});

it('gives no plane mate to faces that are level but share no area', async () => {
  const { mates = [] } = await featuresOf('a.step', stepOf({ A: ring(30, 40, 5), B: cylinder(10, 5, 9) }));
  expect(mates).toEqual([]);
});

it('gives the depth of a corner that is sunk in another part', async () => {
  const spike = revolve([
    [0, -3],
    [6, 9],
    [0, 9],
  ]);
  const { mates = [] } = await featuresOf('a.step', stepOf({ A: plate(-10, 0), B: spike }));
  expect(mates.map(({ type, gap }) => [type, ...inMillimetres([gap])])).toEqual([['contact', -3]]);
});

it('gives a shaft in a hole its radius, length, gap and freedoms', async () => {
  const { mates = [] } = await featuresOf('a.step', stepOf({ A: ring(10.2, 50, 15), B: cylinder(10, -90, 90) }));
  expect(mates.map(({ type, parts }) => [type, parts])).toEqual([['cylinder', ['A', 'B']]]);
  const [{ radius = 0, length = 0, gap, slides, turns }] = mates;
  expect(inMillimetres([radius, length, gap])).toEqual([5.1, 15, 0.1]);
  expect([slides, turns].map((axes) => axes.map((axis) => Math.abs(axis[2])))).toEqual([[1], [1]]);
});

it('finds gears in mesh only at their centre distance', async () => {
  const pairAt = async (apart: number) => {
    const solids = { A: spurGear(2, 15, 8), B: moved(spurGear(2, 25, 8), [apart, 0, 0]) };
    const { mates = [] } = await featuresOf('a.step', stepOf(solids));
    return mates.filter(({ type }) => type === 'teeth').map(({ teeth }) => teeth);
  };
  expect([await pairAt(40), await pairAt(46)]).toEqual([[[15, 25]], []]);
});

it('finds what a bolt clamps, its washer, its nut and its tool', async () => {
  const drilled = (bottom: number, top: number) => cut(plate(bottom, top), cylinder(6.6, -50, 50));
  const solids = {
    A: capScrew(6, 25),
    B: moved(ring(6.4, 12, 1.6), [0, 0, -1.6]),
    C: drilled(-7.6, -1.6),
    D: drilled(-15, -7.6),
    E: cut(hexagon(10, -20, -15), cylinder(6, -50, 0)),
  };
  const { fastenings = [] } = await featuresOf('a.step', stepOf(solids));
  expect(fastenings[0]).toEqual({
    fastener: 'A',
    clamps: ['C', 'D'],
    thread: 'E',
    washers: ['B'],
    tool: '5 mm hex key',
  });
  expect(fastenings[1]).toMatchObject({ fastener: 'E', tool: '10 mm spanner' });
});

it('finds a bearing that is modelled as races and balls, but none where the balls miss a race', async () => {
  const kindsWith = async (innerRim: number) => {
    const balls = [0, 1, 2, 3, 4, 5, 6].map((i) => [
      `P${i}`,
      moved(new oc.BRepPrimAPI_MakeSphere(2).Shape(), [...polar(7.5, (2 * Math.PI * i) / 7), 3.5]),
    ]);
    const solids = { A: ring(19, 22, 7), B: ring(8, innerRim, 7), ...Object.fromEntries(balls) };
    return new Set((await featuresOf('a.step', stepOf(solids))).parts.map(({ designation }) => designation));
  };
  expect(await kindsWith(11)).toEqual(new Set(['bearing 608 ⌀8 × 22 × 7']));
  expect(await kindsWith(9)).toEqual(new Set([undefined]));
});

it('takes a motor as a bought unit, but not the plate that is named after it', async () => {
  const { parts } = await featuresOf('a.step', stepOf({ Motor: cylinder(30, 2, 50), 'Motor side': plate(0, 2) }));
  expect(parts.map(({ kind }) => kind)).toEqual(['bought unit', undefined]);
});

it('takes a thumb screw by its name, and neither a knob nor a square gasket for a fastener', async () => {
  const thumb = () => fuse(cylinder(4, -12, 0), cylinder(16, 0, 3.5));
  const gasket = cut(box([-20, -20, 50], [20, 20, 51]), cylinder(24, 0, 99));
  const { parts } = await featuresOf(
    'a.step',
    stepOf({ 'Thumb screw': thumb(), B: moved(thumb(), [50, 0, 0]), C: gasket }),
  );
  expect(parts.map(({ designation }) => designation)).toEqual(['screw M4 × 12', undefined, undefined]);
});

it('takes a rod in a hole as a pin, but not one that stands on a plate', async () => {
  const solids = { A: cut(plate(-8, 0), cylinder(5, -9, 1)), B: cylinder(5, -8, 10), C: cylinder(5, 0, 18, [12, 0]) };
  const { parts } = await featuresOf('a.step', stepOf(solids));
  expect(parts.map(({ kind }) => kind)).toEqual([undefined, 'pin', undefined]);
});

it('gives the volume, centre and inertia of the closed forms', async () => {
  const [part] = (await featuresOf('a.step', stepOf({ A: box([0, 0, 0], [10, 20, 30]) }))).parts;
  const [volume, sides] = [6e-6, [0.01, 0.02, 0.03]];
  expect((part.volume ?? 0) / volume).toBeCloseTo(1, 6);
  expect(inMillimetres(part.centre)).toEqual([5, 10, 15]);
  for (const k of [0, 1, 2]) {
    const moment = (volume * (sides[(k + 1) % 3] ** 2 + sides[(k + 2) % 3] ** 2)) / 12;
    expect((part.inertia?.[k] ?? 0) / moment).toBeCloseTo(1, 6);
  }
});

it.each([
  ['ISO 4762 M4x12', 'screw'],
  ['Bearing_Holder', 'other'],
  ['coverScrew', 'screw'],
  ['Screw for cover', 'screw'],
  ['Pulley w/ hex insert', 'pulley'],
  ['Pulley (aluminium hub)', 'pulley'],
  ['M3 heat-set insert', 'nut'],
  ['Retaining ring 12', 'retaining ring'],
  ['O-Ring', 'seal'],
  ['Support moteur', 'other'],
  ['Sechskantmutter', 'nut'],
  ['Pinion', 'gear'],
  ['Spindle', undefined],
  ['Main PCB v2', 'bought unit'],
  ['LCD_PIVOT', undefined],
  ['Belt catcher', undefined],
  ['GT2 belt upper', 'belt'],
  ['Spring anchor', undefined],
  ['Spring_Default', 'spring'],
  ['Fan grille 40mm', undefined],
  ['Servo Futaba S3003', 'bought unit'],
  ['Part1^Motor', undefined],
  ['Holder servo', undefined],
  ['Pulley flange', 'other'],
  ['F623 stack', 'other'],
  ['Entretoise', 'other'],
  ['608 skate', 'bearing'],
  ['3160812 lamp', undefined],
])('takes the name %j as evidence of %j', (name, kind) => {
  expect(namedKind(name)).toBe(kind);
});

it('prints the features of the example as text', async () => {
  const { stdout } = await animengine(['inspect', projectFile('examples/gearbox.step'), '--features']);
  expect(stdout).toMatch(/socket head screw M\d+ × \d+/);
  expect(stdout).toMatch(/spur gear \d+ teeth, module/);
  expect(stdout).toContain('hex key');
});

describe.skipIf(noSharedData)('real machines', () => {
  const machine = (name: string) => inspect(sharedFile(`machines/${name}.step`), { features: true });

  it('gives the throw of a crank', async () => {
    const crank = (await machine('crank-piston')).parts.find(({ id, axes }) => axes && /crank/i.test(id));
    const [first, ...others] = (crank?.axes ?? []).filter(({ hole }) => !hole);
    const throws = others.map(({ point }) => length(cross(subtract(point, first.point), first.direction)));
    expect(inMillimetres(throws)).toContain(44);
  });

  it('keeps a plate and its mirror image apart', async () => {
    const plates = (await machine('angle-plate')).parts
      .filter(({ volume }) => volume)
      .toSorted((a, b) => (b.volume ?? 0) - (a.volume ?? 0));
    const pairs = plates
      .slice(1)
      .map((plate, i) => [plates[i], plate])
      .filter(([a, b]) => Math.abs((a.volume ?? 0) / (b.volume ?? 1) - 1) < 0.004);
    expect(pairs[0][0].item).not.toBe(pairs[0][1].item);
  });

  it('finds that four bearings with their own products are copies', async () => {
    const races = (await machine('catia-gripper')).parts.filter(({ id }) => /638_4-2Z_or/.test(id));
    expect(races.map(({ item, kind }) => [item, kind])).toEqual(Array(4).fill([races[0].item, 'bearing']));
  });

  it('gives the stages of a gearbox', async () => {
    const { mates = [] } = await machine('spur-gearbox-pump');
    const stages = mates.flatMap(({ teeth }) => teeth?.toSorted((a, b) => a - b).join(':') ?? []);
    // The other pairs are the pump itself, and its toothed coupling.
    expect(stages.sort()).toEqual(['10:22', '10:22', '10:22', '18:18', '20:20']);
  });
});
