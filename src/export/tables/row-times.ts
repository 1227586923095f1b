import { type Keys, locate, numberAt } from '../../core/keys.js';

/** All the times of these sorted lists. A time that repeats, as at a jump, does so as often as in any one list. */
export function mergeTimes(lists: Iterable<Float64Array>): Float64Array {
  let merged: Float64Array = new Float64Array();
  for (const list of new Set(lists)) {
    const both = new Float64Array(merged.length + list.length);
    let [i, k, count] = [0, 0, 0];
    while (i < merged.length || k < list.length) {
      const time = Math.min(merged[i] ?? Infinity, list[k] ?? Infinity);
      if (merged[i] === time) i++;
      if (list[k] === time) k++;
      both[count++] = time;
    }
    merged = both.subarray(0, count);
  }
  return merged;
}

/** Whether the next row has the same time, so that this one holds the values before a jump. */
export const isBeforeJump = (times: Float64Array, row: number): boolean => times[row + 1] === times[row];

/** The keys' value in a row. Rows that share a time take the keys at that time in order, and the last takes the last. */
export function valueInRow(keys: Keys, times: Float64Array, row: number): number {
  const time = times[row];
  let key = locate(keys, time).before;
  if (keys.times[key] !== time) return numberAt(keys, time);
  if (!isBeforeJump(times, row)) return keys.values[key];
  const last = key;
  while (keys.times[key - 1] === time) key--;
  for (let earlier = row - 1; times[earlier] === time && key < last; earlier--) key++;
  return keys.values[key];
}
