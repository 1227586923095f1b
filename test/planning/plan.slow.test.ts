import { describe, expect, it } from 'vitest';
import type { Model } from '../../src/core/model.js';
import { marksOf } from '../../src/planning/file/written-marks.js';
import { findPlan } from '../../src/planning/find-plan.js';
import type { Plan } from '../../src/planning/plan.js';
import { findCollisions } from './brute-force.js';
import * as fixtures from './fixtures.js';
import { box, group, meshOf, modelOf, part, rod, torus, tube } from './fixtures.js';

/** Plans the model, and checks what every plan promises. */
function planned(model: Model) {
  const { plan } = findPlan({ model });
  const fitted = plan.steps.filter(({ within }) => within === undefined).flatMap(({ parts }) => parts);
  expect(fitted.toSorted()).toEqual(model.parts.flatMap(({ id, shapes }) => (shapes.length > 0 ? id : [])).sort());
  expect([plan.forced, findCollisions(model, plan)]).toEqual([[], []]);
  return plan;
}

const titles = (plan: Plan) => plan.steps.map(({ title }) => title);
const pathOf = (plan: Plan, id: string) =>
  plan.steps.flatMap(({ moves }) => moves).find(({ parts }) => parts.includes(id))?.path ?? [];
const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4));

const [WHEEL, COLLAR, SHAFT] = [tube(5, 20, 4, 12), tube(5, 9, 12, 20), rod(5, -8, 60).add(rod(8, 0, 4))];

describe('a fitter’s order', () => {
  it('goes base, lid, head washer, bolt, nut washer, nut, with copies together and screws turning', () => {
    const plan = planned(fixtures.boltedPlates());
    expect(titles(plan)).toEqual([
      'Base',
      'Lid',
      'Washer (2 pieces)',
      'Bolt (2 pieces)',
      'Washer (2 pieces)',
      'Nut (2 pieces)',
    ]);
    expect(plan.steps[2].parts).toEqual(['washer 11', 'washer 21']);
    expect(pathOf(plan, 'base')).toEqual([]);
    expect(pathOf(plan, 'bolt 1')[0]).toMatchObject({ direction: near(0, 0, 1), turn: { angle: 4 * Math.PI } });
    expect(pathOf(plan, 'nut 1')[0].direction).toEqual(near(0, 0, -1));
    expect(plan.allowances.map(({ depth }) => depth)).toEqual(near(0.0005, 0.0005));
  });

  it('does not turn a bolt whose head sits in a hexagonal pocket', () => {
    const plate = box([-30, -30, -10], [30, 30, 4])
      .subtract(rod(3.2, -11, 1))
      .subtract(rod(5.6, 0, 5, 6));
    const plan = planned(modelOf(part('plate', plate), part('bolt', rod(3, -16, 0).add(rod(5.5, 0, 4, 6)))));
    expect(pathOf(plan, 'bolt').map(({ turn }) => turn)).toEqual([undefined]);
  });

  it('takes a bolt out head first, however deep it overlaps a plate that has no hole', () => {
    const bolt = rod(3, -16, 0).add(rod(4.5, 0, 2));
    const plan = planned({
      ...modelOf(part('plate', box([-30, -30, -12], [30, 30, 0])), part('bolt', bolt)),
      up: '-z',
    });
    expect(pathOf(plan, 'bolt').at(-1)?.direction).toEqual(near(0, 0, 1));
    expect(plan.allowances[0].depth).toBeCloseTo(0.006, 4);
  });

  const spindle = (name: string, x: number, number = 1 + Math.floor(x / 60)) => [
    group(name),
    { ...part(`wheel ${x}`, WHEEL, [x, 0, 0], name), name: `wheel ${number}` },
    { ...part(`collar ${x}`, COLLAR, [x, 0, 0], name), name: `collar ${number}` },
    { ...part(`shaft ${x}`, SHAFT, [x, 0, 0], name), name: `shaft ${number}` },
  ];
  const bed = (...places: number[]) =>
    part(
      'bed',
      places.reduce((left, x) => left.subtract(rod(5, -8, 1).translate([x, 0, 0])), box([-60, -60, -10], [200, 60, 0])),
    );

  it('builds a subassembly of the tree in place where that is as easy, shaft first', () => {
    expect(titles(planned(modelOf(bed(0), ...spindle('spindle', 0))))).toEqual([
      'Bed',
      'Shaft 1',
      'Wheel 1',
      'Collar 1',
    ]);
  });

  it('builds like subassemblies once, on the side, and fits them in one step', () => {
    const plan = planned(modelOf(bed(10, 70, 130), ...[10, 70, 130].flatMap((x, i) => spindle(`spindle ${i + 1}`, x))));
    expect(plan.steps.map(({ title, within, make }) => [title, within, make])).toEqual([
      ['Bed', undefined, undefined],
      ['Shaft', 'Spindle', 3],
      ['Wheel', 'Spindle', undefined],
      ['Collar', 'Spindle', undefined],
      ['Spindle (3 pieces)', undefined, undefined],
    ]);
  });

  it('does not make two of a subassembly whose parts are different items', () => {
    const model = modelOf(bed(10, 70), ...spindle('spindle 1', 10, 304), ...spindle('spindle 2', 70, 316));
    expect(planned(model).steps.flatMap(({ make }) => make ?? [])).toEqual([]);
  });

  it('follows its own file where the copies are listed before the one that is built', () => {
    const model = modelOf(bed(10, 70, 130), ...[10, 70, 130].flatMap((x) => spindle(`spindle ${x}`, x)));
    const { plan, file } = findPlan({ model });
    for (const order of [(parts) => parts, (parts) => parts.toReversed()]) {
      const steps = file.steps?.map((step) => ({ ...step, parts: order(step.parts) }));
      const followed = findPlan({ model, planFile: { ...file, steps } }).plan;
      expect([titles(followed), followed.steps[1].make]).toEqual([titles(plan), 3]);
    }
  });

  it('lets two parts that hook into each other share a step, if they can be joined first', () => {
    const tongue = box([0, 0, 0], [20, 20, 12]).add(box([0, 0, 4], [26, 20, 8]));
    const groove = box([20, 0, 0], [40, 20, 12]).subtract(tongue);
    const model = modelOf(
      part('bed', box([-40, -40, -9], [80, 60, 0])),
      part('tongue', tongue),
      part('groove', groove),
    );
    const steps = [{ parts: ['bed'] }, { parts: ['tongue', 'groove'], from: '+z' }];
    const written = marksOf(steps, () => undefined);
    const { plan, warnings } = findPlan({ model, planFile: { version: 1, steps, written } });
    expect([plan.steps[1].moves.map(({ from }) => from), warnings]).toEqual([['+z', '+z'], []]);
  });

  it('tells a subassembly from the part that it is named after', () => {
    const plan = planned(modelOf(bed(10, 70), ...[10, 70].flatMap((x) => spindle(`wheel:${x}`, x))));
    expect(titles(plan).at(-1)).toBe('Wheel subassembly (2 pieces)');
  });
});

