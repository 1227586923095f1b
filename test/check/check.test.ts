import { describe, expect, it } from 'vitest';
import { markCollisions } from '../../src/check/mark-collisions.js';
import { makeKeys, poseValues } from '../../src/core/keys.js';
import { NO_PLAN_FAULTS } from '../../src/core/plan-faults.js';
import { rotationAbout, translation } from '../../src/core/pose.js';
import { seededRandom } from '../../src/core/random.js';
import { sample } from '../../src/core/sample.js';
import type { Vec3 } from '../../src/core/vectors.js';
import { startSession } from '../../src/node/session.js';
import { block, checked, part, path, rig, solid } from './rigs.js';

const wall = block('wall', [2, 10, 10]);
const cube = block('cube', [1, 1, 1], [-5, 0, 0]);
const dent = rig([wall, cube], [path('cube', [-5, 0, 0], [-1.2, 0, 0], [-5, 0, 0])]);

describe('collisions', () => {
  it('gives the pair, the times, the depth and the place of a dent', () => {
    const { ok, collisions } = checked(dent);
    expect(ok).toBe(false);
    expect(collisions).toHaveLength(1);
    const [{ parts, start, end, time, depth, point }] = collisions;
    expect(parts).toEqual(['wall', 'cube']);
    expect(start).toBeCloseTo(3.5 / 3.8, 2);
    expect(end).toBeCloseTo(2 - 3.5 / 3.8, 2);
    expect(time).toBeCloseTo(1, 2);
    expect(depth).toBeCloseTo(0.3, 1);
    expect(Math.abs(point[0] + 0.85)).toBeLessThan(0.4);
  });

  it('passes parts that touch and slide', () => {
    const slide = path('cube', [-1.5, -4, 0], [-1.5, 4, 0]);
    expect(checked(rig([wall, cube], [slide]))).toMatchObject({ ok: true, restOverlaps: [] });
  });

  it('tells separate hits apart', () => {
    const twice = path('cube', [-5, 0, 0], [-1.2, 0, 0], [-5, 0, 0], [-1, 0, 0], [-5, 0, 0]);
    expect(checked(rig([wall, cube], [twice])).collisions.map(({ time }) => Math.round(time))).toEqual([1, 3]);
  });

  it.each([0.01, 1e-5])('catches a bullet that crosses a wall %f thick between frames', (thickness) => {
    const foil = block('foil', [thickness, 10, 10]);
    const flight = path('bullet', [-4000, 1.234, 2.345], [6000, 1.234, 2.345]);
    const { collisions } = checked(rig([foil, part('bullet', [solid('sphere', [0.05, 0.05, 0.05])])], [flight]));
    expect(collisions).toHaveLength(1);
    expect(collisions[0].time).toBeCloseTo(0.4, 5);
  });

  it('catches two thin blades that cross edge to edge', () => {
    const blades = [block('a', [0.02, 10, 0.02]), block('b', [0.02, 0.02, 10])];
    expect(checked(rig(blades, [path('b', [-3, 1.37, 0.61], [3, 1.37, 0.61])])).ok).toBe(false);
  });

  it('follows the arc of a turning arm, not its chord', () => {
    const arm = part('arm', [solid('box', [4, 0.2, 0.2], {}, 2)]);
    const swing = path(
      'arm',
      ...[-1.2, 1.2].map((angle) => ({ position: [0, 0, 0] as Vec3, rotation: rotationAbout([0, 0, 1], angle) })),
    );
    const hit = (x: number) => checked(rig([arm, block('post', [0.2, 0.2, 2], [x, 0, 0])], [swing])).collisions;
    expect(hit(4)[0].time).toBeCloseTo(0.5, 1);
    expect(hit(4.12)).toEqual([]);
  });

  it('finds a part that appears wholly inside another, and does not sweep a jump', () => {
    const jumpTo = (x: number) => {
      const keys = makeKeys([-5, -5, x, x].map((at, i) => [Math.ceil(i / 2), poseValues(translation([at, 0, 0]))]));
      return checked(rig([wall, cube], [{ part: 'cube', channel: 'pose', keys }])).collisions;
    };
    expect(jumpTo(0)).toMatchObject([{ start: 1, end: 2, depth: expect.closeTo(1, 1) }]);
    expect(jumpTo(5)).toEqual([]);
  });

  it('leaves a part in a cavity alone', () => {
    const tube = part('tube', [solid('pipe', [10, 6, 6], { inner: 0.5 })]);
    expect(checked(rig([tube, cube], [path('cube', [-8, 0, 0], [8, 0, 0])])).ok).toBe(true);
  });

  it('skips what is invisible or backdrop', () => {
    const hidden = {
      part: 'cube',
      channel: 'visible',
      keys: makeKeys(
        [
          [0, 1],
          [0.5, 0],
          [1.5, 1],
        ],
        true,
      ),
    } as const;
    expect(checked({ ...dent, tracks: [...dent.tracks, hidden] }).ok).toBe(true);
    expect(checked(rig([{ ...wall, backdrop: true }, cube], [...dent.tracks]))).toMatchObject({ ok: true, parts: 1 });
  });

  it('excuses a part that bends, but only as far as it may bend', () => {
    const [{ depth }] = checked(dent).collisions;
    const bending = (give) => ({ ...dent, planFaults: { ...NO_PLAN_FAULTS, bends: [{ part: 'cube', give }] } });
    expect(checked(bending(1.1 * depth))).toMatchObject({ ok: true, flexible: [{ parts: ['wall', 'cube'] }] });
    expect(checked(bending(0.9 * depth))).toMatchObject({ ok: false, flexible: [], collisions: [{ depth }] });
  });

  it('follows a part that grows', () => {
    const grows = {
      part: 'cube',
      channel: 'scale',
      keys: makeKeys([
        [0, [1, 1, 1]],
        [1, [9, 1, 1]],
      ]),
    } as const;
    expect(checked(rig([wall, cube], [grows])).collisions[0].start).toBeCloseTo(7 / 8, 1);
  });

  it.each(Array.from({ length: 20 }, (_, i) => i))('agrees with the overlap of boxes, seed %i', (seed) => {
    const random = seededRandom(seed);
    const unit = 10 ** (6 * random() - 4);
    const vector = (low: number, high: number) =>
      [0, 1, 2].map(() => unit * (low + (high - low) * random())) as unknown as Vec3;
    const [a, b, to] = [vector(0.3, 2), vector(0.3, 2), vector(-2, 2)];
    const from: Vec3 = [-5 * unit, unit * random(), 0];
    const overlapAt = (t: number) =>
      Math.min(...a.map((_, k) => (a[k] + b[k]) / 2 - Math.abs(from[k] + t * (to[k] - from[k]))));
    const times = Array.from({ length: 2001 }, (_, i) => i / 2000);
    const { collisions } = checked(rig([block('a', a), block('b', b, from)], [path('b', from, to)]));
    const isReported = (t: number) => collisions.some(({ start, end }) => start <= t && t <= end);
    expect(times.filter((t) => overlapAt(t) > 0.05 * unit && !isReported(t))).toEqual([]);
    expect(times.filter((t) => overlapAt(t) < 0 && isReported(t))).toEqual([]);
  });
});

