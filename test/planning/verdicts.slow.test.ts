import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import type { Model } from '../../src/core/model.js';
import { check, load, manual, plan as planInput } from '../../src/index.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { scratchFolder } from '../support/run.js';
import { boltedPlates, box, chainLinks, modelOf, part, snapRing } from './fixtures.js';
import * as known from './known-answers.js';

const inputOf = (model: Model) => makeAnimation(model);

describe('a model that cannot be built as it is drawn', () => {
  it.each([
    ['a plate sealed in a case', known.sealedPlate(), 0.001],
    ['a wheel between two shoulders', known.wheelBetweenShoulders(), 0.001],
    ['two links of a chain', chainLinks(), 0.001],
    ['barbs on a stiff block', known.snapLid(false), 0.0005],
    ['slender legs with square lugs', known.snapLid(true, { hasRamps: false }), 0.0005],
  ])('forces %s, calls nothing flexible, and fails the check', async (_, model, leastDepth) => {
    const { plan, warnings } = findPlan({ model });
    expect([plan.flexible, plan.unresolved, plan.steps.length]).toEqual([[], [], 2]);
    const [{ parts, through, depth }] = plan.forced;
    expect([...parts, ...through].sort()).toEqual(model.parts.map(({ id }) => id).sort());
    expect(depth).toBeGreaterThan(0.9 * leastDepth);
    expect(warnings).toEqual([
      expect.stringMatching(/^step 2 is forced: .* passes through .* mm deep at \(.*\) mm; no free path/),
    ]);
    const report = await check(inputOf(model));
    expect([report.ok, report.forced.length, report.collisions.length > 0]).toEqual([false, 1, true]);
  });

  it('gives the height of the shoulder as the depth, and a place on it', () => {
    const [{ depth, point }] = findPlan({ model: known.wheelBetweenShoulders() }).plan.forced;
    expect(depth).toBeCloseTo(0.002, 4);
    expect(Math.hypot(point[0], point[1])).toBeCloseTo(0.005, 3);
  });

  it('marks the step in the manual, and passes once the plan accepts it', async () => {
    const input = inputOf(known.wheelBetweenShoulders());
    const path = join(scratchFolder({}), 'manual.md');
    await manual(input, path, { onWarning() {} });
    expect(readFileSync(path, 'utf8')).toMatch(
      /No way was found to build this as it is drawn[\s\S]*passing through .* by /,
    );
    const found = await planInput(input, { onWarning() {} });
    const accept = (depth: number) => ({
      ...found,
      forced: found.forced.map((one) => ({ ...one, depth, accepted: true })),
    });
    expect(await check(accept(0.002))).toMatchObject({ ok: true, collisions: [], forced: [], accepted: [{}] });
    expect((await check(accept(0.0005), { onWarning() {} })).ok).toBe(false);
  });

  it('blames the model for parts that it draws in each other', () => {
    const peg = box([-5, -5, -1], [5, 5, 11]);
    const cage = box([-20, -20, -5], [20, 20, 15])
      .subtract(box([-8, -8, 0], [8, 8, 10]))
      .subtract(box([-21, -3, 2], [21, 3, 8]));
    const { plan } = findPlan({ model: modelOf(part('cage', cage), part('peg', peg)) });
    expect(plan.steps[1].note).toMatch(
      /^Peg is shown passing through Cage by .*\. The model has it overlapping Cage by 1 mm\.$/,
    );
  });
});

describe('a screw that is drawn off the centre of its hole', () => {
  it('goes in along its axis, and the check agrees', async () => {
    const model = known.screwOffCentre(false);
    expect(findPlan({ model }).plan).toMatchObject({ forced: [], steps: [{}, { moves: [{ from: '+z' }] }] });
    expect((await check(inputOf(model))).ok).toBe(true);
  });

  it('is still forced where its head would pass through a thin lip', () => {
    expect(findPlan({ model: known.screwOffCentre(true) }).plan.forced).toHaveLength(1);
  });
});

describe('parts that are made to bend', () => {
  it('bends the ring and not the shaft, and only as far as the groove is deep', async () => {
    const animation = await load(inputOf(snapRing()), { motion: 'assemble', onWarning() {} });
    const [{ part: bent, give }] = animation.planFaults.bends;
    expect(bent).toBe('ring');
    expect(give).toBeGreaterThan(0.0006);
    expect(give).toBeLessThan(0.0015);
    expect(await check(animation)).toMatchObject({ ok: true, flexible: [{}] });
    const stiffer = { ...animation, planFaults: { ...animation.planFaults, bends: [{ part: bent, give: 0.0002 }] } };
    expect(await check(stiffer)).toMatchObject({ ok: false, flexible: [], collisions: [{}] });
  });

  it('bends slender snap hooks', async () => {
    const model = known.snapLid(true);
    expect(findPlan({ model }).plan).toMatchObject({ flexible: ['lid'], forced: [] });
    expect((await check(inputOf(model), { onWarning() {} })).ok).toBe(true);
  });
});

describe('an unfinished plan', () => {
  it('fails the check, although it is shown on a turntable', async () => {
    const report = await check(inputOf(boltedPlates()), { timeLimit: 1e-9, onWarning() {} });
    expect(report).toMatchObject({ ok: false, collisions: [], unresolved: [{ length: 10 }] });
  });

  it('ends at a limit of work, with the same plan each time', () => {
    const outcomes = [0, 1].map(() => findPlan({ model: boltedPlates(), maxWork: 3e6 }));
    expect(outcomes[0].cutShortBy).toBe('work');
    expect(outcomes[0].plan.unresolved).toHaveLength(1);
    expect(outcomes[1].plan).toEqual(outcomes[0].plan);
  });
});

it('says when parts only lie side by side', () => {
  const model = modelOf(...[0, 1, 2].map((i) => part(`block ${i}`, box([0, 0, 0], [10, 10 + i, 5]), [30 * i, 0, 0])));
  const { plan, warnings } = findPlan({ model });
  expect(plan.loose).toHaveLength(3);
  expect(warnings).toEqual([expect.stringContaining('a loose layout and no assembly')]);
  expect(plan.steps.flatMap(({ hold = [] }) => hold)).toEqual([]);
  expect(findPlan({ model: boltedPlates() }).plan.loose).toBeUndefined();
});