describe('hard cases', () => {
  it.each([1, -1])('follows a modelled thread of hand %d', (hand) => {
    const plan = planned(fixtures.threadedBolt(hand));
    const [{ distance, turn }] = pathOf(plan, 'bolt');
    expect((2 * Math.PI * distance) / (turn?.angle ?? 0)).toBeCloseTo(hand * 0.002, 4);
    expect(plan.flexible).toEqual([]);
  });

  it('says that a snap ring must flex', () => {
    const plan = planned(fixtures.snapRing());
    expect(titles(plan)).toEqual(['Shaft', 'Wheel', 'Ring']);
    expect(plan.flexible).toEqual(['ring']);
    expect(plan.steps[2].note).toMatch(/must flex/);
  });

  it('stretches an O-ring into its groove before the piston goes into its bore', () => {
    const plan = planned(
      modelOf(
        part('barrel', rod(25, 0, 40).subtract(rod(12, 5, 41))),
        part('piston', rod(12, 5, 25).subtract(tube(10, 13, 14, 16))),
        part('seal', torus(11, 1), [0, 0, 15]),
      ),
    );
    expect(plan.flexible).toEqual(['seal']);
    expect(titles(plan)).toEqual(['Barrel', 'Piston', 'Seal', 'Piston subassembly']);
  });

  it('forms a rivet rather than bend the sheets', () => {
    const sheet = box([-30, -30, 0], [30, 30, 2]).subtract(rod(2, -1, 3));
    const rivet = rod(2, 0, 4)
      .add(rod(3.5, -1.5, 0))
      .add(rod(3.2, 4, 5.5));
    const plan = planned(modelOf(part('lower', sheet), part('upper', sheet, [0, 0, 2]), part('rivet', rivet)));
    expect(plan.flexible).toEqual(['rivet']);
  });

  it.each([
    ['a slab', box([-30, -30, 5], [20, 30, 25])],
    ['a hub', rod(20, 0, 30)],
    ['a shaft', rod(14, -20, 50)],
  ])('draws a fin out of %s edgewise, where its slot was left out', (_, host) => {
    const plan = planned(modelOf(part('host', host), part('fin', box([6, -6, 14], [45, 6, 15]))));
    expect(pathOf(plan, 'fin').map(({ direction }) => direction)).toEqual([near(1, 0, 0)]);
  });

  it('slides a dovetail along its groove', () => {
    const [{ direction }] = pathOf(planned(fixtures.dovetail()), 'slide');
    expect(direction.map(Math.abs)).toEqual(near(Math.sqrt(3) / 2, 0.5, 0));
  });

  it('finds a path of two legs', () => {
    const path = pathOf(planned(fixtures.tunnel()), 'block');
    expect(path.map(({ direction }) => direction)).toEqual([near(1, 0, 0), near(0, 0, 1)]);
  });

  it('finds a subassembly that the tree does not name', () => {
    const plan = planned(fixtures.pinnedPlug());
    expect(plan.steps[0].parts).toEqual(['cup']);
    expect(plan.steps.at(-1)?.moves[0]).toMatchObject({ subassembly: expect.any(String) });
    expect(plan.steps.at(-1)?.parts.toSorted()).toEqual(['core', 'pin', 'sleeve']);
  });

  it('keeps a bearing whole, with its seal, and nothing else', () => {
    const plan = planned(fixtures.bearingOnShaft());
    expect(plan.kept).toEqual([
      { name: 'Bearing ⌀40', reason: 'bearing', parts: expect.arrayContaining(['inner', 'outer', 'seal', 'ball 8']) },
    ]);
    expect(titles(plan)).toEqual(['Housing', 'Bearing ⌀40', 'Shaft']);
  });

  it('copes with duplicates, floating parts, sheets and meshes that are inside out', () => {
    const block = box([0, 0, 0], [10, 10, 10]);
    const sheet = {
      positions: Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0).map((x) => 0.05 * x),
      indices: Uint32Array.of(0, 1, 2),
    };
    const model = modelOf(
      part('bed', {
        ...meshOf(box([-50, -50, -5], [50, 50, 0])),
        indices: meshOf(box([-50, -50, -5], [50, 50, 0])).indices.toReversed(),
      }),
      part('block', block),
      part('twin', block),
      part('label', sheet, [0, 0, 10]),
      part('stray', rod(2, 0, 9), [0, 90, 40]),
    );
    const plan = planned(model);
    const order = plan.steps.map(({ parts }) => parts.join());
    expect(plan.unresolved).toEqual([]);
    expect(order.filter((parts) => parts !== 'stray')).toEqual(['bed', 'block,twin', 'label']);
    expect(findPlan({ model }).warnings).toEqual([expect.stringMatching(/same place.*block, twin/)]);
  });

  it('gives a whole, if unfinished, plan when time runs out', () => {
    const { plan, cutShortBy } = findPlan({ model: fixtures.boltedPlates(), timeLimit: 0 });
    expect(cutShortBy).toBe('time');
    expect(plan.unresolved[0].parts).toHaveLength(10);
    expect(plan.steps.flatMap(({ parts }) => parts)).toHaveLength(10);
  });
});

