import { describe, expect, it } from 'vitest';
import { load, plan } from '../../src/index.js';
import { noSharedData, projectFile, sharedFile } from '../support/shared.js';
import { findCollisions } from './brute-force.js';

async function completePlan(path: string, unit?: 'mm') {
  const animation = await load(path, { motion: 'none', unit });
  const found = await plan(path, { unit });
  expect([found.unresolved, found.forced, found.flexible]).toEqual([[], [], []]);
  expect(findCollisions(animation.model, found, { points: 200 })).toEqual([]);
  return found;
}

it('builds the example gearbox as a fitter would', async () => {
  const { steps } = await completePlan(projectFile('examples/gearbox.step'));
  const places = [/^Housing/, /^Output shaft$/, /^Gear 41/, /^Cover$/, /^Washer/, /^Cap screw/].map((title) =>
    steps.findIndex((step) => title.test(step.title)),
  );
  expect(places[0]).toBe(0);
  expect(places).toEqual(places.toSorted((a, b) => a - b));
});

describe.skipIf(noSharedData)('complete plans that a brute-force sweep confirms', () => {
  it.each([['slider-crank.step'], ['surgical-gripper.step'], ['cycloidal.glb', 'mm']] as [string, 'mm'?][])(
    '%s',
    async (name, unit) => {
      const { steps } = await completePlan(sharedFile(`cad/${name}`), unit);
      expect(steps.length).toBeLessThan(25);
    },
  );
});
