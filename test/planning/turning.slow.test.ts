import { describe, expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import { DEGREE } from '../../src/core/numbers.js';
import { applyPose, rotationAbout } from '../../src/core/pose.js';
import { seededRandom } from '../../src/core/random.js';
import { distance, normalize, type Vec3 } from '../../src/core/vectors.js';
import { check } from '../../src/index.js';
import { formatPlan } from '../../src/planning/file/format-plan.js';
import { parsePlan } from '../../src/planning/file/parse-plan.js';
import { formatPath, parsePath } from '../../src/planning/file/path-text.js';
import { findPlan } from '../../src/planning/find-plan.js';
import { displacementAt, legOfMotion } from '../../src/planning/legs.js';
import { findCollisions } from './brute-force.js';
import { disguise } from './fixtures.js';
import { bayonet, boardInTray, hook, rodWithZBend } from './known-answers.js';

describe.each([
  ['a bayonet', bayonet, [0, 0, 1]],
  ['a hook', hook, [0, 1, 0]],
  ['a board in a tray', boardInTray, [0, 1, 0]],
  ['a rod with a Z-bend', rodWithZBend, undefined],
])('%s', (_, make, axis) => {
  const model = make();
  const { plan, file } = findPlan({ model });
  const [{ path }] = plan.steps[1].moves;

  it('turns in, clear by brute force and by the check, and comes from outside unturned', async () => {
    expect([plan.forced, plan.flexible, findCollisions(model, plan, { points: 400, poses: 20 })]).toEqual([[], [], []]);
    // A round rod may roll as it is threaded in, so its axis is not fixed.
    expect(path.find(({ turn }) => turn)?.direction.map(Math.abs)).toEqual(
      axis?.map((value) => expect.closeTo(value, 4)) ?? expect.any(Array),
    );
    expect(Math.abs(displacementAt(path).rotation[3])).toBeCloseTo(1, 9);
    expect((await check(makeAnimation(model))).ok).toBe(true);
  });

  it('keeps its turn in the plan file, and is followed from there', () => {
    expect(file.steps?.[1].from).toMatch(/turning -?[\d.]+° about/);
    const planFile = { ...parsePlan(formatPlan(file, 'yaml'), 'plan.yaml'), written: undefined };
    expect(findPlan({ model, planFile, file: 'plan.yaml' }).file.steps).toEqual(file.steps);
  });

  it.each([1, 2, 4])('is found at another size and attitude, and followed from its file (seed %i)', (seed) => {
    const turned = disguise(model, seed);
    const other = findPlan({ model: turned });
    expect([other.plan.forced, findCollisions(turned, other.plan)]).toEqual([[], []]);
    const planFile = { ...parsePlan(formatPlan(other.file, 'yaml'), 'plan.yaml'), written: undefined };
    expect(findPlan({ model: turned, planFile, file: 'plan.yaml' }).plan.forced).toEqual([]);
  });
});

it.each([1, 2, 3])('gives any displacement as one screw motion (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const point = (): Vec3 => [random() - 0.5, random() - 0.5, random() - 0.5];
  const motion = { position: point(), rotation: rotationAbout(normalize(point()), 6 * random()) };
  const leg = legOfMotion(motion, { middle: point(), radius: 1, slack: 1e-9 });
  const probe = point();
  expect(distance(applyPose(displacementAt([leg]), probe), applyPose(motion, probe))).toBeLessThan(1e-12);
  expect(leg.distance).toBeGreaterThan(0);
});

it('turns a bayonet as far as its slot is', () => {
  const [{ turn }] = findPlan({ model: bayonet() }).plan.steps[1].moves[0].path;
  expect(Math.abs(turn?.angle ?? 0) / DEGREE).toBeCloseTo(50, -0.5);
});

it('refuses a written turn that goes the wrong way', () => {
  const steps = [{ parts: ['socket'] }, { parts: ['plug'], from: '+z turning -50 deg about 0 0 0 mm, then +z' }];
  expect(() => findPlan({ model: bayonet(), planFile: { version: 1, steps } })).toThrow(
    /"plug" would run into "socket"/,
  );
});

it.each([
  '+z',
  '+z 12 mm, then -x',
  '-y turning -30° about 1 2.5 0 mm, then +z 4 mm turning 720° about 0 0 0 mm, then 0.6 0.8 0',
])('reads and writes the path %j', (text) => {
  const path = parsePath(text);
  expect(path && formatPath(path)).toBe(text);
});

it.each(['+z turning 30°, then +z', '+z turning 30° about 1 2 mm, then +z', '+z, then +x', '+z 0 mm, then +x'])(
  'refuses the path %j',
  (text) => {
    expect(parsePath(text)).toBeUndefined();
  },
);
