import { expect, it } from 'vitest';
import { makeAnimation } from '../../src/core/animation.js';
import type { Joint } from '../../src/core/joints.js';
import { type Keys, makeKeys } from '../../src/core/keys.js';
import type { Model } from '../../src/core/model.js';
import { IDENTITY_POSE, transformPoint } from '../../src/core/pose.js';
import { sample } from '../../src/core/sample.js';
import { differentiate } from '../../src/kinematics/differentiate.js';
import { jointTracks } from '../../src/kinematics/joint-tracks.js';

function tipAt(joint: Partial<Joint>, keys: Keys, time: number) {
  const joints: Joint[] = [{ name: 'j', type: 'hinge', axis: [0, 0, 1], ...joint }];
  const model: Model = { name: '', up: 'z', parts: [{ id: 'p', name: 'p', pose: IDENTITY_POSE, shapes: [], joints }] };
  const animation = makeAnimation(model, { tracks: jointTracks(model, new Map([['j', keys]])) });
  return transformPoint(sample(animation, time).parts[0].matrix, [1, 0, 0]);
}

it('turns the long way round between keys that are turns apart', () => {
  expect(
    tipAt(
      {},
      makeKeys([
        [0, 0],
        [1, 20],
      ]),
      0.37,
    )[1],
  ).toBeCloseTo(Math.sin(7.4), 12);
});

it('keeps to the arc about an anchor', () => {
  const [x, y] = tipAt(
    { anchor: [-1, 0, 0] },
    makeKeys([
      [0, 0],
      [1, 3],
    ]),
    0.123,
  );
  expect(Math.hypot(x + 1 - 2 * Math.cos(0.369), y - 2 * Math.sin(0.369))).toBeLessThan(1 / 3000);
});

it('keeps jumps sharp', () => {
  for (const keys of [
    makeKeys([
      [0, 0],
      [1, 0],
      [1, 1],
      [2, 1],
    ]),
    makeKeys(
      [
        [0, 0],
        [1, 1],
      ],
      true,
    ),
  ]) {
    expect([0.999, 1].map((time) => tipAt({ type: 'slide' }, keys, time)[2])).toEqual([0, 1]);
  }
});

it('differentiates a parabola exactly on uneven keys', () => {
  const times = [0, 0.1, 0.35, 0.4, 1];
  const keys = makeKeys(times.map((time) => [time, 3 * time ** 2 - time]));
  for (const [i, time] of times.entries()) {
    expect(differentiate(keys, 1).values[i]).toBeCloseTo(6 * time - 1, 12);
    expect(differentiate(keys, 2).values[i]).toBeCloseTo(6, 10);
  }
});
