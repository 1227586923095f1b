import { heightOn } from '../../assembly/axis.js';
import { snapHookBarb } from '../../assembly/snap-hook.js';
import { firstOf, maxOf } from '../../core/collections.js';
import { invertMatrix, transformPoint, transformVector, translation } from '../../core/pose.js';
import { cross, dot, perpendicular, scale } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { pointQueryOf } from '../../geometry/collision/point-query.js';
import type { PlanningJob } from '../job.js';
import { giveOf } from '../parts/flexibility.js';
import { neighboursOf, type OuterMate, outerMates } from '../parts/machine.js';
import { isClear, type RouteQuery } from './query.js';
import { blockersOf, type Route, straight } from './route.js';
import { stops } from './slides.js';
import { jams } from './turns.js';

/** A part is tried at these fractions of its greatest give, so that the route that bends it least is found first. */
const GIVE_SHARES = [0.03, 0.1, 0.3, 0.6, 1];
const MAX_DIRECTIONS = 10;
/** A hook may bend this many times as far as its barb is measured to stand out. */
const HOOK_MARGIN = 1.2;

/** A straight route on which one part bends: the mover itself, or else one that stays. */
export function bendingRoute(job: PlanningJob, query: RouteQuery, bent: 'mover' | 'neighbour'): Route | undefined {
  const { movers, exits, present } = query;
  const others = [...new Set([...neighboursOf(job, movers), ...job.declaredFlexible])].filter(
    (other) => present.has(other) && !movers.includes(other),
  );
  const springs = (bent === 'mover' ? movers : others).flatMap((part) => {
    const isDeclared = job.declaredFlexible.has(part);
    const give = isDeclared ? job.parts[part].body.solid.size : giveOf(job.parts[part]);
    // A rivet is formed as it is set, and a retaining ring is fitted by itself, so neither bends for anything else.
    const isAlone = ['rivet', 'retaining ring'].includes(job.parts[part].features.kind ?? '') && !isDeclared;
    return give > 0 && !(isAlone && (bent === 'neighbour' || movers.length > 1)) ? { part, give } : [];
  });
  return firstOf(GIVE_SHARES.entries(), ([i, share]) =>
    firstOf(springs, ({ part, give }) =>
      exits
        .slice(0, MAX_DIRECTIONS)
        .map((exit) => straight(job, exit, { flex: { part, give: share * give } }))
        .find(
          (route) =>
            !job.budget.isSpent() &&
            isClear(job, query, route) &&
            hasRoomToBend(job, query, part, route.last, (GIVE_SHARES[i - 1] ?? 0) * give),
        ),
    ),
  );
}

/** A ring that is stretched over a shaft needs room round it, so it cannot do so inside a close bore. */
function hasRoomToBend(
  job: PlanningJob,
  query: RouteQuery,
  ring: number,
  direction: DirectionId,
  stretch: number,
): boolean {
  const { kind } = job.parts[ring].features;
  if ((kind !== 'seal' && kind !== 'retaining ring') || !query.movers.includes(ring) || stretch === 0) return true;
  const passed = new Set(blockersOf(job, [ring], straight(job, direction), query.present));
  const axis = job.collider.vectorOf(direction);
  const sides = [perpendicular(axis), cross(axis, perpendicular(axis))].flatMap((side) => [
    scale(side, stretch),
    scale(side, -stretch),
  ]);
  return sides.every((side) => {
    const from = translation(side);
    const wall = [...new Set([...job.links[ring].keys(), ...job.collider.candidatesAlong(ring, direction, from)])]
      .filter((other) => query.present.has(other) && !query.movers.includes(other) && !passed.has(other))
      .find((other) => jams(job, ring, other, from) || stops(job, ring, other, direction, { from, lenient: true }));
    if (wall !== undefined) query.met.add(wall);
    return wall === undefined;
  });
}

/** A straight route on which only the snap hooks of one part bend. */
export function snapRoute(job: PlanningJob, query: RouteQuery): Route | undefined {
  const { movers, exits, present, met } = query;
  const faces = outerMates(job, movers, present).filter(({ mate }) => mate.type === 'plane');
  return firstOf(exits.slice(0, MAX_DIRECTIONS), (exit) => {
    const vector = job.collider.vectorOf(exit);
    const catches = faces.filter(
      ({ mate, own }) => dot(mate.direction, vector) * (mate.parts[0] === own ? 1 : -1) > 0.5,
    );
    for (const { other } of catches) met.add(other);
    return firstOf(['own', 'other'] as const, (side) => {
      const [part, second] = new Set(catches.map((one) => one[side]));
      if (part === undefined || second !== undefined) return undefined;
      const barbs = catches.flatMap((one) => barbsAt(job, one, side, exit));
      if (barbs.length === 0 || barbs.includes(undefined)) return undefined;
      const route = straight(job, exit, { flex: { part, give: HOOK_MARGIN * maxOf(barbs, (barb) => barb ?? 0) } });
      return isClear(job, query, route) ? route : undefined;
    });
  });
}

/** For each face of one side of a flat mate, the height of its barb if it is on a snap hook. */
function barbsAt(
  { assembly, parts, collider }: PlanningJob,
  catcher: OuterMate,
  side: 'own' | 'other',
  exit: DirectionId,
): (number | undefined)[] {
  const { mate } = catcher;
  const { faces, matrix } = assembly.parts[catcher[side]];
  const { solid } = parts[catcher[side]].body;
  const toRoot = transformVector(invertMatrix(matrix), scale(collider.vectorOf(exit), side === 'own' ? 1 : -1));
  const query = pointQueryOf(solid);
  const slack = Math.abs(mate.gap) + collider.tolerance(catcher.own, catcher.other);
  return faces
    .filter(
      ({ surface, centroid }) =>
        surface.type === 'plane' &&
        dot(surface.direction, toRoot) > 0.5 &&
        Math.abs(heightOn(mate, transformPoint(matrix, centroid))) <= slack,
    )
    .map(({ centroid }) => snapHookBarb((point) => query.contains(point), centroid, toRoot, solid.size));
}
