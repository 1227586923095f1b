import { beforeAll, describe, expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import type { Model } from '../../src/core/model.js';
import type { Vec3 } from '../../src/core/vectors.js';
import { castOf } from '../../src/directing/actors.js';
import { directAssembly } from '../../src/directing/assemble.js';
import { makeStoryboard } from '../../src/directing/storyboard.js';
import { startSession } from '../../src/node/session.js';
import type { Plan, Step } from '../../src/planning/plan.js';
import { planWithFile } from '../../src/planning/plan-assembly.js';
import { gltfText } from '../formats/models/samples.js';
import { animengine, scratchFolder } from '../support/run.js';
import { checked, part, solid } from './rigs.js';

/** A bolt through a washer and a flange, into a nut that it overlaps. */
const { model } = makeAnimation({
  name: 'joint',
  up: 'x',
  parts: [
    part('flange', [solid('pipe', [0.01, 0.06, 0.06], { inner: 11 / 60 })]),
    part('washer', [solid('pipe', [0.002, 0.02, 0.02], { inner: 0.53 }, 0.006)]),
    part('bolt', [
      solid('cylinder', [0.024, 0.01, 0.01], {}, -0.005),
      solid('cylinder', [0.006, 0.016, 0.016], {}, 0.01),
    ]),
    part('nut', [solid('pipe', [0.008, 0.017, 0.017], { inner: 0.5 }, -0.009)]),
  ],
} satisfies Model);

describe('a planned assembly', () => {
  const session = startSession({});
  let plan: Plan;
  beforeAll(async () => {
    ({ plan } = await planWithFile(model, session));
  });

  async function hitsOf(steps: readonly Step[]) {
    const animation = directAssembly(await makeStoryboard(model, { ...plan, steps }, castOf(model), session.host));
    return checked(animation).collisions.map(({ parts }) => parts.join('/'));
  }
  const last = (id: string) =>
    plan.steps.toSorted((a, b) => Number(a.parts.includes(id)) - Number(b.parts.includes(id)));
  const redirected = (id: string, direction: Vec3) =>
    last(id).map((step) =>
      step.parts.includes(id) ? { ...step, moves: [{ parts: [id], path: [{ direction, distance: 0.08 }] }] } : step,
    );

  it('passes as planned', async () => expect(await hitsOf(plan.steps)).toEqual([]));

  it('is caught with the washer put on after its bolt', async () => {
    expect(await hitsOf(last('washer'))).toEqual(['washer/bolt']);
  });

  it('is caught with the bolt going sideways through the nut', async () => {
    expect(await hitsOf(redirected('bolt', [0, 1, 0]))).toContain('bolt/nut');
  });
});

describe('the command', () => {
  /** A box that slides along x towards another, which begins at 5. */
  function sliding(to: number) {
    const nodes = [
      { name: 'slide', mesh: 0 },
      { name: 'stop', mesh: 0, translation: [5, 0.5, 0.5] },
    ];
    const animations = [
      { samplers: [{ input: 2, output: 3 }], channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }] },
    ];
    return {
      cwd: scratchFolder({
        'a.gltf': gltfText({ nodes, animations }, ['SCALAR', [0, 1]], ['VEC3', [0, 0, 0, to, 0, 0]]),
      }),
    };
  }

  it('exits 0 where nothing collides', async () => {
    expect(await animengine(['check', 'a.gltf'], sliding(4))).toMatchObject({
      code: 0,
      stdout: 'No collisions among 2 parts.\n',
    });
  });

  it('exits 1 and lists what does', async () => {
    const { code, stdout } = await animengine(['check', 'a.gltf', '--json'], sliding(4.25));
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      collisions: [{ parts: ['slide', 'stop'], end: 1, depth: expect.closeTo(0.25, 3) }],
    });
  });
});