describe('overlaps at rest', () => {
  const bolt = part('bolt', [solid('cylinder', [30, 10, 10]), solid('cylinder', [6, 16, 16], {}, 18)]);
  const nuts = {
    'a tap-drill hole': [solid('pipe', [8, 17, 17], { inner: 8.5 / 17 }), 0.75],
    'a pin hole': [solid('pipe', [8, 17, 17], { inner: 1 / 17 }), 4.5],
    'no hole': [solid('cylinder', [8, 17, 17]), 5],
    'no hole in a wide thin plate': [solid('box', [2, 60, 60]), 5],
  } as const;

  describe.each(Object.entries(nuts))('a bolt in a nut with %s', (_, [shape, depth]) => {
    const steps = [{ title: 'Fit the bolt', parts: ['bolt'], start: 0, end: 1 }];
    const arriving = (from: Vec3) =>
      checked(rig([part('nut', [shape]), bolt], [path('bolt', from, [0, 0, 0])], { steps }));

    it('goes in along its axis', () => {
      const { collisions, restOverlaps } = arriving([40, 0, 0]);
      expect(collisions).toEqual([]);
      expect(restOverlaps).toHaveLength(1);
      expect(restOverlaps[0].depth / depth).toBeCloseTo(1, 0.6);
    });
    it('is caught going sideways', () => expect(arriving([0, 50, 0]).ok).toBe(false));
    it('is caught going head first', () => expect(arriving([-50, 0, 0]).ok).toBe(false));
  });

  it('holds a sunken blade only to its depth, as it has no way out that cuts nothing', () => {
    const parts = [block('slab', [6, 6, 2]), block('blade', [4, 4, 0.6])];
    const report = checked(rig(parts, [path('blade', [0, 0, 0.5], [0, 0, 4])]));
    expect(report).toMatchObject({ ok: true, restOverlaps: [{ depth: expect.closeTo(0.8, 2) }] });
  });

  it('holds a blade that sticks out to its slot, though it would get no deeper broadside', () => {
    const parts = [block('slab', [6, 6, 2]), block('blade', [4, 2, 0.1], [3, 0, 0])];
    const leaving = (to: Vec3) => checked(rig(parts, [path('blade', [3, 0, 0], to)], { timeIsReal: true })).ok;
    expect([leaving([8, 0, 0]), leaving([3, 0, 3])]).toEqual([true, false]);
  });

  it('allows no share of the depth at rest on top of it', () => {
    const parts = [block('slab', [6, 6, 6]), block('cube', [3, 3, 3], [0, 0, 3.5])];
    const sinking = checked(rig(parts, [path('cube', [0, 0, 3.5], [0, 0, 3.47])], { timeIsReal: true }));
    expect(sinking.collisions).toMatchObject([{ depth: expect.closeTo(1.03, 3), restDepth: expect.closeTo(1, 3) }]);
  });

  it('allows an overlap only in its own place, once the parts have come clear of each other', () => {
    const parts = [
      part('bed', [solid('box', [4, 4, 4]), solid('box', [4, 4, 4], {}, 10)]),
      block('cube', [2, 2, 2], [0, 0, 2.7]),
    ];
    const landingAt = (x: number) =>
      checked(rig(parts, [path('cube', [0, 0, 2.7], [0, 0, 5], [x, 0, 5], [x, 0, 2.7])]));
    expect(landingAt(0).ok).toBe(true);
    expect(landingAt(10).collisions).toMatchObject([{ end: 3, depth: expect.closeTo(0.3, 1) }]);
  });

  it('reports a part that lies wholly inside another, and catches it leaving', () => {
    const parts = [block('case', [4, 4, 4]), block('cube', [1, 1, 1])];
    expect(checked(rig(parts, []))).toMatchObject({ ok: true, restOverlaps: [{ parts: ['case', 'cube'] }] });
    expect(checked(rig(parts, [path('cube', [0, 0, 0], [6, 0, 0])])).ok).toBe(false);
  });

  it('takes a simulation at its start, so that one which ends in a wall is caught', () => {
    const parts = [wall, block('cube', [1, 1, 1], [-1.2, 0, 0])];
    expect(checked(rig(parts, [path('cube', [-5, 0, 0], [-1.2, 0, 0])], { timeIsReal: true })).ok).toBe(false);
  });
});

describe('marking', () => {
  it('highlights both parts and labels the place while they collide', () => {
    const marked = markCollisions(dent, startSession({}));
    const highlights = (time: number) => sample(marked, time).parts.map((state) => state.highlight);
    expect([0.5, 1, 1.5].map(highlights)).toEqual([
      [0, 0],
      [1, 1],
      [0, 0],
    ]);
    expect(marked.annotations).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining('wall hits cube') }),
    );
    expect(marked.markers).toHaveLength(1);
  });
});
