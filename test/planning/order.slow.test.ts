import { describe, expect, it } from 'vitest';
import type { Model } from '../../src/core/model.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { findCollisions } from './brute-force.js';
import { box, disguise, modelOf, part } from './fixtures.js';
import { motorOnBed } from './known-answers.js';
import * as machines from './machines.js';

function stepsOf(model: Model) {
  const { plan } = findPlan({ model });
  expect([plan.unresolved, plan.forced, plan.flexible, findCollisions(model, plan, { points: 100 })]).toEqual([
    [],
    [],
    [],
    [],
  ]);
  return plan.steps;
}

const titlesOf = (model: Model) => stepsOf(model).map(({ title }) => title);

describe('the order of everyday mechanisms', () => {
  it('starts from the housing, not the shaft, and fits the bushes before the shaft and the wheels after it', () => {
    expect(titlesOf(machines.lineShaft())).toEqual(['Block', 'Bush (2 pieces)', 'Shaft', 'Wheel (3 pieces)']);
  });

  it('starts from the bracket, not the part with most area, and lays out a spare last', () => {
    const titles = titlesOf(machines.finnedDrive());
    expect([titles[0], titles.at(-1)]).toEqual(['Bracket', 'Spare']);
  });

  it('fills a tray from the bottom up, though its lid is wider', () => {
    expect(titlesOf(machines.enclosure())).toEqual([
      'Tray',
      'Spacer (4 pieces)',
      'Board',
      'Board screw (4 pieces)',
      'Lid',
      'Lid screw (4 pieces)',
    ]);
  });

  it('fits a barrel before the flange that sits on it, which gets its bolts on the side', () => {
    const main = stepsOf(machines.flangedBarrel()).filter(({ within }) => within === undefined);
    expect(main.slice(0, 2).map(({ title }) => title)).toEqual(['Stand', 'Barrel']);
    expect(main[2].parts).toEqual(expect.arrayContaining(['inner flange', 'bolt 0', 'bolt 1']));
  });

  it('follows each pulley with its pin, and says to hold it until then', () => {
    expect(stepsOf(machines.pulleyBlock()).map(({ title, hint }) => [title, hint])).toEqual([
      ['Fork', undefined],
      ['Pulley (2 pieces)', 'Hold in place until Pin is in.'],
      ['Pin (2 pieces)', undefined],
      ['Pulley', 'Hold in place until Long pin is in.'],
      ['Long pin', undefined],
    ]);
  });

  it('keeps that hint out of the plan file, where it would outlive a change of order', () => {
    expect(JSON.stringify(findPlan({ model: machines.pulleyBlock() }).file)).not.toContain('Hold');
  });

  it('pins a piston to its rod at once, and bolts the cap on after the crank', () => {
    const titles = titlesOf(machines.pistonAndRod());
    expect(titles[Math.max(titles.indexOf('Piston'), titles.indexOf('Rod')) + 1]).toBe('Gudgeon pin');
    expect(titles.filter((title) => /Crank|Cap|Bolt/.test(title))).toEqual(['Crank', 'Cap', 'Bolt (2 pieces)']);
  });

  it('starts a stack from its wider end, though its middle touches more', () => {
    const layers = ['floor', 'gasket', 'roof'].map((id, i) =>
      part(id, box([0, 0, 5 * i], [40, 31 - i / 2, 5 * i + 5])),
    );
    expect(titlesOf(modelOf(...layers))).toEqual(['Floor', 'Gasket', 'Roof']);
  });

  it('starts a table from its top, with the dowels before the legs', () => {
    expect(titlesOf(machines.table())).toEqual(['Top', 'Dowel (4 pieces)', 'Leg (4 pieces)']);
  });

  it.each([machines.lineShaft, machines.finnedDrive, machines.flangedBarrel].map((make) => [make.name, make] as const))(
    'starts %s from the same part at any attitude',
    (_, make) => {
      const model = make();
      const trianglesOfBase = (one: Model) => {
        const [id] = stepsOf(one)[0].parts;
        const [shape] = one.parts.find((part) => part.id === id)?.shapes ?? [];
        return shape.type === 'mesh' && shape.mesh.indices;
      };
      expect(trianglesOfBase(disguise(model, 1))).toBe(trianglesOfBase(model));
    },
  );
});

it('gives a sound plan at any time limit, and a fuller one the more time there is', () => {
  const model = motorOnBed();
  const ids = model.parts.filter(({ shapes }) => shapes.length > 0).map(({ id }) => id);
  // Each look at this clock takes a second.
  const within = (timeLimit: number) => {
    let seconds = 0;
    return { ...findPlan({ model, timeLimit }, undefined, () => 1000 * seconds++), seconds };
  };
  const needed = within(Infinity).seconds;
  const stuckAfter = (seconds: number) => {
    const { plan, cutShortBy } = within(seconds);
    expect(cutShortBy).toBe('time');
    expect([...new Set(plan.steps.flatMap(({ parts }) => parts))].sort()).toEqual(ids.toSorted());
    expect(findCollisions(model, plan, { points: 100 })).toEqual([]);
    return plan.unresolved.flatMap(({ parts }) => parts).length;
  };
  // Bisection finds the last limit that is too short for a whole plan.
  let [short, enough] = [1, needed - 2];
  expect([stuckAfter(short), stuckAfter(enough)]).toEqual([ids.length, 0]);
  while (enough - short > 1) {
    const middle = (short + enough) >> 1;
    if (stuckAfter(middle) > 0) short = middle;
    else enough = middle;
  }
  expect(stuckAfter(short)).toBeLessThan(ids.length);
  expect(within(needed).cutShortBy).toBeUndefined();
});
