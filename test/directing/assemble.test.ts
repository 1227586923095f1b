import { describe, expect, it } from 'vitest';
import { boundsCentre, corners, overlaps } from '../../src/core/bounds.js';
import { vectorAt } from '../../src/core/keys.js';
import { sample } from '../../src/core/sample.js';
import { distance, dot, subtract } from '../../src/core/vectors.js';
import { castOf } from '../../src/directing/actors.js';
import { directAssembly, directDisassembly } from '../../src/directing/assemble.js';
import { directExplosion, explodeOffsets } from '../../src/directing/explode/explode.js';
import { findExplosion } from '../../src/directing/explode/explosion.js';
import { listParts } from '../../src/directing/manual/parts-list.js';
import { makeStoryboard } from '../../src/directing/storyboard.js';
import { anchorPoint } from '../../src/look/annotation/anchors.js';
import { axesToward } from '../../src/look/camera/view-directions.js';
import { frameAt } from '../../src/look/overrides.js';
import { createHost } from '../../src/node/host.js';
import { restFrame, shapeBounds, visibleBounds } from '../../src/templates/placed-meshes.js';
import { model, plan } from './fixture.js';

const host = createHost({ cache: false });
const cast = castOf(model);
const storyboard = await makeStoryboard(model, plan, cast, host);
const assembly = directAssembly(storyboard);
const explosion = await findExplosion(model, plan, cast, host);
const exploded = directExplosion(model, plan, cast, explosion, listParts(plan));

const timesOf = ({ start, end }, count) =>
  Array.from({ length: count + 1 }, (_, i) => start + ((end - start) * i) / count);
const stateOf = (animation, id, time) => sample(animation, time).parts.find(({ part }) => part.id === id);
const cameraAt = (time) => ['target', 'direction', 'extent'].map((name) => vectorAt(assembly.cameras[0][name], time));

/** Every shape is an upright box, so boxes are exact. */
function pairsWithin(animation, time, margin) {
  const boxes = sample(animation, time).parts.flatMap(({ part, shapes }) =>
    shapes.filter((shape) => shape.visible).map((shape) => ({ id: part.id, box: shapeBounds(shape) })),
  );
  return boxes.flatMap((a) =>
    boxes.filter((b) => a.id < b.id && overlaps(a.box, b.box, margin)).map((b) => [a.id, b.id, time]),
  );
}

it.each([
  ['assembly', assembly],
  ['explosion', exploded],
])('nothing passes through anything in the %s', (_, animation) => {
  expect(timesOf(animation, 600).flatMap((time) => pairsWithin(animation, time, -1e-6))).toEqual([]);
});

describe('an assembly', () => {
  it('starts with the base alone and ends on the model', () => {
    expect(
      sample(assembly, 0)
        .parts.filter((state) => state.visible)
        .map(({ part }) => part.id),
    ).toEqual(['base']);
    const summary = ({ matrix, visible, opacity, highlight }) => [
      matrix.map((value) => value + 0),
      visible,
      opacity,
      highlight,
    ];
    expect(sample(assembly, assembly.end).parts.map(summary)).toEqual(restFrame(model).parts.map(summary));
  });

  it('captions each step', () => {
    const captions = assembly.annotations.filter((mark) => mark.type === 'caption');
    expect(captions.map(({ text }) => text)).toEqual(plan.steps.map(({ title }, i) => `Step ${i + 1} of 7: ${title}`));
  });

  it('holds the camera while a part moves, and keeps that part in the picture and marked', () => {
    let moves = 0;
    for (const step of assembly.steps) {
      const times = timesOf(step, 40);
      for (const [i, time] of times.slice(1, -1).entries()) {
        const [before, now, after] = [times[i], time, times[i + 2]].map((at) => stateOf(assembly, step.parts[0], at));
        if (`${before.matrix}` === `${now.matrix}` || `${now.matrix}` === `${after.matrix}`) continue;
        moves++;
        expect(cameraAt(time)).toEqual(cameraAt(times[i + 2]));
        expect(now.highlight).toBe(1);
        const [target, direction, [width, height]] = cameraAt(time);
        const { right, up } = axesToward(direction, model.up);
        for (const corner of corners(visibleBounds([now]))) {
          expect(Math.abs(dot(subtract(corner, target), right))).toBeLessThan(width / 2 + 1e-6);
          expect(Math.abs(dot(subtract(corner, target), up))).toBeLessThan(height / 2 + 1e-6);
        }
      }
    }
    expect(moves).toBeGreaterThan(40);
  });

  it('shows a subassembly alone while it is built, and never an empty picture', () => {
    const shownAt = (time) => sample(assembly, time).parts.filter(({ visible, opacity }) => visible && opacity > 0);
    const idsAt = (time) => shownAt(time).map(({ part }) => part.id);
    const [, , , rider, carriage] = assembly.steps;
    expect(idsAt(rider.end)).toEqual(['slide', 'rider']);
    expect(idsAt(carriage.end)).toEqual(['base', 'slide', 'rider', 'lid']);
    for (const time of timesOf(assembly, 300))
      expect(Math.max(...shownAt(time).map(({ opacity }) => opacity))).toBeGreaterThan(0.45);
    const notes = assembly.annotations.flatMap((mark) => (mark.type === 'caption' ? [mark.note] : []));
    expect(notes.slice(2, 5)).toEqual(['Built on the side: Carriage', 'Built on the side: Carriage', undefined]);
  });

  it('frames a subassembly on its own', () => {
    const [, lid, , rider, carriage] = assembly.steps.map((step) => cameraAt(step.end));
    for (const other of [lid, carriage]) expect(rider).not.toEqual(other);
  });

  it('goes round to each small pin, and comes close', () => {
    const [front, rear] = assembly.steps.slice(-2).map((step) => cameraAt(step.end));
    expect(front[1][1]).toBeLessThan(0);
    expect(rear[1][1]).toBeGreaterThan(0);
    for (const [, , [, height]] of [front, rear]) expect(0.02 / height).toBeGreaterThan(0.05);
  });

  it('never jumps', () => {
    const cameras = timesOf(assembly, Math.round(assembly.end * 30)).map(cameraAt);
    for (const [i, [target, direction, extent]] of cameras.slice(1).entries()) {
      expect(distance(direction, cameras[i][1])).toBeLessThan(0.15);
      expect(distance(target, cameras[i][0]) / extent[1]).toBeLessThan(0.15);
    }
  });

  it('plays a hundred steps in a minute', async () => {
    const parts = Array.from({ length: 100 }, (_, i) => ({
      ...model.parts[3],
      id: `${i}`,
      pose: { position: [0, 0, i / 20], rotation: [0, 0, 0, 1] },
    }));
    const steps = parts.map(({ id }) => ({
      title: id,
      parts: [id],
      moves: [{ parts: [id], path: plan.steps[1].moves[0].path }],
    }));
    const stack = { ...model, parts };
    expect(directAssembly(await makeStoryboard(stack, { ...plan, steps }, castOf(stack), host)).end).toBeCloseTo(60, 6);
  });
});

