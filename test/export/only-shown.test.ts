import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type Animation, makeAnimation, type Track } from '../../src/core/animation.js';
import { isKeys, type Keys, makeKeys, poseValues, sampleKeys } from '../../src/core/keys.js';
import type { Part } from '../../src/core/model.js';
import { IDENTITY_POSE, translation } from '../../src/core/pose.js';
import { cropKeys } from '../../src/export/web/shown/crop-keys.js';
import { load, type RenderOptions, render } from '../../src/index.js';
import { pictureAt, prepareFilm } from '../../src/look/film.js';
import { exportGlb, exportHtml, sceneFile } from '../support/exported.js';
import { scratchFolder } from '../support/run.js';
import { projectFile } from '../support/shared.js';

const BOX = { id: 'body', type: 'template', template: 'box', size: [1, 1, 1] } as const;
const part = (id: string, more: Partial<Part> = {}): Part => ({
  id,
  name: id,
  pose: IDENTITY_POSE,
  shapes: [BOX],
  ...more,
});
const switched = (id: string, ...keys: [number, number][]): Track => ({
  part: id,
  channel: 'visible',
  keys: makeKeys(keys, true),
});
const ramp = (from: number[], to: number[]) =>
  makeKeys([
    [0, from],
    [10, to],
  ]);
const RANGE = { from: 2, to: 6 };

/** Whatever has "SECRET" in it is not shown from 2 s to 6 s. */
function prototype(): Animation {
  const parts = [
    part('frame', { shapes: [BOX, { ...BOX, id: 'SECRET-hull', hidden: true, collisionOnly: true }] }),
    part('slide', { pose: translation([777, 0, 0]) }),
    part('flash'),
    part('group', { shapes: [] }),
    part('lamp', { parent: 'group' }),
    part('SECRET-off', { hidden: true }),
    part('SECRET-child', { parent: 'SECRET-off' }),
    part('SECRET-clear', { opacity: 0 }),
    part('SECRET-shrunk', { shapes: [{ ...BOX, size: [0, 0, 0] }] }),
    part('SECRET-early'),
    part('SECRET-late'),
    part('SECRET-faded'),
    part('SECRET-shift', { shapes: [] }),
    part('SECRET-turn', { parent: 'SECRET-shift' }),
    part('SECRET-tip', { shapes: [], pose: translation([0, 3, 0]) }),
    part('SECRET-filtered'),
  ];
  const tracks: Track[] = [
    { part: 'slide', channel: 'pose', keys: ramp(poseValues(IDENTITY_POSE), poseValues(translation([10, 0, 0]))) },
    switched('flash', [0, 0], [3, 1], [3.0001, 0]),
    switched('SECRET-early', [0, 1], [2, 0]),
    switched('SECRET-late', [0, 0], [6.01, 1]),
    {
      part: 'SECRET-faded',
      channel: 'opacity',
      keys: makeKeys([
        [6, 0],
        [7, 1],
      ]),
    },
    // Each is switched on for a while, but never both together.
    switched('SECRET-shift', [0, 1], [4, 0]),
    switched('SECRET-turn', [0, 0], [4, 1]),
  ];
  const point = [0, 0, 0] as const;
  return makeAnimation(
    { name: 'rig', up: 'y', parts },
    {
      end: 10,
      tracks,
      annotations: [
        { type: 'caption', text: 'Running', start: 1, end: 9 },
        { type: 'caption', text: 'SECRET before', end: 2 },
        { type: 'caption', text: 'SECRET after', start: 7 },
        {
          type: 'caption',
          text: 'SECRET clear',
          opacity: makeKeys([
            [6, 0],
            [8, 1],
          ]),
        },
        { type: 'label', text: 'SECRET label', at: { part: 'SECRET-late', point } },
        { type: 'label', text: 'Tip', at: { part: 'SECRET-tip', point: ramp([0, 0, 0], [1, 0, 0]) } },
        { type: 'value', signal: 'force' },
        { type: 'value', signal: 'SECRET.cost', start: 8 },
        { type: 'section', at: { point }, normal: [1, 0, 0], parts: ['frame', 'SECRET-off'] },
      ],
      signals: ['force', 'SECRET.cost'].map((name) => ({ name, keys: ramp([0], [1000]) })),
      cameras: [
        {
          name: 'film',
          cuts: [
            { time: 0, camera: 'wide' },
            { time: 8, camera: 'SECRET view' },
          ],
        },
        { name: 'wide', target: ramp([0, 0, 0], [5, 0, 0]) },
        { name: 'SECRET view' },
      ],
      steps: [
        { title: 'SECRET first', parts: ['frame'], start: 0, end: 2 },
        { title: 'Lamp', parts: ['lamp', 'SECRET-off'], start: 2, end: 5 },
        { title: 'SECRET last', parts: ['SECRET-late'], start: 5, end: 10 },
      ],
      markers: [
        { time: 3, label: 'slide stops' },
        { time: 4, label: 'slide hits SECRET-off' },
        { time: 9, label: 'SECRET event' },
      ],
      explodeOffsets: [{ part: 'SECRET-off', offset: [1, 0, 0] }],
      partsList: [{ name: 'SECRET glue', quantity: 1, parts: [] }],
      planFaults: {
        bends: [{ part: 'SECRET-off', give: 1 }],
        forced: [{ parts: ['lamp'], through: ['SECRET-off'], depth: 1, accepted: false }],
        unresolved: [['SECRET-off', 'lamp']],
      },
      gaps: [{ kind: 'shape', reason: 'SECRET.stl is missing', advice: 'Find it.' }],
      warnings: ['SECRET warning'],
    },
  );
}
const OPTIONS: RenderOptions = {
  ...RANGE,
  hide: ['SECRET-filtered'],
  ghost: ['SECRET-off', 'lamp'],
  follow: 'SECRET-tip',
};
const SHOWN = ['frame', 'slide', 'flash', 'group', 'lamp'];

