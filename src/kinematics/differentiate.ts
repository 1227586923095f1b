import { type Keys, keyWidth } from '../core/keys.js';

/**
 * The first or second derivative at each key, from the parabola through it and its neighbours.
 * Keys need not be evenly spaced, and no parabola reaches across a jump.
 */
export function differentiate(keys: Keys, order: 1 | 2): Keys {
  const { times, values } = keys;
  const width = keyWidth(keys);
  const result = new Float64Array(values.length);
  const slope = (key: number, i: number): number =>
    (values[(key + 1) * width + i] - values[key * width + i]) / (times[key + 1] - times[key]);
  for (let first = 0, last = 0; first < times.length; first = ++last) {
    while (times[last + 1] > times[last]) last++;
    for (let key = first; key <= last && last > first; key++) {
      const left = Math.max(first, Math.min(key - 1, last - 2));
      for (let i = 0; i < width; i++) {
        const bend = last - first > 1 ? (slope(left + 1, i) - slope(left, i)) / (times[left + 2] - times[left]) : 0;
        result[key * width + i] =
          order === 2 ? 2 * bend : slope(left, i) + bend * (2 * times[key] - times[left] - times[left + 1]);
      }
    }
  }
  return { times, values: result };
}