it('a disassembly is the assembly backwards', () => {
  const reverse = directDisassembly(storyboard);
  expect(reverse.steps.map(({ title }) => title)).toEqual(plan.steps.map(({ title }) => title).reverse());
  for (const time of timesOf({ start: 0.01, end: assembly.end - 0.01 }, 50)) {
    const [forward, backward] = [stateOf(assembly, 'rider', time), stateOf(reverse, 'rider', reverse.end - time)];
    expect(backward.visible).toBe(forward.visible);
    expect(backward.matrix).toEqual(forward.matrix.map((value) => expect.closeTo(value, 9)));
  }
});

describe('an exploded view', () => {
  it('leaves no two parts touching, and each in sight', () => {
    expect(pairsWithin(exploded, exploded.end, 1e-3)).toEqual([]);
    expect([...explosion.inSight.keys()]).toEqual(model.parts.map(({ id }) => id));
  });

  it('does not draw a part out as far as its like on a crowded side', async () => {
    const cube = (id, x) => ({ ...model.parts[3], id, pose: { position: [x, 0, 0], rotation: [0, 0, 0, 1] } });
    const row = { ...model, parts: [-1, 0, 1, 2, 3, 4].map((x) => cube(`${x}`, x)) };
    const along = (id, sign) => ({ parts: [id], path: [{ direction: [sign, 0, 0], distance: 0.1 }] });
    const stepOf = (...moves) => ({ title: 'Lid', parts: moves.flatMap(({ parts }) => parts), moves });
    const steps = [
      stepOf({ parts: ['0'], path: [] }),
      ...['1', '2', '3'].map((id) => stepOf(along(id, 1))),
      stepOf(along('-1', -1), along('4', 1)),
    ];
    const offsets = explodeOffsets(await findExplosion(row, { ...plan, steps }, castOf(row), host));
    const [left, right] = ['-1', '4'].map((id) => Math.abs(offsets.find(({ part }) => part === id).offset[0]));
    expect(left).toBeLessThan(right / 2);
  });

  it('keeps a part in line with what it sits on', () => {
    const offsets = Object.fromEntries(explodeOffsets(explosion).map(({ part, offset }) => [part, offset]));
    expect(offsets.rider.slice(0, 2)).toEqual(offsets.slide.slice(0, 2));
    const [start, end] = [0, exploded.end].map((time) =>
      boundsCentre(visibleBounds([stateOf(exploded, 'rider', time)])),
    );
    expect(subtract(end, start)).toEqual(offsets.rider.map((value) => expect.closeTo(value, 9)));
  });

  it('takes its balloons and its guide lines along when the parts are pulled further apart', () => {
    const pulled = { ...exploded, explodeOffsets: explodeOffsets(explosion) };
    const [plain, further] = [0, 0.5].map((explode) => frameAt(pulled, pulled.end, { explode }));
    const travelOf = (anchor) => subtract(anchorPoint(anchor, further), anchorPoint(anchor, plain));
    const half = pulled.explodeOffsets.find(({ part }) => part === 'lid').offset.map((x) => expect.closeTo(x / 2, 9));
    expect(travelOf(pulled.annotations.find(({ text }) => text === '2').at)).toEqual(half);
    const ends = pulled.annotations.flatMap(({ points = [] }) => points.map(travelOf));
    expect(ends).toContainEqual(half);
  });

  it('numbers each kind of part once', () => {
    expect(exploded.annotations.filter((mark) => mark.type === 'balloon').map(({ text }) => text)).toEqual([
      '1',
      '2',
      '3',
      '4',
      '5',
    ]);
  });
});
