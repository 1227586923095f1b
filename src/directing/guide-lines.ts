import type { Annotation } from '../core/annotations.js';
import { boundsCentre } from '../core/bounds.js';
import { sortBy } from '../core/collections.js';
import { applyPose, type Pose } from '../core/pose.js';
import { add, dot, scale, subtract, type Vec3 } from '../core/vectors.js';
import type { Axes } from '../look/camera/view-directions.js';
import type { Leg } from '../planning/plan.js';
import type { Guide } from '../planning/step-facts.js';
import type { RestingBody } from './actors.js';
import { isStraight, isTilt, totalShift, waypoints } from './paths.js';
import { boundsOf, type MoveLayout } from './steps/step-layout.js';

/** Where the guide line meets the resting parts: their middle, moved onto the axis if they are screwed in. */
export function guidePoint(bodies: readonly RestingBody[], path: readonly Leg[]): Vec3 {
  const centre = boundsCentre(boundsOf(bodies));
  const [first] = path;
  if (!first?.turn || isTilt(first)) return centre;
  return add(first.turn.point, scale(first.direction, dot(subtract(centre, first.turn.point), first.direction)));
}

/** Up to `maxCount` lines, each from a feature of the waiting parts to the feature that it meets. */
export function guidePaths({ bodies, path, seat }: MoveLayout, { right, back }: Axes, maxCount: number): Vec3[][] {
  if (path.length === 0 || bodies.length === 0) return [];
  const middle = guidePoint(bodies, path);
  const all: readonly Guide[] = seat?.guides.length ? seat.guides : [{ from: middle, to: middle }];
  // The leftmost and the rightmost corner of a face are on its outline, where nothing hides them.
  const byPlace = sortBy(all, ({ to }) => dot(to, right));
  const guides = all[0].isCorner
    ? [...new Set([byPlace[0], byPlace[byPlace.length - 1]])]
    : sortBy(all, ({ to }) => -dot(to, back));
  return guides.slice(0, isStraight(path) ? maxCount : 1).map(({ from, to }) => {
    if (!isStraight(path))
      return waypoints(path, from)
        .map((shift) => add(from, shift))
        .reverse();
    const start = add(from, totalShift(path));
    return [start, dot(subtract(start, to), path[0].direction) > 0 ? to : from];
  });
}

const MAX_LINES = 4;

/** The dashed lines of a move, on the bench where it happens. */
export function guideLines(move: MoveLayout, axes: Axes, bench: Pose): Annotation[] {
  return guidePaths(move, axes, MAX_LINES).map((line) => ({
    type: 'line',
    style: 'guide',
    points: line.map((point, i) => ({
      point: applyPose(bench, point),
      movesWith: (i === line.length - 1 && move.seat?.hosts[0]) || move.bodies[0].id,
    })),
  }));
}
