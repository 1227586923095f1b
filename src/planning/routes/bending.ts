import { heightOn } from '../../assembly/axis.js';
import { snapHookBarb } from '../../assembly/snap-hook.js';
import { firstOf } from '../../core/collections.js';
import { invertMatrix, transformPoint, transformVector } from '../../core/pose.js';
import { dot, scale, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { pointQueryOf } from '../../geometry/collision/point-query.js';
import { LINE_WORK } from '../../geometry/collision/work-meter.js';
import type { PlanningJob } from '../job.js';
import { giveOf } from '../parts/flexibility.js';
import { neighboursOf, type OuterMate, outerMates } from '../parts/machine.js';
import { isClear, type RouteQuery } from './query.js';
import { type Route, straight } from './route.js';

/** A part is tried at these fractions of its greatest give, so that the route that bends it least is found first. */
const GIVE_SHARES = [0.03, 0.1, 0.3, 0.6, 1];
const MAX_DIRECTIONS = 10;
const MAX_HOOKS = 24;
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
    firstOf(springs, ({ part, give }) => {
      const isRing = bent === 'mover' && ['seal', 'retaining ring'].includes(job.parts[part].features.kind ?? '');
      // The last smaller give was too little, so a ring is stretched at least that far.
      const flex = { part, give: share * give, stretch: isRing ? (GIVE_SHARES[i - 1] ?? 0) * give : 0 };
      return exits
        .slice(0, MAX_DIRECTIONS)
        .map((exit) => straight(job, exit, { flex }))
        .find((route) => !job.budget.isSpent() && isClear(job, query, route));
    }),
  );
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
      const ledges = catches.flatMap((one) => ledgesOf(job, one, side, exit));
      if (ledges.length === 0 || ledges.length > MAX_HOOKS) return undefined;
      const barbs: number[] = [];
      for (const ledge of ledges) {
        const barb = barbAt(job, part, ledge);
        if (barb === undefined) return undefined;
        barbs.push(barb);
      }
      const route = straight(job, exit, { flex: { part, give: HOOK_MARGIN * Math.max(...barbs) } });
      return isClear(job, query, route) ? route : undefined;
    });
  });
}

/** The middle of a face that catches, and the direction in which the root of its beam would lie, in the part's own frame. */
interface Ledge {
  readonly point: Vec3;
  readonly toRoot: Vec3;
}

/** The faces of one side of a flat mate. */
function ledgesOf(
  { assembly, collider }: PlanningJob,
  catcher: OuterMate,
  side: 'own' | 'other',
  exit: DirectionId,
): Ledge[] {
  const { mate } = catcher;
  const { faces, matrix } = assembly.parts[catcher[side]];
  const toRoot = transformVector(invertMatrix(matrix), scale(collider.vectorOf(exit), side === 'own' ? 1 : -1));
  const slack = Math.abs(mate.gap) + collider.tolerance(catcher.own, catcher.other);
  return faces
    .filter(({ surface }) => surface.type === 'plane' && dot(surface.direction, toRoot) > 0.5)
    .filter(({ centroid }) => Math.abs(heightOn(mate, transformPoint(matrix, centroid))) <= slack)
    .map(({ centroid }) => ({ point: centroid, toRoot }));
}

function barbAt({ parts, collider }: PlanningJob, part: number, { point, toRoot }: Ledge): number | undefined {
  const { solid } = parts[part].body;
  const contains = (at: Vec3): boolean => {
    collider.meter.spent += LINE_WORK;
    return pointQueryOf(solid).contains(at);
  };
  return snapHookBarb(contains, point, toRoot, solid.size);
}
