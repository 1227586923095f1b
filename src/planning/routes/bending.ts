import { firstOf } from '../../core/collections.js';
import type { PlanningJob } from '../job.js';
import { giveOf } from '../parts/flexibility.js';
import { neighboursOf } from '../parts/machine.js';
import { isClear, type RouteQuery } from './query.js';
import { type Route, straight } from './route.js';

/** A part is tried at these fractions of its greatest give, so that the route that bends it least is found first. */
const GIVE_SHARES = [0.03, 0.1, 0.3, 0.6, 1];
const MAX_DIRECTIONS = 10;

/** A straight route on which one part bends: the mover itself, or else one that stays. */
export function bendingRoute(job: PlanningJob, query: RouteQuery, bent: 'mover' | 'neighbour'): Route | undefined {
  const { movers, exits, present } = query;
  const candidates =
    bent === 'mover'
      ? movers
      : [...new Set([...neighboursOf(job, movers), ...job.declaredFlexible])].filter(
          (other) => present.has(other) && !movers.includes(other),
        );
  const springs = candidates.flatMap((part) => {
    const give = job.declaredFlexible.has(part) ? job.parts[part].body.solid.size : giveOf(job.parts[part]);
    // A rivet is formed as it is set, and does not bend for anything else.
    const isSet = job.fasteners.get(part)?.role === 'rivet' && (bent === 'neighbour' || movers.length > 1);
    return give > 0 && !isSet ? { part, give } : [];
  });
  return firstOf(GIVE_SHARES, (share) =>
    springs
      .flatMap(({ part, give }) =>
        exits.slice(0, MAX_DIRECTIONS).map((exit) => straight(job, exit, { flex: { part, give: share * give } })),
      )
      .find((route) => !job.budget.isSpent() && isClear(job, query, route)),
  );
}
