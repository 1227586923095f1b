// How parts stand on a level bench.
import { getOrInsert } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { DEGREE } from '../../core/numbers.js';
import { invertMatrix, transformPoint, transformVector } from '../../core/pose.js';
import { add, clamp, dot, pointAt, scale, type Vec2, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { projectionAxes } from '../../geometry/collision/projection.js';
import { convexHull, turnOf } from '../../geometry/convex-polygon.js';
import type { Machine } from '../parts/machine.js';
import { massOf } from './equilibrium.js';

/** The lowest level of some parts, and the outline of what lies there, in the bench's own two axes. */
export interface Foot {
  readonly level: number;
  readonly outline: readonly Vec2[];
  /** Points within this distance of the level touch the bench. */
  readonly slack: number;
}

/** A point touches the bench if it is within this fraction of its part's size of the lowest. */
const FOOT_SLACK = 0.002;
/** Work that must be tilted this far before it falls over stands as firmly as is needed. */
const FIRM_TILT = 35 * DEGREE;

const feetOf = memoize((_: Machine) => new Map<number, Foot>());

function footOfPart(machine: Machine, part: number, up: DirectionId): Foot {
  return getOrInsert(feetOf(machine), up * machine.parts.length + part, () => {
    const { solid, matrix } = machine.parts[part].body;
    const [u, v, w] = projectionAxes(machine.collider.vectorOf(up));
    const [x, y, z] = transformVector(invertMatrix(matrix), w);
    const { points } = solid;
    const heightOf = (i: number): number => x * points[3 * i] + y * points[3 * i + 1] + z * points[3 * i + 2];
    let lowest = 0;
    for (let i = 1; i < points.length / 3; i++) if (heightOf(i) < heightOf(lowest)) lowest = i;
    const slack = FOOT_SLACK * solid.size;
    const flat: Vec2[] = [];
    for (let i = 0; i < points.length / 3; i++) {
      if (heightOf(i) > heightOf(lowest) + slack / 2) continue;
      const point = transformPoint(matrix, pointAt(points, i));
      flat.push([dot(point, u), dot(point, v)]);
    }
    return { level: dot(transformPoint(matrix, pointAt(points, lowest)), w), outline: convexHull(flat, slack), slack };
  });
}

export function footOf(machine: Machine, parts: readonly number[], up: DirectionId): Foot {
  const feet = parts.map((part) => footOfPart(machine, part, up));
  const lowest = feet.reduce((a, b) => (b.level < a.level ? b : a));
  const touching = feet.filter(({ level, slack }) => level <= lowest.level + Math.max(slack, lowest.slack));
  return touching.length === 1
    ? lowest
    : {
        ...lowest,
        outline: convexHull(
          touching.flatMap(({ outline }) => outline),
          lowest.slack,
        ),
      };
}

export function footPoints({ collider }: Machine, { level, outline }: Foot, up: DirectionId): Vec3[] {
  const [u, v, w] = projectionAxes(collider.vectorOf(up));
  return outline.map(([x, y]) => add(add(scale(u, x), scale(v, y)), scale(w, level)));
}

/** How firmly parts stand when they are joined: 0 if they fall over, and 1 if they take a good tilt first. */
export function firmness(machine: Machine, parts: readonly number[], up: DirectionId): number {
  const { level, outline } = footOf(machine, parts, up);
  if (outline.length < 3) return 0;
  const { centre } = massOf(machine, parts);
  const [x, y, height] = projectionAxes(machine.collider.vectorOf(up)).map((axis) => dot(centre, axis));
  const margins = outline.map((corner, i) => {
    const next = outline[(i + 1) % outline.length];
    return turnOf(corner, next, [x, y]) / Math.hypot(next[0] - corner[0], next[1] - corner[1]);
  });
  return clamp(Math.atan2(Math.min(...margins), height - level) / FIRM_TILT, 0, 1);
}
