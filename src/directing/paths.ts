import { sumBy } from '../core/collections.js';
import { applyPose } from '../core/pose.js';
import { dot, subtract, type Vec3 } from '../core/vectors.js';
import { displacementAt } from '../planning/legs.js';
import type { Leg } from '../planning/plan.js';

/** A leg that only turns is drawn as an arc of this many pieces. */
const ARC_PIECES = 8;

/** Whether a leg swings its parts. A screw's leg makes at least half a turn, and leaves them on its axis. */
export const isTilt = ({ turn, distance }: Leg): boolean =>
  turn !== undefined && (distance === 0 || Math.abs(turn.angle) < Math.PI);

const shiftOf = (point: Vec3, path: readonly Leg[], progress: number): Vec3 =>
  subtract(applyPose(displacementAt(path, progress), point), point);

/** How far a point of the moving parts is from its seat: there, along each arc, and at the end of each leg. */
export function waypoints(path: readonly Leg[], point: Vec3): Vec3[] {
  const stops = path.flatMap((leg, i) =>
    isTilt(leg) ? Array.from({ length: ARC_PIECES }, (_, k) => i + (k + 1) / ARC_PIECES) : i + 1,
  );
  return [0, ...stops].map((progress) => shiftOf(point, path, progress));
}

/** A plan's path ends with its parts turned as they are at rest, so this is the shift of all their points. */
export const totalShift = (path: readonly Leg[]): Vec3 => displacementAt(path).position;
/** Whether all its legs run along one line. A screw's turns do not make it less so. */
export const isStraight = (path: readonly Leg[]): boolean =>
  path.every((leg) => !isTilt(leg) && dot(leg.direction, path[0].direction) > 1 - 1e-6);
export const pathLength = (path: readonly Leg[]): number => sumBy(path, (leg) => leg.distance);

/** Extends the last leg, whose line a plan keeps clear. A screw's pitch must not change, so it gets a new leg. */
export function lengthen(path: readonly Leg[], extra: number): readonly Leg[] {
  const last = path.at(-1);
  if (!last || extra <= 0) return path;
  if (last.turn) return [...path, { direction: last.direction, distance: extra }];
  return [...path.slice(0, -1), { ...last, distance: last.distance + extra }];
}

/** The shift of a point at this share of the path's length. */
export function shiftAlong(path: readonly Leg[], share: number, point: Vec3): Vec3 {
  let [left, progress] = [share * pathLength(path), 0];
  for (const { distance } of path) {
    if (left > 0) progress += left < distance ? left / distance : 1;
    left -= distance;
  }
  return shiftOf(point, path, progress);
}
