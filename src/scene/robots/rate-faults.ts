import { type Keys, keyWidth } from '../../core/keys.js';
import type { Fault } from './load-faults.js';

/** More repeated times than this share of the rows are no jumps, but a clock that is too coarse. */
const MAX_JUMP_SHARE = 0.01;
/** A parabola takes three rows. */
const MIN_ROWS_BETWEEN_JUMPS = 3;

/** Leaves out each key that only repeats the one before it, as a logger does that writes faster than it reads. */
export function withoutRepeats(keys: Keys): Keys {
  const { times, values } = keys;
  const width = keyWidth(keys);
  const isNew = (key: number): boolean =>
    times[key] !== times[key - 1] ||
    values.subarray(key * width, (key + 1) * width).some((value, i) => value !== values[(key - 1) * width + i]);
  const kept = times.filter((_, key) => isNew(key));
  return kept.length === times.length
    ? keys
    : { times: kept, values: values.filter((_, i) => isNew(Math.floor(i / width))) };
}

/** Why these keys cannot be differentiated, if they cannot. */
export function rateFault(name: string, keys: Keys): Fault | undefined {
  const { times } = withoutRepeats(keys);
  const jumps = [...times.keys()].filter((key) => times[key] === times[key - 1]);
  if (jumps.length === 0) return undefined;
  const ends = [0, ...jumps, times.length];
  const hasShortRun = ends.some((end, i) => end - ends[i - 1] < MIN_ROWS_BETWEEN_JUMPS);
  if (!hasShortRun && jumps.length <= Math.max(1, MAX_JUMP_SHARE * times.length)) return undefined;
  return {
    reason: `"${name}" has two values at the same time, ${times[jumps[0]]} s, so its speed is not known`,
    advice:
      'Log finer times or the rates. If the rows are evenly spaced, drop the time with --columns NAME=_ and give --rate.',
  };
}