function allKeys(value: unknown): Keys[] {
  if (isKeys(value)) return [value];
  return typeof value === 'object' && value && !ArrayBuffer.isView(value) ? Object.values(value).flatMap(allKeys) : [];
}

test('a GLB has a node for each part that is shown or has one below it, and nothing of the others', async () => {
  const { json, text } = await exportGlb(prototype(), { ...OPTIONS, at: 10 });
  expect(json.nodes?.map(({ name }) => name)).toEqual(SHOWN);
  expect(text).not.toContain('SECRET');
  expect(json.nodes?.[1].translation).toEqual([6, 0, 0]);
});

test('--frames narrows a GLB, a page and an SVG to the time of those frames', async () => {
  const options: RenderOptions = { hide: ['SECRET-filtered'], fps: 10, frames: [20, 61], size: [320, 240] };
  expect((await exportGlb(prototype(), options)).json.nodes?.map(({ name }) => name)).toEqual(SHOWN);
  expect((await exportHtml(prototype(), options)).document.playback).toMatchObject({ from: 2, to: 6, speed: 1 });
  const path = join(scratchFolder(), 'a.svg');
  await render(prototype(), path, options);
  expect(readFileSync(path, 'utf8')).toContain('Running');
  expect(readFileSync(path, 'utf8')).not.toContain('SECRET');
});

describe('a page', () => {
  test('holds what it shows, and no name or text besides', async () => {
    const { animation, text } = await exportHtml(prototype(), OPTIONS);
    expect(text).not.toContain('SECRET');
    expect(animation.model.parts.map(({ id }) => id)).toEqual([...SHOWN, 'point']);
    expect(animation.annotations.map(({ type }) => type)).toEqual(['caption', 'label', 'value', 'section']);
    expect(animation.steps).toEqual([{ title: 'Lamp', parts: ['lamp'], start: 2, end: 5, number: 2 }]);
    expect(animation.markers).toEqual([{ time: 3, label: 'slide stops' }]);
  });

  test('has no key and no pose from outside the range', async () => {
    const { animation } = await exportHtml(prototype(), OPTIONS);
    const times = allKeys(animation).flatMap((keys) => [...keys.times]);
    expect([Math.min(...times), Math.max(...times)]).toEqual([2, 6]);
    expect([...(animation.signals[0].keys?.values ?? [])]).toEqual([200, 600]);
    expect(animation.model.parts[1].pose.position).toEqual([2, 0, 0]);
  });

  test('can be drawn with the options that it was given', async () => {
    const { document } = await exportHtml(prototype(), OPTIONS);
    expect(document.options).toMatchObject({ ghost: ['lamp'], follow: 'point' });
    const film = prepareFilm({ ...document, still: false }, () => {});
    expect(pictureAt(film, 4).views[0].solids.map((solid) => solid.part)).toEqual(['frame', 'slide', 'lamp']);
  });

  test('has no captions with --no-text', async () => {
    expect((await exportHtml(prototype(), { ...OPTIONS, text: false })).text).not.toMatch(/Running|Tip|force\b/);
  });

  test('does not take along a field that it does not know', async () => {
    const extra = { note: 'SECRET' };
    const parts = [{ ...part('a', { shapes: [{ ...BOX, ...extra }] }), ...extra }];
    const animation = { ...makeAnimation({ name: 'm', up: 'y', parts, ...extra }), ...extra };
    expect((await exportHtml(animation, { motion: 'none' })).text).not.toContain('SECRET');
  });

  test('of a loaded scene keeps nothing of its origin, and of an assembly nothing of later steps', async () => {
    const box = (x: number) => `{ shape: { type: box, size: ${0.4 - x} }, position: [0, ${8 * x}, 0] }`;
    const path = sceneFile(`parts:\n  base: ${box(0)}\n  middle: ${box(0.1)}\n  crown: ${box(0.2)}\n`);
    const loaded = await load(path, { motion: 'assemble' });
    const last = loaded.steps[loaded.steps.length - 1];
    const { text } = await exportHtml(loaded, { to: last.start - 0.01 });
    expect(text.toLowerCase()).not.toContain(last.parts[0]);
    expect(text).toContain(loaded.steps[0].parts[0]);
    expect(text).not.toContain(join(path, '..'));
  });

  test('keeps the colours of the video, though it lacks some parts', async () => {
    const rings = await load(projectFile('examples/scenes/rings.yaml'));
    const [first, ...others] = rings.model.parts;
    const input = {
      ...rings,
      annotations: [],
      model: { ...rings.model, parts: [{ ...first, opacity: 0 }, ...others] },
    };
    const [whole, fewer] = [await exportHtml(rings), await exportHtml(input)];
    expect(fewer.document.paints?.[0]).toEqual(whole.document.paints?.[0].slice(1));
  });
});

