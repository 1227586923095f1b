import { describe, expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import { plan as planInput } from '../../src/index.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { box, modelOf, part, rod } from './fixtures.js';
import * as known from './known-answers.js';

describe('fasteners', () => {
  it.each([1, -1])('press a clinch standoff in from the side of its head (%d)', (side) => {
    const turned = (shape) => (side > 0 ? shape : shape.rotate([180, 0, 0]));
    const standoff = rod(4.8 / Math.sqrt(3), 0, 1, 6)
      .add(rod(2.1, 0, 6))
      .subtract(rod(1.25, -1, 7));
    const sheet = box([-30, -30, 0], [30, 30, 1]).subtract(rod(2.1, -1, 2));
    const model = modelOf(part('sheet', turned(sheet)), part('SO-M3-6', turned(standoff)));
    const { steps, forced } = findPlan({ model }).plan;
    expect([steps[1].moves[0].from, forced]).toEqual([side > 0 ? '-z' : '+z', []]);
  });

  it('follow the part that they clamp at once, with their tool', () => {
    const { steps } = findPlan({ model: known.twoSidedDeck() }).plan;
    expect(steps).toHaveLength(13);
    for (let i = 1; i < steps.length; i += 2) {
      const [side, letter] = steps[i].parts[0].split(' ');
      expect(steps[i + 1]).toMatchObject({
        parts: [`screw ${side === 'upper' ? 2 : 0}${'abc'.indexOf(letter)}`],
        tools: ['5 mm hex key'],
      });
    }
  });

  it('go in before a part that would leave no room for the tool', () => {
    const { steps } = findPlan({ model: known.screwUnderRoof(false) }).plan;
    expect(steps.map(({ title, note }) => [title, note])).toEqual(
      ['Bed', 'Clamp', 'Screw', 'Roof'].map((title) => [title, undefined]),
    );
  });

  it('say so where no order gives the tool room', () => {
    const { steps } = findPlan({ model: known.screwUnderRoof(true) }).plan;
    expect(steps.at(-1)?.note).toBe('There is no room for the 5 mm hex key at Screw: Clamp is in the way.');
  });

  it('name no size of tool where the unit is a guess', () => {
    const model = known.plateOnWall();
    const { steps } = findPlan({
      model: { ...model, parts: model.parts.map((one) => ({ ...one, sizeIsGuessed: true })) },
    }).plan;
    expect(steps.at(-1)?.tools).toEqual(['hex key']);
  });

  it('set a rivet, and do not screw it in', () => {
    const sheet = box([-30, -30, 0], [30, 30, 2]).subtract(rod(2, -1, 3));
    const rivet = rod(2, 0, 4)
      .add(rod(3.5, -1.5, 0))
      .add(rod(3.2, 4, 5.5));
    const step = findPlan({
      model: modelOf(part('lower', sheet), part('upper', sheet, [0, 0, 2]), part('rivet', rivet)),
    }).plan.steps.at(-1);
    expect(step).toMatchObject({ tools: ['riveting tool'], note: 'Push in Rivet, and set it.' });
    expect(step?.moves[0].path.some(({ turn }) => turn)).toBe(false);
  });
});

describe('what is bought', () => {
  const model = known.motorOnBed();

  it('stays whole, is named in a warning, and goes in before what it carries', () => {
    const { plan, warnings } = findPlan({ model });
    expect(plan.kept).toEqual([{ name: 'Stepper motor', parts: ['can', 'end', 'rotor'], reason: 'bought' }]);
    expect(warnings).toEqual([expect.stringMatching(/kept whole, as bought: Stepper motor.*--take-apart/)]);
    const titles = plan.steps.map(({ title }) => title);
    expect(titles.indexOf('Stepper motor')).toBeLessThan(titles.indexOf('Pinion'));
  });

  it('is built when the user says so, or when a stored plan builds it', async () => {
    const built = await planInput(makeAnimation(model), { takeApart: 'stepper*' });
    expect([built.kept, built.steps.filter(({ parts }) => parts.length === 1).length]).toEqual([[], 7]);
    const steps = ['bed', 'can', 'end', 'rotor', 'pinion', 'guard', 'block'].map((id) => ({ parts: [id] }));
    expect(findPlan({ model, planFile: { version: 1, steps } }).plan.steps).toMatchObject(steps);
  });

  it.each([
    ['Output shaft', [['Servo', 'Output shaft']]],
    ['Crank', []],
  ])('is a "servo assembly" only if that adds nothing of the user\'s own: %s', (name, kept) => {
    const { parts, ...rest } = known.motorOnBed();
    const names = { 'Stepper motor': 'Servo assembly', can: 'Servo', rotor: name };
    const renamed = parts.filter(({ id }) => id !== 'end').map((one) => ({ ...one, name: names[one.id] ?? one.name }));
    const { plan } = findPlan({ model: { ...rest, parts: renamed } });
    expect(plan.kept.map((unit) => unit.parts.map((id) => names[id]))).toEqual(kept);
  });

  it('leaves out the horn of a servo, which goes on once the servo is in', () => {
    const { plan } = findPlan({ model: known.servoWithHorn() });
    const stepOf = (id: string) => plan.steps.findIndex(({ parts }) => parts.includes(id));
    expect([plan.forced, plan.kept]).toEqual([[], []]);
    expect(stepOf('SOLID')).toBeGreaterThan(Math.max(stepOf('case'), stepOf('plate')));
  });

  it('includes a spherical plain bearing, which is known by its shape', () => {
    const { plan } = findPlan({ model: known.sphericalBearing() });
    expect([plan.forced, plan.kept]).toMatchObject([[], [{ parts: ['outer', 'inner'], reason: 'bearing' }]]);
  });

  it('takes the name that the plan file gives it', () => {
    const { plan } = findPlan({ model, planFile: { version: 1, names: { 'Stepper motor': 'NEMA 17' } } });
    expect([plan.kept[0].name, plan.steps.some(({ title }) => title === 'NEMA 17')]).toEqual(['NEMA 17', true]);
  });
});

describe('a part of several bodies', () => {
  const layers = [0, 1, 2, 3].map((i) => ({
    ...part('', box([0, 0, 5 * i], [40 - 5 * i, 30, 5 * i + 5])).shapes[0],
    id: `body ${i}`,
  }));
  const input = makeAnimation(
    modelOf(part('bed', box([-50, -50, -5], [90, 80, 0])), {
      ...part('stack', box([0, 0, 0], [1, 1, 1])),
      shapes: layers,
    }),
  );

  it('is split on request, which is suggested, and stays so with the plan', async () => {
    const warnings: string[] = [];
    expect((await planInput(input, { onWarning: (text) => warnings.push(text) })).steps).toHaveLength(2);
    expect(warnings).toEqual([expect.stringContaining('--split "stack"')]);
    const split = await planInput(input, { split: 'stack' });
    expect(split.steps.map(({ parts }) => parts.join())).toEqual(['bed', ...layers.map(({ id }) => `stack ${id}`)]);
    expect((await planInput(input, { plan: split })).steps).toHaveLength(5);
    await expect(planInput(input, { split: 'stak' })).rejects.toThrow(
      /--split: no part is called "stak"\nDid you mean "stack"/,
    );
  });
});
