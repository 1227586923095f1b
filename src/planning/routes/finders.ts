import { getOrInsert, maxOf } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import type { PlanningJob } from '../job.js';
import { neighboursOf, type PartSet } from '../parts/machine.js';
import type { RigidUnit } from '../parts/units.js';
import { bendingRoute, snapRoute } from './bending.js';
import { findDetour } from './detours.js';
import { forcedRoute } from './forcing.js';
import { PathSearch } from './path-search.js';
import { findPushedRoute } from './pushing.js';
import { isClear, type RouteQuery } from './query.js';
import { findBlocker, type Route, straight } from './route.js';
import { helicalRoute } from './threads.js';
import { findTurningRoute } from './turning.js';

/** One way to look for a route. */
export interface RouteFinder {
  /** What a route of this kind adds to the cost of a removal. */
  readonly cost: number;
  find(job: PlanningJob, query: RouteQuery): Route | undefined;
}

const LENIENT_DIRECTIONS = 8;

const searching =
  (work: number, run: (search: PathSearch) => Route | undefined): RouteFinder['find'] =>
  (job, query) =>
    job.budget.search(run, work, (isOver) => run(new PathSearch(job, query, isOver)));

/** A straight route on which the model's own overlap may be met again. */
function lenientRoute(job: PlanningJob, query: RouteQuery): Route | undefined {
  const { movers, exits, present } = query;
  const sunkIn = [...neighboursOf(job, movers)].filter(
    (other) => present.has(other) && movers.some((mover) => job.collider.overlap(mover, other) > 0),
  );
  return exits
    .slice(0, sunkIn.length > 0 ? LENIENT_DIRECTIONS : 0)
    .map((direction) => straight(job, direction, { lenient: true }))
    .find((route) => isClear(job, query, route));
}

export const STRAIGHT: RouteFinder = {
  cost: 0,
  find: (job, query) =>
    query.exits.map((direction) => straight(job, direction)).find((route) => isClear(job, query, route)),
};

export const ONE_CORNER: RouteFinder = { cost: 4, find: searching(3e6, (search) => findDetour(search, 1)) };

/** These take little work, and give the routes that parts are designed for. */
export const DIRECT_FINDERS: readonly RouteFinder[] = [
  STRAIGHT,
  { cost: 0.3, find: helicalRoute },
  { cost: 0.5, find: (job, query) => bendingRoute(job, query, 'mover') },
  { cost: 0.8, find: lenientRoute },
];

/** All the finders of free routes, in the order of their cost. */
export const FREE_FINDERS: readonly RouteFinder[] = [
  ...DIRECT_FINDERS,
  { cost: 1, find: snapRoute },
  ONE_CORNER,
  { cost: 6, find: (job, query) => bendingRoute(job, query, 'neighbour') },
  { cost: 9, find: searching(6e6, findTurningRoute) },
  { cost: 12, find: searching(3e6, (search) => findDetour(search, 3)) },
  { cost: 15, find: searching(8e6, findPushedRoute) },
];

/** A forced route cuts into other parts by at most one of these fractions of the largest part's size, or else by any depth. */
const FORCED_CUTS = [0.001, 0.004, 0.015, 0.05, Infinity];

export const FORCING_FINDERS: readonly RouteFinder[] = FORCED_CUTS.map((share, i) => ({
  cost: 40 + 4 * i,
  find: (job, query) => forcedRoute(job, query, share * maxOf(job.parts, ({ body }) => body.solid.size)),
}));

/** What earlier searches for one unit came to. */
interface History {
  /** For each failure, the parts that were in the way. */
  readonly failures: (readonly number[])[];
  route?: Route;
}

const historyOf = memoize((_: RigidUnit) => new Map<RouteFinder['find'], History>());

/** Whether a finder has failed for this unit, and all that was in the way then is still there. */
const isHopeless = (unit: RigidUnit, finder: RouteFinder, present: PartSet): boolean =>
  historyOf(unit)
    .get(finder.find)
    ?.failures.some((met) => met.every((part) => present.has(part))) ?? false;

/** Runs a finder, unless its answer is known. */
export function findRoute(
  job: PlanningJob,
  unit: RigidUnit,
  finder: RouteFinder,
  present: PartSet,
  exits: () => RouteQuery['exits'],
): Route | undefined {
  if (isHopeless(unit, finder, present)) return undefined;
  const history = getOrInsert(historyOf(unit), finder.find, (): History => ({ failures: [] }));
  const { route: last } = history;
  if (last && last.legs.length > 0 && findBlocker(job, unit.parts, last, present) === undefined) return last;
  const met = new Set<number>();
  const route = finder.find(job, { movers: unit.parts, exits: exits(), present, met });
  if (route) history.route = route;
  else if (met.size > 0) history.failures.unshift([...met]);
  return route;
}
