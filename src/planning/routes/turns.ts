// How far one part can turn past another.
import { areCoaxial } from '../../assembly/axis.js';
import { overlaps, pointBounds } from '../../core/bounds.js';
import { memoize } from '../../core/memoize.js';
import { applyPose, invertMatrix, multiplyMatrices, type Pose, transformPoint } from '../../core/pose.js';
import { add, cross, length, pointAt, scale, subtract, type Vec3 } from '../../core/vectors.js';
import { pointQueryOf } from '../../geometry/collision/point-query.js';
import { sweepScrew } from '../../geometry/collision/screw-sweep.js';
import { POINT_WORK } from '../../geometry/collision/work-meter.js';
import { meanThickness, type Solid } from '../../geometry/solid.js';
import { meanPoint, triangleAt } from '../../geometry/triangles.js';
import type { Machine } from '../parts/machine.js';
import type { Leg } from '../plan.js';

/** An overlap at rest may turn with its parts if it is less than this fraction of the thinner one's thickness. */
const MAX_TURNED_OVERLAP = 0.35;
/** The facets of two threads are twisted, and their peaks all lie on one helix, so they need this much more tolerance. */
const THREAD_TOLERANCE = 1.5;
const PROBES = 160;

/** The parts whose boxes the mover might meet on a leg that turns. */
export function partsNearTurn(
  { parts }: Machine,
  mover: number,
  from: Pose,
  { direction, distance, turn }: Leg,
): number[] {
  const centre = applyPose(from, parts[mover].centre);
  const arm = subtract(centre, turn?.point ?? centre);
  const stray = length(cross(arm, direction)) * Math.min(2, Math.abs(turn?.angle ?? 0));
  const track = pointBounds([...centre, ...add(centre, scale(direction, distance))]);
  const reach = parts[mover].body.solid.size / 2 + stray;
  return [...parts.keys()].filter((other) => other !== mover && overlaps(track, parts[other].body.bounds, reach));
}

/** The angle, from zero up, after which the other part stops the mover on this leg; Infinity if it does not. */
export function freeTurn(
  machine: Machine,
  mover: number,
  other: number,
  from: Pose,
  { direction, distance, turn }: Leg,
  { anyHit = false } = {},
): number {
  if (!turn) return Infinity;
  const { collider } = machine;
  const screw = { point: turn.point, axis: direction, advance: distance / turn.angle };
  const isThread =
    distance > 0 &&
    (Math.abs(turn.angle) > Math.PI || machine.links[mover].get(other)?.some(({ type }) => type === 'teeth'));
  const tolerance =
    (isThread ? THREAD_TOLERANCE : 1) * collider.tolerance(mover, other) +
    turnedOverlap(machine, mover, other, distance > 0 ? undefined : { point: turn.point, direction });
  const options = { angle: turn.angle, tolerance, anyHit, meter: collider.meter };
  return sweepScrew(collider.displaced(mover, from), collider.bodies[other], screw, options);
}

/** A pin may turn in place about `axis` in a hole that is too small for it, however thin the walls are. */
export function turnedOverlap(
  { collider, parts }: Machine,
  a: number,
  b: number,
  axis?: { point: Vec3; direction: Vec3 },
): number {
  const overlap = collider.overlap(a, b);
  const thinner = Math.min(...[a, b].map((part) => meanThickness(parts[part].body.solid)));
  const isOnAxis = [a, b].some((part) => {
    const { round } = parts[part];
    return round && axis && areCoaxial(axis, round.axis, collider.tolerance(a, b)) && overlap < round.diameter / 8;
  });
  return overlap < MAX_TURNED_OVERLAP * thinner || isOnAxis ? overlap : 0;
}

const probesOf = memoize((solid: Solid): Vec3[] => {
  const count = solid.indices.length / 3;
  return Array.from({ length: Math.min(PROBES, 2 * count) }, (_, i) => {
    // This stride visits the triangles in a scattered order, so that a deep point is met early.
    const triangle = Math.floor(((i * 0.618034) % 1) * count);
    return i % 2 === 0
      ? pointAt(solid.points, solid.indices[3 * triangle + (i % 3)])
      : meanPoint(triangleAt(solid, triangle));
  });
});

/** Whether a few points already show that the displaced mover is too deep in the other part. It saves most sweeps. */
export function jams({ collider }: Machine, mover: number, other: number, pose: Pose): boolean {
  const bodies = [collider.displaced(mover, pose), collider.bodies[other]];
  const allowed = 1.5 * collider.tolerance(mover, other) + collider.overlap(mover, other);
  return bodies.some(({ solid, matrix }, k) => {
    const toOther = multiplyMatrices(invertMatrix(bodies[1 - k].matrix), matrix);
    const query = pointQueryOf(bodies[1 - k].solid);
    return probesOf(solid).some((probe) => {
      collider.meter.spent += POINT_WORK / 4;
      return query.isDeeperThan(transformPoint(toOther, probe), allowed);
    });
  });
}
