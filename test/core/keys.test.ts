import { describe, expect, it } from 'vitest';
import { makeKeys, numberAt, poseAt, poseValues } from '../../src/core/keys.js';
import { frameTime, planPlayback } from '../../src/core/playback.js';
import { rotate, rotationAbout } from '../../src/core/pose.js';

describe('keys', () => {
  const keys = makeKeys([
    [1, 10],
    [3, 20],
    [3, 50],
    [3, 70],
    [4, 80],
  ]);

  it.each([
    [0, 10],
    [1.5, 12.5],
    [3, 70],
    [3.5, 75],
    [9, 80],
  ])('at %d give %d', (time, value) => {
    expect(numberAt(keys, time)).toBe(value);
  });

  it('hold when stepped', () => {
    expect(numberAt({ ...keys, stepped: true }, 2.999)).toBe(10);
  });

  it('turn at an even rate and the short way, whatever the sign of the quaternion', () => {
    const [x, y, z, w] = rotationAbout([0, 0, 1], 2);
    const poses = makeKeys([
      [0, [0, 0, 0, 0, 0, 0, 1]],
      [1, poseValues({ position: [4, 0, 0], rotation: [-x, -y, -z, -w] })],
    ]);
    const { position, rotation } = poseAt(poses, 0.25);
    const [across, along] = rotate(rotation, [1, 0, 0]);
    expect(position).toEqual([1, 0, 0]);
    expect(Math.atan2(along, across)).toBeCloseTo(0.5, 12);
  });
});

describe('playback', () => {
  const range = { start: 2, end: 5 };

  it('gives both ends a frame', () => {
    const playback = planPlayback(range, { fps: 10, duration: 6 });
    expect(playback.endFrame).toBe(61);
    expect([0, 30, 60].map((frame) => frameTime(playback, frame))).toEqual([2, 3.5, 5]);
  });

  it('numbers a range of frames within the whole video', () => {
    expect(planPlayback(range, { frames: [80, 200] })).toMatchObject({ firstFrame: 80, endFrame: 91 });
  });

  it.each([
    [{ at: 6 }, '--at 6 is outside the animation, which runs from 2 to 5 s'],
    [{ from: 4, to: 3 }, 'must be before'],
    [{ speed: 2, duration: 1 }, 'both set the pace'],
    [{ frames: [91, 95] }, 'from 0 to 90'],
  ])('refuses %j', (options, message) => {
    expect(() => planPlayback(range, options)).toThrow(message);
  });
});
