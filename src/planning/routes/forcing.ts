// Where no path is free, the plan takes the one that cuts least into other parts, and says so.
import { getOrInsert, sortBy } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { IDENTITY_POSE, translation } from '../../core/pose.js';
import { scale, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { findContact } from '../../geometry/collision/contact.js';
import type { Machine } from '../parts/machine.js';
import type { RouteQuery } from './query.js';
import { blockersOf, type Route, straight } from './route.js';
import { stops } from './slides.js';

/** The deepest moment of a forced route. */
export interface Cut {
  readonly depth: number;
  /** Where it is, in the assembled model. */
  readonly point: Vec3;
  readonly mover: number;
  readonly other: number;
}

const MAX_DIRECTIONS = 8;
/** The depths of this many directions are compared. */
const COMPARED_DIRECTIONS = 3;
/** Depths are slow to measure, so they are not compared where more pairs of parts than this may cut. */
const MAX_COMPARED_PAIRS = 3;
/** A depth is measured at this many places along the route, and then this many times more round the deepest. */
const [POSES, REFINEMENTS] = [6, 3];

/**
 * A straight route that cuts at most `slack` metres sideways into the parts in its way, beyond what it overlaps at
 * rest. With an endless `slack` there is always one.
 */
export function forcedRoute(machine: Machine, query: RouteQuery, slack: number): Route | undefined {
  const { movers, exits, present, met } = query;
  const options = exits.slice(0, MAX_DIRECTIONS).flatMap((direction) => {
    const through = new Set<number>();
    for (const other of blockersOf(machine, movers, straight(machine, direction, { lenient: true }), present)) {
      if (through.has(other)) continue;
      met.add(other);
      const cutsDeeper = (mover: number): boolean =>
        stops(machine, mover, other, direction, {
          slack: slack + machine.collider.overlap(mover, other),
          lenient: true,
        });
      if (slack < Infinity && movers.some(cutsDeeper)) return [];
      through.add(other);
    }
    return { legs: [], last: direction, lenient: true, through: [...through] };
  });
  const fewest = sortBy(options, ({ through }) => through.length)
    .filter(({ through }, _, all) => through.length <= all[0].through.length + 1)
    .slice(0, COMPARED_DIRECTIONS);
  if (fewest.length < 2 || movers.length * fewest[0].through.length > MAX_COMPARED_PAIRS) return fewest[0];
  return sortBy(
    fewest,
    (route) => (deepestCut(machine, movers, route)?.depth ?? 0) * Math.sqrt(route.through.length),
  )[0];
}

const cutsOf = memoize((_: Machine) => new Map<string, Cut | undefined>());

/** Undefined for a route that is not forced. */
export function deepestCut(machine: Machine, movers: readonly number[], route: Route): Cut | undefined {
  const cuts = (route.through ?? []).flatMap((other) =>
    movers.flatMap(
      (mover) =>
        getOrInsert(cutsOf(machine), `${mover} ${other} ${route.last}`, () =>
          measureCut(machine, mover, other, route.last),
        ) ?? [],
    ),
  );
  return sortBy(cuts, ({ depth }) => -depth)[0];
}

function measureCut(machine: Machine, mover: number, other: number, direction: DirectionId): Cut | undefined {
  const { collider, parts } = machine;
  if (!stops(machine, mover, other, direction, { lenient: true })) return undefined;
  const first = collider.travel(mover, other, direction, { strict: true });
  const start = collider.overlap(mover, other) > 0 || first === Infinity ? 0 : first;
  const span = collider.travelPast(mover, other, direction, 0) - start;
  const cutAt = (travel: number): Cut & { travel: number } => {
    const pose = travel > 0 ? translation(scale(collider.vectorOf(direction), travel)) : IDENTITY_POSE;
    const contact = findContact(
      collider.displaced(mover, pose),
      parts[other].body,
      collider.tolerance(mover, other),
      collider.meter,
    );
    return { depth: contact?.depth ?? 0, point: contact?.point ?? parts[mover].centre, mover, other, travel };
  };
  // A lip is often passed within a small part of the route, so the places crowd towards the first hit.
  const cuts = Array.from({ length: POSES }, (_, i) => cutAt(start + span * ((i + 1) / (POSES + 1)) ** 2));
  const deepest = () => sortBy(cuts, ({ depth }) => -depth)[0];
  for (let i = 1; i <= REFINEMENTS; i++) {
    const { travel } = deepest();
    const step = Math.max(travel - start, span / POSES ** 2) / 2 ** i;
    cuts.push(cutAt(travel - step), cutAt(travel + step));
  }
  const { travel: _, ...cut } = deepest();
  return { ...cut, depth: Math.max(cut.depth, collider.tolerance(mover, other)) };
}