describe('scaled, rotated, shuffled and renamed', () => {
  const summary = ({ steps, kept, unresolved, flexible, allowances }: Plan) =>
    [steps, kept, unresolved, flexible, allowances].map((list) => list.length);
  it.each(Object.keys(fixtures.SOLVABLE))('%s is solved as well with seeds 1 and 2', (name) => {
    const model = fixtures.SOLVABLE[name]();
    const expected = summary(findPlan({ model }).plan);
    for (const seed of [1, 2]) expect(summary(planned(fixtures.disguise(model, seed)))).toEqual(expected);
  });
});

describe('the brute-force sweep that these tests rely on', () => {
  it('catches a bolt that leaves sideways, and a lid that goes on after its bolts', () => {
    const model = fixtures.boltedPlates();
    const { plan } = findPlan({ model });
    const [base, lid, ...rest] = plan.steps;
    const nuts = rest[3];
    const sideways = {
      ...nuts,
      moves: [{ parts: ['nut 1'], path: [{ direction: [0, 1, 0] as const, distance: 0.02 }] }],
    };
    expect(findCollisions(model, { ...plan, steps: plan.steps.with(5, sideways) })).toEqual([
      expect.stringContaining('nut 1 and bolt 1'),
    ]);
    expect(findCollisions(model, { ...plan, steps: [base, ...rest, lid] })).not.toEqual([]);
  });
});
