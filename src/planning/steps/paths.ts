import { maxOf } from '../../core/collections.js';
import { applyPose, type Pose, rotationVector } from '../../core/pose.js';
import { add, distance, dot, length, normalize, scale } from '../../core/vectors.js';
import { isTurned } from '../../geometry/collision/collider.js';
import { meanPoint } from '../../geometry/triangles.js';
import { fastenerOf, type Insertion, type PlanningJob, partsOf, type Stage } from '../job.js';
import { neighboursOf, type PartSet } from '../parts/machine.js';
import type { Leg } from '../plan.js';
import { legOf, type Route, routePoses } from '../routes/route.js';
import { canSpin } from '../routes/spin.js';

/** A path ends this fraction of the mover's size past all that lies within the same distance of its track. */
const CLEARANCE = 0.1;
/** A screw with no modelled thread makes this many turns. Its true pitch would be a blur at video rates. */
const SHOWN_TURNS = 2;

/** The paths of a stage's insertions, each ending just clear of what is `present`, and no longer turned. */
export function stagePaths(job: PlanningJob, stage: Stage, present: ReadonlySet<number>): Leg[][] {
  const { insertions } = stage;
  const clear = maxOf(insertions, ({ unit, route }) => (route ? lengthToClear(job, unit.parts, route, present) : 0));
  const inStage = new Set(partsOf(stage));
  const all = { has: (part: number) => present.has(part) || inStage.has(part) };
  // All the moves keep in step, so those that do not spin end their first leg at the same distance.
  const threaded = Math.min(
    0.9 * clear,
    maxOf(insertions, (insertion) => threadLength(job, insertion, all)),
  );
  const spins = insertions.map((insertion) => threaded > 0 && spinsFreely(job, insertion, all, threaded));
  return insertions.map(({ unit, route }, i) => {
    if (!route) return [];
    const direction = job.collider.vectorOf(route.last);
    const legs = route.legs.map((leg) => legOf(job, leg));
    const end = routePoses(job, route)[legs.length];
    if (isTurned(end)) return [...legs, ...turningBack(job, unit.parts, end, route, present)];
    if (legs.length > 0 || !spins.includes(true)) return [...legs, { direction, distance: clear }];
    const point = spins[i] ? job.parts[unit.parts[0]].round?.axis.point : undefined;
    const turn = point && { turn: { point, angle: 2 * Math.PI * SHOWN_TURNS } };
    return [
      { direction, distance: threaded, ...turn },
      { direction, distance: clear - threaded },
    ];
  });
}

function lengthToClear(job: PlanningJob, movers: readonly number[], route: Route, present: PartSet): number {
  const { collider, parts, links } = job;
  const from = routePoses(job, route)[route.legs.length];
  const margin = CLEARANCE * maxOf(movers, (mover) => parts[mover].body.solid.size);
  let longest = 0;
  for (const mover of movers) {
    for (const other of new Set([...collider.candidatesAlong(mover, route.last, from), ...links[mover].keys()])) {
      if (present.has(other)) longest = Math.max(longest, collider.travelPast(mover, other, route.last, margin, from));
    }
  }
  return longest + margin;
}

/** The legs that take turned parts out to where they have room all round, turn them back, and go on. */
function turningBack(
  job: PlanningJob,
  movers: readonly number[],
  pose: Pose,
  { last }: Route,
  present: ReadonlySet<number>,
): Leg[] {
  const { parts, collider } = job;
  const middle = meanPoint(movers.map((part) => parts[part].centre));
  const radius = maxOf(movers, (part) => distance(parts[part].centre, middle) + parts[part].body.solid.size / 2);
  const centre = applyPose(pose, middle);
  const [u, v] = collider.projectionAxes(last).map((axis) => dot(axis, centre));
  const direction = collider.vectorOf(last);
  const sign = Math.sign(dot(direction, collider.projectionAxes(last)[2]));
  const reach = (other: number): number =>
    collider.projection(other, last).farthestWithin([u - radius, v - radius], [u + radius, v + radius], sign);
  const out = maxOf([...present], (other) => reach(other) - dot(centre, direction) + radius) + CLEARANCE * radius;
  const axis = rotationVector(pose.rotation);
  const angle = -length(axis);
  return [
    { direction, distance: out },
    { direction: normalize(axis), distance: 0, turn: { point: add(centre, scale(direction, out)), angle } },
    { direction, distance: CLEARANCE * radius },
  ];
}

/** How far a plain screw or nut runs on its thread. It is zero for any other part, a rivet included. */
function threadLength(job: PlanningJob, { unit, route }: Insertion, present: PartSet): number {
  const fastener = fastenerOf(job, unit);
  if (!route || route.legs.length > 0 || route.flex || route.through || fastener?.out !== route.last) return 0;
  const [part] = unit.parts;
  if (fastener.role === 'screw') return job.parts[part].features.length ?? 0;
  const engaged = [...neighboursOf(job, [part])].filter((other) => fastener.role === 'nut' && present.has(other));
  return maxOf(engaged, (other) => job.collider.travelPast(part, other, route.last, 0));
}

function spinsFreely(job: PlanningJob, insertion: Insertion, present: PartSet, distance: number): boolean {
  const { unit, route } = insertion;
  if (!route || threadLength(job, insertion, present) === 0 || job.budget.isSpent()) return false;
  const [part] = unit.parts;
  const near = new Set([...job.links[part].keys(), ...job.collider.candidatesAlong(part, route.last)]);
  return canSpin(
    job,
    part,
    [...near].filter((other) => present.has(other)),
    { direction: route.last, distance },
  );
}
