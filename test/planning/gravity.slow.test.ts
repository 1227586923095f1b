import { describe, expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import { vectorAt } from '../../src/core/keys.js';
import type { Model } from '../../src/core/model.js';
import { composePoses, rotationAbout } from '../../src/core/pose.js';
import { normalize, ORIGIN, type Vec3 } from '../../src/core/vectors.js';
import { load } from '../../src/index.js';
import { Budget } from '../../src/planning/budget.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { isInEquilibrium } from '../../src/planning/gravity/equilibrium.js';
import { readMachine } from '../../src/planning/parts/machine.js';
import { nameParts } from '../../src/planning/parts/named-parts.js';
import { boltedPlates, box, meshOf, modelOf, part } from './fixtures.js';
import * as known from './known-answers.js';
import * as machines from './machines.js';

/** Whether all the other parts rest on the first. */
function rests(model: Model) {
  const machine = readMachine(nameParts(model), new Budget({ now: () => 0 }), () => {});
  if (!machine) throw new Error('there is no limit');
  const bodies = machine.parts.slice(1).map((_, i) => ({ parts: [i + 1], foot: [] }));
  return isInEquilibrium(machine, bodies, new Set([0]), [0, 0, 1]);
}

describe('equilibrium', () => {
  const table = part('table', box([-100, -50, -10], [0, 50, 0]));
  const brick = (id: string, end: number, level: number) =>
    part(id, box([end - 60, -10, 10 * level], [end, 10, 10 * level + 10]));

  it('lets a brick overhang by less than half its length', () => {
    expect([28, 32].map((end) => rests(modelOf(table, brick('brick', end, 0))))).toEqual([true, false]);
  });

  it('lets two bricks overhang by less than three quarters of a length', () => {
    expect([13, 18].map((end) => rests(modelOf(table, brick('lower', end, 0), brick('upper', end + 28, 1))))).toEqual([
      true,
      false,
    ]);
  });

  it('holds a block on a slope up to the angle of friction, which is 16.7°', () => {
    expect([15, 19].map((degrees) => rests(known.blockOnSlope(degrees)))).toEqual([true, false]);
  });

  it('does not hold a loose plate between two walls by friction', () => {
    const fork = box([-20, -20, 0], [20, 20, 40]).subtract(box([-2, -21, 5], [2, 21, 41]));
    expect(rests(modelOf(part('fork', fork), part('plate', box([-2, -10, 15], [2, 10, 35]))))).toBe(false);
  });
});

describe('holding and turning over', () => {
  it('names a plate under hold until its screws are in, if the work must stay as it lies', () => {
    const steps = [{ parts: ['stand'], up: '+z' }, { parts: ['plate'], up: '+z' }, { parts: ['screw*'] }];
    const { plan, file } = findPlan({ model: known.plateOnWall(), planFile: { version: 1, steps } });
    expect(plan.steps.map(({ hold }) => hold)).toEqual([undefined, ['plate'], undefined]);
    expect(file.steps?.[1].hold).toEqual(['plate']);
  });

  it('otherwise lays the work on its side, so that nothing need be held', () => {
    const { steps } = findPlan({ model: known.plateOnWall() }).plan;
    expect(steps.map(({ up, hold }) => [up, hold])).toEqual([
      ['+x', undefined],
      [undefined, undefined],
      [undefined, undefined],
    ]);
  });

  it('turns a deck over once, with each side done in one go, and the video shows it', async () => {
    const model = known.twoSidedDeck();
    const { steps } = findPlan({ model }).plan;
    const turns = [...steps.keys()].filter((i) => i > 0 && steps[i].up);
    expect(turns).toEqual([7]);
    expect(steps[7].hint).toBe('Turn the work over.');
    expect(steps.flatMap(({ hold = [] }) => hold)).toEqual([]);
    const animation = await load(makeAnimation(model), { motion: 'assemble' });
    const risesAt = (time: number) => Math.sign(vectorAt<Vec3>(animation.cameras[0].up ?? ORIGIN, time)[2]);
    for (const [i, { end }] of animation.steps.entries())
      if (i > 0) expect(risesAt(end)).toBe(Math.sign(steps[i].moves[0].path[0].direction[2]));
    expect(risesAt(animation.end)).toBe(1);
  });

  it('never asks for more than two hands', () => {
    const places = [-18, -6, 6, 18].flatMap((x) => [-12, 12].map((y): Vec3 => [x * 1.05, y, 0]));
    const { steps } = findPlan({ model: boltedPlates(places) }).plan;
    expect(Math.max(...steps.map(({ hold = [] }) => hold.length))).toBeLessThanOrEqual(2);
    expect(steps.length).toBeLessThanOrEqual(6);
  });
});

describe('how the model lies in its file', () => {
  const turned = (model: Model, axis: Vec3, angle: number): Model => {
    const turn = { position: ORIGIN, rotation: rotationAbout(normalize(axis), angle) };
    return {
      ...model,
      parts: model.parts.map((one) => (one.parent ? one : { ...one, pose: composePoses(turn, one.pose) })),
    };
  };
  const insideOut = (model: Model): Model => ({
    ...model,
    parts: model.parts.map((one, i) => ({
      ...one,
      shapes: one.shapes.map((shape) =>
        shape.type === 'mesh' && i % 2 === 0
          ? { ...shape, mesh: { ...shape.mesh, indices: shape.mesh.indices.toReversed() } }
          : shape,
      ),
    })),
  });
  const titlesOf = (model: Model) => findPlan({ model }).plan.steps.map(({ title }) => title);

  it.each(
    [
      machines.lineShaft,
      machines.finnedDrive,
      machines.enclosure,
      machines.pistonAndRod,
      machines.table,
      known.twoSidedDeck,
    ].map((make) => [make.name, make] as const),
  )('does not change the order of %s, and nor does the winding', (_, make) => {
    const model = make();
    const expected = titlesOf(model);
    for (const other of [turned(model, [1, 0, 0], Math.PI), turned(model, [1, 2, 3], 1), insideOut(model)])
      expect(titlesOf(other)).toEqual(expected);
  });

  it('shows a finished machine on its feet, where the file has it on its point', () => {
    const tripod = modelOf(
      part('foot', box([-40, -40, 0], [40, 40, 5])),
      part('mast', meshOf(box([10, 10, -60], [14, 14, 0]))),
    );
    expect(findPlan({ model: tripod }).plan.upright).toBe('-z');
    expect(findPlan({ model: boltedPlates() }).plan.upright).toBeUndefined();
  });
});
