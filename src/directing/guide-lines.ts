import type { Annotation } from '../core/annotations.js';
import { boundsCentre } from '../core/bounds.js';
import { applyPose, type Pose } from '../core/pose.js';
import { add, dot, scale, subtract, type Vec3 } from '../core/vectors.js';
import type { Leg } from '../planning/plan.js';
import type { RestingBody } from './actors.js';
import { waypoints } from './paths.js';
import { boundsOf } from './steps/step-layout.js';

/** Where the guide line meets the resting parts: their middle, moved onto the axis if they are screwed in. */
export function guidePoint(bodies: readonly RestingBody[], path: readonly Leg[]): Vec3 {
  const centre = boundsCentre(boundsOf(bodies));
  const [first] = path;
  if (!first?.turn || first.distance === 0) return centre;
  return add(first.turn.point, scale(first.direction, dot(subtract(centre, first.turn.point), first.direction)));
}

/** The dashed line along a move's whole path, on the bench where it happens. */
export function guideLine(bodies: readonly RestingBody[], path: readonly Leg[], bench: Pose): Annotation {
  const seat = guidePoint(bodies, path);
  return {
    type: 'line',
    style: 'guide',
    points: waypoints(path, seat).map((shift) => ({ point: applyPose(bench, add(seat, shift)) })),
  };
}
