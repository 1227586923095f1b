/** Items divided in two again and again. Node 0 is the root, and a node's second half follows its first. */
export interface Halving {
  /** The items, arranged so that each node holds a run of them. */
  readonly order: Uint32Array;
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  /** Zero for a leaf. */
  readonly firstHalves: readonly number[];
}

/** Below this depth runs are cut by count, so that lopsided input cannot make the tree deep. */
const MOST_LEVELS_BY_PLACE = 40;

/** Divides items, given as x, y, z of their centres, at the middle of each run's longest side. */
export function halve(centres: ArrayLike<number>, leafSize: number): Halving {
  const order = new Uint32Array(centres.length / 3).map((_, i) => i);
  const [starts, ends, firstHalves, levels] = [[0], [order.length], [0], [0]];
  for (let node = 0; node < starts.length; node++) {
    const [start, end] = [starts[node], ends[node]];
    if (end - start <= leafSize) continue;
    let middle = levels[node] < MOST_LEVELS_BY_PLACE ? start + partition(order.subarray(start, end), centres) : start;
    if (middle === start || middle === end) middle = (start + end) >>> 1;
    firstHalves[node] = starts.length;
    starts.push(start, middle);
    ends.push(middle, end);
    firstHalves.push(0, 0);
    levels.push(levels[node] + 1, levels[node] + 1);
  }
  return { order, starts, ends, firstHalves };
}

/** Moves the items of the lower half to the front, and counts them. */
function partition(run: Uint32Array, centres: ArrayLike<number>): number {
  let [longest, extent, middle] = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = 0; i < run.length; i++) {
      low = Math.min(low, centres[3 * run[i] + axis]);
      high = Math.max(high, centres[3 * run[i] + axis]);
    }
    if (high - low > extent) [longest, extent, middle] = [axis, high - low, (low + high) / 2];
  }
  let count = 0;
  for (let i = 0; i < run.length; i++) {
    const item = run[i];
    if (centres[3 * item + longest] >= middle) continue;
    run[i] = run[count];
    run[count++] = item;
  }
  return count;
}
