import { corners } from '../../core/bounds.js';
import { applyPose, composePoses, invertPose, transformPoint } from '../../core/pose.js';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '../../core/vectors.js';
import { isTurned } from '../../geometry/collision/collider.js';
import { localBounds } from '../../geometry/solid.js';
import type { Insertion, PlanningJob } from '../job.js';
import { afterLeg } from '../legs.js';
import { findBlocker, legOf, type Route, routePoses } from '../routes/route.js';
import { stops } from '../routes/slides.js';

type Routed = Insertion & { readonly route: Route };

/** A turning leg is bounded by its poses at this many angles. */
const TURN_SAMPLES = 16;

export const blocksInsertion = (job: PlanningJob, obstacles: readonly number[], { unit, route }: Insertion): boolean =>
  route !== undefined && findBlocker(job, unit.parts, route, new Set(obstacles)) !== undefined;

/** Whether two insertions can be played at once, each leg over the same time, with last legs of equal length. */
export function canPlayTogether(job: PlanningJob, a: Insertion, b: Insertion): boolean {
  if (!a.route || !b.route) return !a.route && !b.route;
  const [first, second] = [
    { ...a, route: a.route },
    { ...b, route: b.route },
  ];
  const onlySlide =
    [a.route, b.route].every(({ legs }) => legs.every(({ turn }) => !turn)) &&
    a.route.legs.length === b.route.legs.length;
  // A subassembly starts as far out as its bench needs, so its lead over the others is not known.
  const keepStep = onlySlide && !a.unit.members && !b.unit.members;
  if (keepStep && a.route.legs.length === 0 && a.route.last === b.route.last) return true;
  if (areKeptApart(job, first, second)) return true;
  if (keepStep) return slidePast(job, first, second);
  const isParallel = onlySlide && a.route.legs.length === 0 && a.route.last === b.route.last;
  return isParallel && !blocksInsertion(job, a.unit.parts, b) && !blocksInsertion(job, b.unit.parts, a);
}

/** Seen from one of two sliding units, the other slides too, so each leg is one sweep. */
function slidePast(job: PlanningJob, a: Routed, b: Routed): boolean {
  const { collider } = job;
  const [posesA, posesB] = [routePoses(job, a.route), routePoses(job, b.route)];
  const stepOf = ({ legs, last }: Route, i: number): Vec3 =>
    scale(collider.vectorOf(legs[i]?.direction ?? last), legs[i]?.distance ?? 1);
  const lenient = a.route.lenient || b.route.lenient;
  return posesA.every((pose, i) => {
    const [own, step] = [stepOf(a.route, i), subtract(stepOf(a.route, i), stepOf(b.route, i))];
    if (length(step) < 1e-4 * length(own)) return true;
    const from = i === 0 ? pose : composePoses(invertPose(posesB[i]), pose);
    const slide = { from, lenient, length: i < a.route.legs.length ? length(step) : Infinity };
    return a.unit.parts.every((mover) =>
      b.unit.parts.every((other) => !stops(job, mover, other, collider.directionOf(step), slide)),
    );
  });
}

/** Looks for a plane with one's whole track on each side of it. */
function areKeptApart(job: PlanningJob, a: Routed, b: Routed): boolean {
  // Such a unit turns back on its last line, and needs room for that.
  if ([a, b].some(({ route }) => routePoses(job, route).slice(-1).some(isTurned))) return false;
  const [pointsA, pointsB] = [trackPoints(job, a), trackPoints(job, b)];
  const [endA, endB] = [a, b].map(({ route }) => job.collider.vectorOf(route.last));
  const between = subtract(job.parts[b.unit.parts[0]].centre, job.parts[a.unit.parts[0]].centre);
  const across = (axis: Vec3): Vec3 => subtract(between, scale(axis, dot(between, axis)));
  const normals = [
    between,
    across(endA),
    across(endB),
    subtract(endB, endA),
    endB,
    scale(endA, -1),
    cross(endA, endB),
    cross(endB, endA),
  ];
  return normals.some((candidate) => {
    const normal = normalize(candidate);
    if (length(candidate) < 1e-9 || dot(normal, endA) > 1e-9 || dot(normal, endB) < -1e-9) return false;
    const farthest = pointsA.reduce((most, point) => Math.max(most, dot(point, normal)), -Infinity);
    return pointsB.every((point) => dot(point, normal) >= farthest);
  });
}

/** The corners of the parts' own boxes along the route. */
function trackPoints(job: PlanningJob, { unit, route }: Routed): Vec3[] {
  const atRest = unit.parts.flatMap((part) => {
    const { solid, matrix } = job.parts[part].body;
    return corners(localBounds(solid)).map((corner) => transformPoint(matrix, corner));
  });
  const poses = routePoses(job, route).flatMap((from, i) => {
    const leg = route.legs.at(i);
    if (!leg?.turn) return [from];
    // The first and the last turn of a screw bound all the others.
    const share = Math.min(1, (2 * Math.PI) / Math.abs(leg.turn.angle));
    const shares = Array.from({ length: TURN_SAMPLES }, (_, k) => (share * k) / TURN_SAMPLES);
    return [...shares, ...shares.map((one) => 1 - one)].map((one) => afterLeg(from, legOf(job, leg), one));
  });
  return poses.flatMap((pose) =>
    isTurned(pose) ? atRest.map((point) => applyPose(pose, point)) : atRest.map((point) => add(point, pose.position)),
  );
}
