import { firstOf } from '../../core/collections.js';
import { dot, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import type { PlanningJob } from '../job.js';
import type { PartSet } from '../parts/machine.js';
import type { RigidUnit } from '../parts/units.js';
import { bendingRoute, snapRoute } from '../routes/bending.js';
import { exitDirections } from '../routes/exit-directions.js';
import { DIRECT_FINDERS, FREE_FINDERS, findRoute, STRAIGHT } from '../routes/finders.js';
import { isClear, type RouteQuery } from '../routes/query.js';
import { blockersOf, findBlocker, type Route, straight } from '../routes/route.js';
import { helicalRoute } from '../routes/threads.js';
import type { WrittenPath } from './path-text.js';

/** A written direction is rounded, so one with a greater cosine than this to a known axis means that axis. */
const MIN_SNAP_COSINE = Math.cos(3e-4);

export function snapDirection({ collider }: PlanningJob, vector: Vec3, known: readonly DirectionId[]): DirectionId {
  return (
    known.find((direction) => dot(collider.vectorOf(direction), vector) > MIN_SNAP_COSINE) ??
    collider.directionOf(vector)
  );
}

const exitsOf = (job: PlanningJob, unit: RigidUnit, present: PartSet): DirectionId[] =>
  exitDirections(job, unit, present).map(({ direction }) => direction);

/** The route that is written, or else the most natural one, whether or not it is clear. */
function plainRoute(job: PlanningJob, unit: RigidUnit, present: PartSet, asked?: WrittenPath): Route {
  const natural = exitsOf(job, unit, present);
  const last = asked ? snapDirection(job, asked.last, natural) : natural[0];
  const legs = (asked?.legs ?? []).map((leg) => ({ ...leg, direction: snapDirection(job, leg.direction, natural) }));
  return legs.length > 0 ? { legs, last } : straight(job, last);
}

/** A free route for one unit out from among what is present: the `asked` one, or else any. */
export function routeFor(
  job: PlanningJob,
  unit: RigidUnit,
  present: PartSet,
  asked?: WrittenPath,
  effort: 'quick' | 'full' = 'full',
): Route | undefined {
  const finders = effort === 'quick' ? [STRAIGHT] : asked ? DIRECT_FINDERS : FREE_FINDERS;
  if (!asked)
    return firstOf(finders, (finder) => findRoute(job, unit, finder, present, () => exitsOf(job, unit, present)));
  const route = plainRoute(job, unit, present, asked);
  const query: RouteQuery = { movers: unit.parts, exits: [route.last], present, met: new Set() };
  if (route.legs.length === 0)
    return (
      firstOf(finders, (finder) => finder.find(job, query)) ??
      (effort === 'full' ? (snapRoute(job, query) ?? bendingRoute(job, query, 'neighbour')) : undefined)
    );
  if (isClear(job, query, route)) return route;
  // The rounding of a long thread's lead adds up, so that is measured again.
  const isThread = route.legs.length === 1 && route.legs[0].turn && route.legs[0].direction === route.last;
  return isThread ? helicalRoute(job, query) : undefined;
}

/** What blocks the path that was asked for, or the most natural one. */
export const blockerFor = (
  job: PlanningJob,
  unit: RigidUnit,
  present: PartSet,
  asked?: WrittenPath,
): number | undefined => findBlocker(job, unit.parts, plainRoute(job, unit, present, asked), present);

/** A straight route that is forced through none but the `allowed` parts, in the asked direction or else in any. */
export function forcedRouteFor(
  job: PlanningJob,
  unit: RigidUnit,
  present: PartSet,
  allowed: ReadonlySet<number>,
  asked?: WrittenPath,
): Route | undefined {
  if (asked?.legs.length) return undefined;
  return firstOf(asked ? [plainRoute(job, unit, present, asked).last] : exitsOf(job, unit, present), (last) => {
    const through = new Set<number>();
    for (const blocker of blockersOf(job, unit.parts, straight(job, last, { lenient: true }), present)) {
      if (!allowed.has(blocker)) return undefined;
      through.add(blocker);
    }
    return through.size > 0 ? { legs: [], last, lenient: true, through: [...through] } : undefined;
  });
}
