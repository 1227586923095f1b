import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { type Animation, makeAnimation, type Track } from '../../src/core/animation.js';
import { makeKeys, poseValues } from '../../src/core/keys.js';
import type { Part, Shape } from '../../src/core/model.js';
import { IDENTITY_POSE, type Pose, rotationAbout, translation, turnAbout } from '../../src/core/pose.js';
import { sample } from '../../src/core/sample.js';
import { add, distance, type Vec3 } from '../../src/core/vectors.js';
import { check, load, manual, render } from '../../src/index.js';
import { visibleBounds } from '../../src/templates/placed-meshes.js';
import { decodePixels } from '../support/agreement.js';
import { exportGlb, exportHtml, sceneFile } from '../support/exported.js';
import { scratchFolder } from '../support/run.js';

const BOX = { id: 'body', type: 'template', template: 'box', size: [1, 0.5, 0.2] } as const;
const part = (id: string, more: Partial<Part> = {}): Part => ({
  id,
  name: id,
  pose: IDENTITY_POSE,
  shapes: [BOX],
  ...more,
});
const animationOf = (parts: Part[], tracks: Track[], more: Partial<Animation> = {}) =>
  makeAnimation({ name: 'm', up: 'z', parts }, { tracks, end: 2, ...more });
const poses = (poseAt: (time: number) => Pose, count = 21) =>
  makeKeys(
    Array.from({ length: count }, (_, i) => (2 * i) / (count - 1)).map((time) => [time, poseValues(poseAt(time))]),
  );
const KEY_TIMES = [0, 0.3, 0.7, 1.2, 1.9];

/** The furthest that the box round any part lies from where it should. */
function worstShift(original: Animation, copy: Animation, times = KEY_TIMES): number {
  const shifts = times.flatMap((time) => {
    const copies = new Map(sample(copy, time).parts.map((state) => [state.part.id, state]));
    return sample(original, time).parts.map((state) => {
      const [ours, theirs] = [state, copies.get(state.part.id)].map((one) => visibleBounds(one ? [one] : []));
      return ours.min[0] === theirs.min[0] && ours.min[0] === Infinity
        ? 0
        : Math.max(distance(ours.min, theirs.min), distance(ours.max, theirs.max));
    });
  });
  return Math.max(...shifts);
}

async function partsList(input: string) {
  const path = join(scratchFolder(), 'parts.csv');
  await manual(input, path);
  return readFileSync(path, 'utf8')
    .split('\n')
    .map((line) => line.replace(/^\d+,/, ''))
    .sort();
}

