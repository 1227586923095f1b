/** Items divided in two again and again. Node 0 is the root, and a node's second child follows its first. */
export interface Hierarchy {
  /** The items, arranged so that each node holds a run of them. */
  readonly order: Uint32Array;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** Zero for a leaf. */
  readonly firstChildren: Uint32Array;
}

/** A bounding volume hierarchy of triangles. */
export interface Bvh extends Hierarchy {
  /** Nine numbers for each triangle, in the hierarchy's order. */
  readonly corners: Float64Array;
  /** Six numbers for each node: the low corner of its box, then the high one. */
  readonly boxes: Float64Array;
}

/** Below this depth runs are cut by count, so that lopsided input cannot make the tree deep. */
const MAX_LEVELS_BY_PLACE = 40;
const LEAF_TRIANGLES = 2;

/** `triangles` holds three point numbers for each. `hierarchy` may be that of the same triangles a little elsewhere. */
export function buildBvh(
  points: Float64Array,
  triangles: Uint32Array,
  hierarchy: Hierarchy = buildHierarchy(centresOf(points, triangles), LEAF_TRIANGLES),
): Bvh {
  const { order, starts, ends, firstChildren } = hierarchy;
  const corners = new Float64Array(3 * triangles.length);
  for (let corner = 0; corner < triangles.length; corner++) {
    const point = triangles[3 * order[(corner / 3) | 0] + (corner % 3)];
    for (let axis = 0; axis < 3; axis++) corners[3 * corner + axis] = points[3 * point + axis];
  }
  const boxes = new Float64Array(6 * starts.length);
  for (let node = starts.length - 1; node >= 0; node--) {
    const child = firstChildren[node];
    const source = child > 0 ? boxes : corners;
    const first = child > 0 ? 6 * child : 9 * starts[node];
    const end = child > 0 ? first + 12 : 9 * ends[node];
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let i = first + axis; i < end; i += 3) {
        if (source[i] < low) low = source[i];
        if (source[i] > high) high = source[i];
      }
      boxes[6 * node + axis] = low;
      boxes[6 * node + 3 + axis] = high;
    }
  }
  return { order, starts, ends, firstChildren, corners, boxes };
}

function centresOf(points: Float64Array, triangles: Uint32Array): Float64Array {
  const centres = new Float64Array(triangles.length);
  for (let at = 0; at < triangles.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = points[3 * triangles[at] + axis];
      const b = points[3 * triangles[at + 1] + axis];
      const c = points[3 * triangles[at + 2] + axis];
      centres[at + axis] = (Math.min(a, b, c) + Math.max(a, b, c)) / 2;
    }
  }
  return centres;
}

/** Divides items, given as x, y, z of their centres, at the middle of each run's longest side. */
export function buildHierarchy(centres: Float64Array, leafSize: number): Hierarchy {
  const order = new Uint32Array(centres.length / 3).map((_, i) => i);
  const [starts, ends, firstChildren, levels] = [[0], [order.length], [0], [0]];
  for (let node = 0; node < starts.length; node++) {
    const start = starts[node];
    const end = ends[node];
    if (end - start <= leafSize) continue;
    let middle = levels[node] < MAX_LEVELS_BY_PLACE ? partition(order, start, end, centres) : start;
    if (middle === start || middle === end) middle = (start + end) >>> 1;
    firstChildren[node] = starts.length;
    starts.push(start, middle);
    ends.push(middle, end);
    firstChildren.push(0, 0);
    levels.push(levels[node] + 1, levels[node] + 1);
  }
  return {
    order,
    starts: new Uint32Array(starts),
    ends: new Uint32Array(ends),
    firstChildren: new Uint32Array(firstChildren),
  };
}

/** Moves the items of the lower half to the front of the run, and returns where the others begin. */
function partition(order: Uint32Array, start: number, end: number, centres: Float64Array): number {
  let longest = 0;
  let extent = 0;
  let middle = 0;
  for (let axis = 0; axis < 3; axis++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const value = centres[3 * order[i] + axis];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    if (high - low <= extent) continue;
    longest = axis;
    extent = high - low;
    middle = (low + high) / 2;
  }
  let next = start;
  for (let i = start; i < end; i++) {
    const item = order[i];
    if (centres[3 * item + longest] >= middle) continue;
    order[i] = order[next];
    order[next++] = item;
  }
  return next;
}
