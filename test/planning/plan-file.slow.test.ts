import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Model } from '../../src/core/model.js';
import { formatPlan } from '../../src/planning/file/format-plan.js';
import { parsePlan } from '../../src/planning/file/parse-plan.js';
import type { FileStep, PlanFile } from '../../src/planning/file/plan-file.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { animengine, scratchFolder } from '../support/run.js';
import { findCollisions } from './brute-force.js';
import * as fixtures from './fixtures.js';
import { box, meshOf, modelOf, part, rod } from './fixtures.js';

const plates = fixtures.boltedPlates();
const { file } = findPlan({ model: plates });
const steps = file.steps ?? [];
const [base, lid, headWashers, bolts, nutWashers, nuts] = steps;

function follow(edits: Partial<PlanFile>, model = plates, from = file) {
  const planFile = parsePlan(formatPlan({ ...from, ...edits }, 'yaml'), 'plan.yaml');
  const outcome = findPlan({ model, planFile, file: 'plan.yaml' });
  expect(findCollisions(model, outcome.plan)).toEqual([]);
  return { ...outcome, titles: outcome.plan.steps.map(({ title }) => title) };
}

describe('following a plan file', () => {
  it.each(Object.keys(fixtures.SOLVABLE))('gives back the same file for %s', (name) => {
    const model = fixtures.SOLVABLE[name]();
    const first = findPlan({ model }).file;
    const again = follow({}, model, first);
    expect(again.file).toEqual(first);
    expect(again.plan.changes).toBeUndefined();
    expect(parsePlan(formatPlan(first, 'json'), 'plan.json').model).toEqual(first.model);
  });

  it('takes new orders, groups, titles, directions, names and additions', () => {
    const glue: FileStep = { title: 'Glue', parts: [], extras: [{ name: 'Epoxy', quantity: 2, unit: 'ml' }] };
    const washers = { parts: ['washer*'] };
    const tight = { ...nuts, title: 'Tighten', torque: '8 N·m', tools: ['10 mm spanner'] };
    const { plan, titles } = follow({
      title: 'Clamp',
      revision: 'B',
      names: { 'bolt*': 'M6 × 24' },
      steps: [base, glue, { ...lid, from: '-y' }, washers, bolts, tight],
    });
    expect(titles).toEqual(['Base', 'Glue', 'Lid', 'Washer (4 pieces)', 'M6 × 24 (2 pieces)', 'Tighten']);
    expect(plan).toMatchObject({ title: 'Clamp', revision: 'B', names: { 'bolt 1': 'M6 × 24' } });
    expect(plan.steps[1]).toEqual({ ...glue, moves: [] });
    expect(plan.steps[2].moves[0].path[0].direction[1]).toBeCloseTo(-1);
    expect(plan.steps[5]).toMatchObject({ torque: '8 N·m', tools: ['10 mm spanner'] });
  });

  it('splits a step whose parts cannot move at once', () => {
    const { plan, warnings } = follow({
      steps: [base, { parts: ['lid', 'bolt*'], from: ['-y', '+z', '+z'] }, nuts],
      leftOut: ['washer*'],
    });
    expect(plan.steps.length).toBe(4);
    expect(warnings).toEqual([expect.stringContaining('step 2 cannot all move at once')]);
  });

  it('leaves parts out, keeps groups whole and starts from the chosen base', () => {
    expect(follow({ leftOut: ['washer*'] }).titles).toEqual(['Base', 'Lid', 'Bolt (2 pieces)', 'Nut (2 pieces)']);
    expect(follow({ base: 'lid' }).titles[0]).toBe('Lid');
    const model = fixtures.pinnedPlug();
    const kept = [{ parts: ['core', 'pin', 'sleeve'], reason: 'bought' }];
    const { plan } = follow({ kept }, model, findPlan({ model }).file);
    expect(plan.steps.map(({ parts }) => parts.length)).toEqual([1, 3]);
    expect(plan.kept).toMatchObject([{ reason: 'bought' }]);
  });

  it('lets a part that is marked as flexible answer what was forced', () => {
    const model = fixtures.chainLinks();
    const stuck = findPlan({ model }).file;
    expect(follow({}, model, stuck).plan.forced).toHaveLength(1);
    expect(follow({ flexible: ['link b'] }, model, stuck).plan).toMatchObject({ forced: [], flexible: ['link b'] });
  });

  it.each([
    [[base, headWashers, bolts, lid, nutWashers, nuts], /step 4 \(Lid\): "lid" would run into "(bolt|washer)/],
    [steps.with(3, { ...bolts, from: '+x' }), /step 4 .*"bolt \d" would run into.*\n.*could come from \+z/],
    [steps.with(5, { ...nuts, from: '+y' }), /step 6 .*"nut \d" would run into "bolt \d"/],
    [[...steps, lid], /step 7 .*"lid" is already in place/],
    [steps.with(1, { parts: ['lidd'] }), /step 2: no part is called "lidd"\nDid you mean "lid"/],
    [steps.with(5, { ...nuts, within: 'Nuts' }), /"Nuts" is built but never fitted/],
  ])('names the step and the cause of a bad edit (%#)', (edited, message) => {
    expect(() => follow({ steps: edited })).toThrow(message);
  });

  it('reports every conflict in one run, each with its remedy', () => {
    const edited = [base, headWashers, bolts, lid, { parts: ['washr 12'] }, { ...nuts, from: '+y' }, lid];
    const lines = [
      /plan.yaml: there are 5 conflicts/,
      /step 5: no part is called "washr 12"\n {2}Did you mean/,
      /step 4 \(Lid\): "lid" would run into .*\n {2}Move this step before step/,
      /step 6 .*"nut 1" would run into .*\n {2}It could come from -z/,
      /step 7 \(Lid\): "lid" is already in place\n {2}It went in at step 4/,
    ];
    for (const line of lines) expect(() => follow({ steps: edited })).toThrow(line);
  });

  it('frees a moved step of the direction and the title that the planner wrote, but not of the user’s', () => {
    const model = modelOf(
      part('bed', box([-50, -50, -5], [50, 50, 0]).add(box([20, -20, 0], [30, 20, 10]))),
      part('block', box([0, -10, 0], [10, 10, 10])),
      part('roof', box([0, -20, 10], [40, 20, 12])),
    );
    const first = findPlan({ model }).file;
    const [bed, block, roof] = first.steps ?? [];
    expect(block).toMatchObject({ title: 'Block', from: '+z' });
    const { plan, file: moved } = follow({ steps: [bed, roof, block], names: { block: 'Stop' } }, model, first);
    expect(plan.steps[2].title).toBe('Stop');
    expect(moved.steps?.[2].from).not.toBe('+z');
    expect(() => follow({ steps: [bed, roof, { ...block, from: 'z' }] }, model, first)).toThrow(
      /"block" would run into "roof"/,
    );
    const merged = follow({
      steps: [base, lid, { ...headWashers, parts: [...headWashers.parts, ...bolts.parts] }, nutWashers, nuts],
    });
    expect(merged.titles[2]).toBe('Washer (2 pieces), Bolt (2 pieces)');
  });

  it('names a group that the tree does not know', () => {
    const model = fixtures.bearingOnShaft();
    const { titles, file: named } = follow({ names: { 'Bearing*': '6004' } }, model, findPlan({ model }).file);
    expect([titles[1], follow({}, model, named).titles[1]]).toEqual(['6004', '6004']);
  });

  it.each([
    ['steps: [', /line 1, column 9: this cannot be read/],
    ['', /not a plan/],
    ['version: 2', /"version": must be 1/],
    ['steps:\n  - parts: a\n    notes: b', /line 3, column 5, step 1: there is no key "notes"\nDid you mean "note"/],
    ['steps:\n  - from: [0, 0, 0]', /line 2, column 11, step 1: "from"/],
    ['keep: *motor', /Quote a pattern/],
  ])('explains the faulty file %j', (text, message) => {
    expect(() => parsePlan(text, 'plan.yaml')).toThrow(message);
  });
});

describe('after a new export', () => {
  const noted = {
    steps: steps.with(1, { ...lid, title: 'Close it', note: 'Mind the seal.' }),
    names: { 'bolt 1': 'Left bolt' },
  };

  it('finds the same parts under swapped ids', () => {
    const swap = (id: string) => ({ 'bolt 1': 'bolt 2', 'bolt 2': 'bolt 1', lid: 'lid-7' })[id] ?? id;
    const model: Model = { ...plates, parts: plates.parts.map((one) => ({ ...one, id: swap(one.id) })).reverse() };
    const { plan } = follow(noted, model);
    expect(plan.steps[1]).toMatchObject({ parts: ['lid-7'], title: 'Close it', note: 'Mind the seal.' });
    expect(plan.names).toEqual({ 'bolt 2': 'Left bolt' });
    expect(plan.changes).toEqual([expect.stringMatching(/^renumbered/)]);
  });

  it('plans new parts round the edits, and drops those that have gone', () => {
    const grown = fixtures.boltedPlates([
      [-15, 0, 0],
      [15, 0, 0],
      [0, 14, 0],
    ]);
    const parts = [...grown.parts, part('guard', box([-25, -22, 11.5], [25, 5, 14]))];
    const { plan, titles } = follow({ steps: noted.steps }, { ...grown, parts });
    expect(titles).toEqual([
      'Base',
      'Close it',
      'Washer (3 pieces)',
      'Bolt (3 pieces)',
      'Guard',
      'Washer (3 pieces)',
      'Nut (3 pieces)',
    ]);
    expect(plan.changes?.join('\n')).toMatch(/^new: bolt 3.*guard\nchanged shape: base, lid$/);
    const shrunk = follow({}, { ...plates, parts: plates.parts.filter(({ id }) => id !== 'washer 12') });
    expect([shrunk.titles[4], shrunk.plan.changes]).toEqual(['Washer', ['removed: washer 12']]);
  });
});

describe('the plan command', () => {
  function objOf(shapes: Record<string, ReturnType<typeof box>>) {
    let before = 1;
    const objects = Object.entries(shapes).map(([name, shape]) => {
      const { positions, indices } = meshOf(shape);
      const rows = (mark: string, values: number[]) =>
        values.flatMap((_, i) => (i % 3 === 0 ? `${mark} ${values.slice(i, i + 3).join(' ')}` : []));
      const lines = [
        `o ${name}`,
        ...rows('v', [...positions]),
        ...rows(
          'f',
          [...indices].map((i) => i + before),
        ),
      ];
      before += positions.length / 3;
      return lines.join('\n');
    });
    return objects.join('\n');
  }
  const shapes = { bed: box([-50, -50, -5], [50, 50, 0]), motor_body: rod(10, 0, 20), motor_cap: rod(10, 20, 24) };

  it('writes, keeps, follows and freezes', async () => {
    const cwd = scratchFolder({
      'a.obj': objOf(shapes),
      'b.obj': objOf({ ...shapes, peg: box([30, 0, 0], [35, 5, 9]) }),
    });
    const run = (...args: string[]) => animengine(['plan', ...args, '--unit', 'm', '--up', 'z'], { cwd });
    expect((await run('a.obj', '--keep', 'motor*', '-o', 'plan.json')).stdout).toContain('2 steps, complete');
    const written = JSON.parse(readFileSync(join(cwd, 'plan.json'), 'utf8'));
    expect(written).toMatchObject({ version: 1, unresolved: [], kept: [{ parts: ['motor_body', 'motor_cap'] }] });
    expect(await run('a.obj', '--plan', 'plan.json', '--frozen')).toMatchObject({ code: 0 });
    expect(await run('b.obj', '--plan', 'plan.json', '--frozen')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('new: peg'),
    });
    writeFileSync(join(cwd, 'photo.yaml'), 'steps: [{title: Wire it, photo: gone.png}]');
    expect(await run('a.obj', '--plan', 'photo.yaml')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('gone.png'),
    });
  });

  it('refuses a plan for another model', () => {
    expect(() => follow({}, modelOf(part('anvil', box([0, 0, 0], [1, 2, 3]))))).toThrow(/for another model/);
  });
});
