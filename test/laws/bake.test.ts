import { describe, expect, it } from 'vitest';
import { numberAt } from '../../src/core/keys.js';
import { seededRandom } from '../../src/core/random.js';
import { bake } from '../../src/laws/bake.js';

const baked = (at: (time: number) => number, end: number, breaks: number[] = []) =>
  bake(
    { width: 1, isConstant: false, at: (time) => [at(time)], breaks: () => breaks },
    end,
    (range) => 1e-4 * range,
    200_000,
  );

describe('baking', () => {
  it('keeps two keys for a straight line', () => {
    expect([...baked((time) => 3 * time, 10).keys.times]).toEqual([0, 10]);
  });

  it('repeats the time of a jump', () => {
    const { keys } = baked((time) => (time < 1 ? 0 : 5), 2, [1]);
    expect([[...keys.times], [...keys.values]]).toEqual([
      [0, 1, 1, 2],
      [0, 0, 5, 5],
    ]);
  });

  it('finds a jump that nobody declared', () => {
    const { keys } = baked((time) => Math.floor(time / 0.7), 1);
    expect([numberAt(keys, 0.699999), numberAt(keys, 0.700001)]).toEqual([0, 1]);
  });

  it.each([1, 2, 3, 4, 5, 6])('follows a random sum of waves (seed %d)', (seed) => {
    const random = seededRandom(seed);
    const waves = Array.from({ length: 3 }, () => [random(), 200 * random() ** 2, 6 * random()]);
    const wave = (time: number) =>
      waves.reduce((sum, [size, rate, phase]) => sum + size * Math.sin(rate * time + phase), 0);
    const range = 2 * waves.reduce((sum, [size]) => sum + size, 0);
    const { keys, isCoarse } = baked(wave, 2);
    const errors = Array.from({ length: 5000 }, () => 2 * random()).map((time) =>
      Math.abs(numberAt(keys, time) - wave(time)),
    );
    expect(isCoarse).toBe(false);
    expect(Math.max(...errors)).toBeLessThan(2e-4 * range);
  });

  it('stops, and says so, where no number of keys would do', () => {
    expect(baked((time) => Math.sin(1e12 * time), 1).isCoarse).toBe(true);
  });
});