describe('our own GLB, read back', () => {
  const STACK = `parts:
  plate: { shape: { type: box, size: [0.3, 0.02, 0.3] } }
  post-1: { shape: { type: box, size: [0.04, 0.1, 0.04] }, position: [0.1, 0.06, 0] }
  post-2: { shape: { type: box, size: [0.04, 0.1, 0.04] }, position: [-0.1, 0.06, 0] }
  beam: { shape: { type: box, size: [0.26, 0.02, 0.04] }, position: [0, 0.12, 0] }
`;

  test.each(['assemble', 'disassemble', 'explode'] as const)(
    'lists all the parts after --motion %s',
    async (motion) => {
      const scene = sceneFile(STACK);
      const { path } = await exportGlb(scene, { motion });
      const list = await partsList(path);
      expect(list).toEqual(await partsList(scene));
      expect(list.filter((line) => /^(Plate,1|Post,2|Beam,1),/.test(line))).toHaveLength(3);
      expect((await check(path)).ok).toBe(true);
    },
  );

  test('lists them from an archive and from a folder too', async () => {
    const { path, bytes } = await exportGlb(sceneFile(STACK), { motion: 'assemble' });
    const zip = join(scratchFolder({ 'a.zip': zipSync({ 'a.glb': bytes }) }), 'a.zip');
    expect(await partsList(zip)).toEqual(await partsList(path));
    expect(await partsList(scratchFolder({ 'a.glb': bytes }))).toEqual(await partsList(path));
  });

  test('lists them where a scene places it', async () => {
    const { bytes } = await exportGlb(sceneFile(STACK), { motion: 'assemble' });
    const list = await partsList(sceneFile('parts:\n  stack: { file: a.glb }\n', { 'a.glb': bytes }));
    expect(list.filter((line) => /^(Plate,1|Post,2|Beam,1),/.test(line))).toHaveLength(3);
  });

  test('has parts that appear as visibility, and their collision is found', async () => {
    const scene = sceneFile(`duration: 3 s
parts:
  wall: { shape: { type: box, size: 0.2 }, visible: time > 0.5 }
  dart: { shape: { type: box, size: 0.05 }, visible: time > 1, position: [1.5 - time / 2, 0, 0] }
`);
    const { path } = await exportGlb(scene);
    const channels = (await load(path)).tracks.map(({ part, channel }) => `${part} ${channel}`);
    expect(channels).toEqual(['wall visible', 'dart pose', 'dart visible']);
    // They still overlap at the end, which is the pose that the file's nodes hold.
    const { collisions } = await check(path);
    expect(collisions.map(({ parts }) => parts.toSorted())).toEqual([['dart', 'wall']]);
    expect(collisions[0].start).toBeCloseTo(2.75, 1);
  });

  test('has the same parts, names and kinds of shape', async () => {
    const shapes: Shape[] = [
      BOX,
      { ...BOX, id: 'ram' },
      { id: 'hose', type: 'polyline', points: Float32Array.of(0, 0, 0, 0, 2, 0), radius: 0.1 },
      { id: 'dust', type: 'swarm', item: BOX, points: new Float32Array(6) },
    ];
    const original = animationOf(
      [
        part('node 1', { name: 'Press', shapes }),
        part('7', { name: 'Press', parent: 'node 1', scale: [2, 2, 2], sizeIsGuessed: true }),
        part('free', { parent: '7' }),
        part('wire', { shapes: [{ id: 'line', type: 'polyline', points: Float32Array.of(0, 0, 0, 3, 0, 0) }] }),
        part('floor', { backdrop: true }),
      ],
      [
        {
          part: 'node 1',
          shape: 'ram',
          channel: 'size',
          keys: makeKeys([
            [0, [1, 1, 1]],
            [2, [5, 1, 1]],
          ]),
        },
        {
          part: 'node 1',
          shape: 'dust',
          channel: 'points',
          keys: makeKeys([
            [0, [0, 0, 0, NaN, 0, 0]],
            [1, [0, -3, 0, 0, 0, 4]],
            [2, [NaN, 0, 0, 0, 0, 9]],
          ]),
        },
        { part: 'free', channel: 'worldPose', keys: poses((time) => translation([time, 1, 0])) },
      ],
      { planFaults: { bends: [{ part: 'free', give: 0.002 }], forced: [], unresolved: [['free']] } },
    );
    const copy = await load((await exportGlb(original)).path);
    const outline = ({ model }: Animation) =>
      model.parts.map(({ id, name, parent, backdrop, sizeIsGuessed, shapes }) => ({
        ...{ id, name, parent, backdrop, sizeIsGuessed },
        shapes: shapes.map((shape) => [shape.id, shape.type.replace('template', 'mesh')]),
      }));
    expect(outline(copy)).toEqual(outline(original));
    expect(copy.planFaults).toEqual(original.planFaults);
    expect(worstShift(original, copy)).toBeLessThan(1e-3);
  });

  test('gives no verdict where its input could give none', async () => {
    const gaps = [{ kind: 'shape', reason: 'a mesh is missing', advice: 'Find it.' }] as const;
    const { path } = await exportGlb(animationOf([part('a')], [], { gaps }));
    expect((await load(path)).gaps.map(({ kind }) => kind)).toEqual(['shape']);
  });
});

