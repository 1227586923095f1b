import { describe, expect, it } from 'vitest';
import { scratchFolder } from '../support/run.js';
import { compile, refusal } from '../support/scenes.js';

describe('closed-form laws', () => {
  it.each<[law: string, signal: string, time: number, expected: number]>([
    ['{ law: constant, value: 3 mm }', 'v', 1, 0.003],
    ['{ law: linear, from: 1, rate: 2, start: 1 }', 'v', 0.5, 1],
    ['{ law: linear, from: 1, rate: 2, start: 1, end: 2 }', 'v', 3, 3],
    ['{ law: linear, to: [4, 8] }', 'v.y', 1, 2],
    ['{ law: ease, to: 2, end: 3 }', 'v', 1, 0.5],
    ['{ law: ease, to: 2, end: 3, side: in }', 'v', 2, 1],
    ['{ law: ease, to: 2, end: 3, side: out }', 'v', 1, 1],
    ['{ law: circular, from: [3, 0, 0], centre: [1, 0, 0], rate: 15 rpm }', 'v.y', 1, 2],
    ['{ law: circular, from: [0, 1, 0], axis: x, angle: 90 deg, end: 2 }', 'v.z', 3, 1],
    ['{ law: gravity, from: [0, 0, 5], velocity: [0, 0, 1] }', 'v.z', 2, 7 - 2 * 9.81],
    // It lands at 1 s at 10 m/s, and tops out half a second later.
    ['{ law: gravity, from: 5, acceleration: -10, floor: 0, restitution: 0.5 }', 'v', 1.5, 1.25],
    ['{ law: gravity, from: 5, acceleration: -10, floor: 0, restitution: 0.5 }', 'v', 4, 0],
    ['{ law: oscillation, centre: 1, amplitude: 2, period: 4 s, decay: 1 }', 'v', 1, 1 + 2 / Math.E],
    ['{ law: keyframes, keys: [[0, 0], [1, 2], [1, 5], [2, 6]] }', 'v', 1, 5],
    ['{ law: keyframes, keys: [[0, 0], [1, 2]], repeat: true }', 'v', 2.25, 0.5],
    ['{ law: keyframes, keys: [[0, 0], [1, 2]], interpolation: step }', 'v', 0.9, 0],
    ['{ law: keyframes, keys: [[0, 0], [1, 1], [2, 2], [3, 3]], interpolation: spline }', 'v', 1.3, 1.3],
    ['{ law: keyframes, keys: [[0, 0], [1, 1], [2, 1], [3, 9]], interpolation: spline }', 'v', 1.5, 1],
    ['{ law: keyframes, over: 90 deg/s * t, keys: [[0, 0], [180 deg, 10 mm]] }', 'v', 1, 0.005],
    ['{ law: expression, value: t^2, start: 1, end: 2 }', 'v', 3, 4],
    ['[{ law: linear, to: 2, end: 1 }, { law: constant, duration: 1 }, { law: linear, rate: -1 }]', 'v', 2.5, 1.5],
    ['[{ law: linear, rate: 1, end: 4 }, { law: linear, rate: 10, start: 2 }]', 'v', 3, 12],
  ])('%s', async (law, name, time, expected) => {
    const { signal } = await compile(`duration: 4\nvariables: { v: ${law} }`);
    expect(signal(name, time)).toBeCloseTo(expected, 12);
  });

  it('gives each variable its own noise, within the amplitude, and follows the seed', async () => {
    const law = '{ law: noise, centre: 5, amplitude: 2, frequency: 3, octaves: 3 }';
    const series = async (name: string, seed: number) => {
      const { signal } = await compile(`variables: { a: ${law}, b: ${law} }`, { seed });
      return Array.from({ length: 100 }, (_, i) => signal(name, i / 20));
    };
    const first = await series('a', 1);
    expect(first[0]).toBe(5);
    expect(first.every((value) => Math.abs(value - 5) <= 2)).toBe(true);
    expect(Math.max(...first) - Math.min(...first)).toBeGreaterThan(1);
    expect(await series('a', 1)).toEqual(first);
    expect(await series('a', 2)).not.toEqual(first);
    expect(await series('b', 1)).not.toEqual(first);
  });

  it('follows a table, in its units and across its gaps', async () => {
    const folder = scratchFolder({ 'cam.csv': 'time [ms],lift [mm],b\n0,0,1\n500,,1\n2000,8,1\n' });
    const scene = await compile('variables: { v: { law: table, file: cam.csv, column: lift } }', {}, folder);
    expect([scene.signal('v', 0.5), scene.animation.end]).toEqual([0.002, 2]);
    expect(await refusal('variables: { v: { law: table, file: cam.csv, column: lyft } }', {}, folder)).toMatch(
      /line 1.*no column "lyft"\nDid you mean "lift"/,
    );
  });
});