test.each([
  [0, 4],
  [1, 2],
  [2, 2],
  [0.5, 3.5],
  [2, 9],
  [-3, -1],
  [7, 9],
])('keys cropped to %d to %d s give the same values there', (from, to) => {
  for (const stepped of [false, true]) {
    const keys = makeKeys(
      [
        [0, 1],
        [2, 5],
        [2, -5],
        [3, 0],
        [4, 8],
      ],
      stepped,
    );
    const cropped = cropKeys(keys, { from, to });
    expect(cropped.times.every((time) => time >= from && time <= to)).toBe(true);
    for (let time = from; time <= to; time += 0.25) {
      expect(sampleKeys(cropped, time)[0]).toBeCloseTo(sampleKeys(keys, time)[0], 12);
    }
  }
});

describe('a vector drawing', () => {
  const WHEEL = '{ type: gear, teeth: 17, module: 2 mm, length: 6 mm }';
  const CASE = '{ type: box, size: 0.1 }';
  const still = `wheel: { shape: ${WHEEL} }`;

  async function drawn(parts: string[], name = 'a.svg', options: RenderOptions = {}) {
    const path = join(scratchFolder(), name);
    const scene = sceneFile(`duration: 1 s\nparts:\n${parts.map((line) => `  ${line}\n`).join('')}`);
    await render(scene, path, { size: [480, 320], fps: 10, target: [0, 0, 0], viewHeight: 0.3, ...options });
    return readFileSync(path, 'latin1');
  }
  const pathCount = (svg: string) => svg.match(/<path/g)?.length;

  test.each([
    [
      'slides in a still case',
      `wheel: { shape: ${WHEEL}, position: [0.02 * time, 0, 0] }`,
      [`case: { shape: ${CASE} }`],
    ],
    ['stands in a sliding case', still, [`case: { shape: ${CASE}, position: [0.02 * time, 0, 0] }`]],
    ['stands in a turning case', still, [`case: { shape: ${CASE}, angle: time * 1 rad/s }`]],
    [
      'is far out of the picture',
      `wheel: { shape: ${WHEEL}, position: [0.5, 0.1 * time, 0] }`,
      [`case: { shape: ${CASE} }`],
    ],
    [
      'stands between two halves that slide apart from it',
      still,
      [-1, 1].map((side) => `half${side}: { shape: ${CASE}, position: [${side} * 0.05, ${side} * 0.01 * time, 0] }`),
    ],
  ])('has nothing of a wheel that %s', async (_, wheel, others) => {
    const svg = await drawn([...others, wheel]);
    expect(svg).not.toContain('wheel');
    expect(pathCount(svg)).toBeLessThanOrEqual(pathCount(await drawn(others)) ?? 0);
  });

  test('has the wheel once the case is lifted, fades or is ghosted', async () => {
    expect(await drawn([`case: { shape: ${CASE}, position: [0, 0.2 * time, 0] }`, still])).toContain('wheel');
    expect(await drawn([`case: { shape: ${CASE}, opacity: 1 - time / 2 s }`, still])).toContain('wheel');
    const sliding = `case: { shape: ${CASE}, position: [0.02 * time, 0, 0] }`;
    expect(await drawn([sliding, still], 'a.svg', { ghost: ['case'] })).toContain('wheel');
  });

  test('has only the teeth that come out of the case', async () => {
    const wheel = (z: number) => `wheel: { shape: ${WHEEL}, position: [0.01 * time, 0, ${z}] }`;
    const lengthAt = async (z: number) => (await drawn([`case: { shape: ${CASE} }`, wheel(z)])).length;
    const [sealed, peeping, free] = [await lengthAt(0), await lengthAt(0.034), await lengthAt(0.09)];
    expect(peeping).toBeGreaterThan(sealed);
    expect(peeping - sealed).toBeLessThan(0.7 * (free - sealed));
  });

  test('that is a still has nothing of a sealed wheel', async () => {
    const [alone, both] = [[`case: { shape: ${CASE}, color: red }`], [`case: { shape: ${CASE}, color: red }`, still]];
    expect(await drawn(both, 'a.svg', { at: 0 })).toBe(await drawn(alone, 'a.svg', { at: 0 }));
    expect((await drawn(both, 'a.pdf')).length).toBe((await drawn(alone, 'a.pdf')).length);
  });
});