describe('far from the origin', () => {
  const SITE: Vec3 = [431_207.3, 5_712_944.6, 118.4];
  const farBox = { ...BOX, pose: translation(SITE) };
  const spin = (time: number): Pose['rotation'] => rotationAbout([0, 0, 1], time);
  const cases: Record<string, Animation> = {
    vertices: animationOf(
      [part('a', { shapes: [farBox] })],
      [{ part: 'a', channel: 'pose', keys: poses((time) => translation([time, 0, 0])) }],
    ),
    poses: animationOf(
      [part('a', { pose: translation(SITE) }), part('b', { parent: 'a' })],
      [{ part: 'b', channel: 'pose', keys: poses((time) => ({ position: [time, 0, 0], rotation: spin(time) })) }],
    ),
    keys: animationOf(
      [part('a'), part('b', { pose: translation(SITE) })],
      [
        {
          part: 'a',
          channel: 'worldPose',
          keys: poses((time) => ({ position: add(SITE, [0.3 * time, 0, 0]), rotation: spin(time) })),
        },
      ],
    ),
    'a turn about far vertices': animationOf(
      [part('a', { shapes: [farBox] }), part('b', { parent: 'a', pose: translation(add(SITE, [0, 1, 0])) })],
      [{ part: 'a', channel: 'pose', keys: poses((time) => turnAbout(SITE, [0, 0, 1], 1e-3 * time)) }],
    ),
  };

  test.each(Object.keys(cases))('an offset in %s distorts neither a GLB nor a page', async (name) => {
    const original = cases[name];
    expect(worstShift(original, await load((await exportGlb(original)).path))).toBeLessThan(3e-4);
    expect(worstShift(original, (await exportHtml(original)).animation)).toBeLessThan(3e-4);
  });

  test('a picture is the same as at the origin', async () => {
    const pixelsAt = async (site: Vec3) => {
      const parts = [
        part('a', { shapes: [{ ...BOX, pose: translation(site) }] }),
        part('b', { pose: translation(site) }),
      ];
      const keys = poses((time) => ({ position: add(site, [0, 0, 0.3 * time]), rotation: spin(time) }));
      const path = join(scratchFolder(), 'a.png');
      await render(animationOf(parts, [{ part: 'b', channel: 'pose', keys }]), path, {
        size: [240, 180],
        mode: 'shadows',
      });
      return decodePixels(readFileSync(path));
    };
    const [near, far] = [await pixelsAt([0, 0, 0]), await pixelsAt(SITE)];
    expect(near.filter((value, i) => Math.abs(value - far[i]) > 8)).toHaveLength(0);
  });

  test('other programs see the same, as no single-precision number is large', async () => {
    for (const original of Object.values(cases)) {
      const root = (await new NodeIO().read((await exportGlb(original)).path)).getRoot();
      const numbers = root.listAccessors().flatMap((accessor) => [...(accessor.getArray() ?? [])]);
      expect(Math.max(...numbers.map(Math.abs))).toBeLessThan(100);
    }
  });
});

describe('a chain of 3,000 links', () => {
  const link = { ...BOX, size: [0.01, 0.005, 0.005] } as const;
  const parts = Array.from({ length: 3000 }, (_, i) =>
    part(`link${i}`, { parent: i > 0 ? `link${i - 1}` : undefined, pose: translation([0.011, 0, 0]), shapes: [link] }),
  );
  const chain = animationOf(parts, [
    { part: 'link0', channel: 'pose', keys: poses((time) => translation([0, time, 0]), 2) },
    { part: 'link2999', channel: 'worldPose', keys: poses((time) => translation([33, 0, time]), 2) },
  ]);

  test('is written as GLB, and read back whole', async () => {
    const path = join(scratchFolder(), 'a.glb');
    await render(chain, path);
    const copy = await load(path);
    expect(copy.model.parts.map(({ parent }) => parent)).toEqual(parts.map(({ parent }) => parent));
    expect(worstShift(chain, copy, [1])).toBeLessThan(1e-3);
  });

  test('is written as HTML, SVG and PDF', async () => {
    expect((await exportHtml(chain)).animation.model.parts).toHaveLength(3000);
    const paths = ['a.svg', 'a.pdf'].map((name) => join(scratchFolder(), name));
    await render(chain, paths, { to: 0.1, size: [480, 320] });
    expect(readFileSync(paths[0], 'utf8')).toContain('link2999');
  });
});
