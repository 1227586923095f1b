import { getOrInsert } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { IDENTITY_POSE, type Pose } from '../../core/pose.js';
import type { DirectionId, SlideOptions } from '../../geometry/collision/collider.js';
import { afterLeg } from '../legs.js';
import type { Machine, PartSet } from '../parts/machine.js';
import type { Leg } from '../plan.js';
import { matesStop, stops } from './slides.js';
import { hindersStretch } from './stretch.js';
import { freeTurn, partsNearTurn } from './turns.js';

export interface RouteLeg extends Omit<Leg, 'direction'> {
  readonly direction: DirectionId;
}

/** A path out from the seat: any number of screw motions, then an endless straight line. */
export interface Route {
  readonly legs: readonly RouteLeg[];
  readonly last: DirectionId;
  /** An overlap that the model has at rest may recur elsewhere on the route, though never deeper. */
  readonly lenient?: boolean;
  /** This part, which may be the one that stays, bends by up to `give` to let the others past. A ring is stretched by `stretch`. */
  readonly flex?: { readonly part: number; readonly give: number; readonly stretch?: number };
  /** The route is forced through these parts. */
  readonly through?: readonly number[];
}

const straightRoutes = memoize((_: Machine) => new Map<string | number, Route>());

/** Equal routes are one object, since what blocks a route is remembered with it. */
export function straight(machine: Machine, last: DirectionId, options: Pick<Route, 'lenient' | 'flex'> = {}): Route {
  const key = options.flex
    ? `${last} ${options.flex.part} ${options.flex.give} ${options.flex.stretch}`
    : 2 * last + Number(options.lenient ?? false);
  return getOrInsert(straightRoutes(machine), key, () => ({ legs: [], last, ...options }));
}

export const legOf = ({ collider }: Machine, leg: RouteLeg): Leg => ({
  ...leg,
  direction: collider.vectorOf(leg.direction),
});

interface KnownRoute {
  /** Where each leg starts, the last line included. */
  readonly poses: readonly Pose[];
  /** For each mover, the parts that may block it, and whether each is known to. */
  readonly verdicts: Map<number, Map<number, boolean>>;
}

const knownRoutes = new WeakMap<Route, KnownRoute>();

function known(machine: Machine, route: Route): KnownRoute {
  let found = knownRoutes.get(route);
  if (found) return found;
  const poses = [IDENTITY_POSE];
  for (const leg of route.legs) poses.push(afterLeg(poses[poses.length - 1], legOf(machine, leg)));
  found = { poses, verdicts: new Map() };
  knownRoutes.set(route, found);
  return found;
}

/** The displacement at the start of each leg, the last line included. */
export const routePoses = (machine: Machine, route: Route): readonly Pose[] => known(machine, route).poses;

/** The `present` parts that block the movers, those that are quickest to show first. A part may come more than once. */
export function* blockersOf(
  machine: Machine,
  movers: readonly number[],
  route: Route,
  present: PartSet,
): Generator<number> {
  const moving = movers.length > 8 ? new Set(movers) : { has: (part: number) => movers.includes(part) };
  const open: [mover: number, other: number][] = [];
  for (const mover of movers) {
    const verdicts = verdictsOf(machine, route, mover);
    machine.collider.meter.spent += 5 + verdicts.size;
    for (const [other, isBlocker] of verdicts) {
      if (!present.has(other) || moving.has(other)) continue;
      if (isBlocker) yield other;
      else open.push([mover, other]);
    }
  }
  // A sweep of parts that overlap at rest is the slowest.
  for (const isSunk of [false, true]) {
    for (const [mover, other] of open) {
      if (machine.collider.overlap(mover, other) > 0 !== isSunk) continue;
      const isBlocker = blocks(machine, route, mover, other);
      const verdicts = verdictsOf(machine, route, mover);
      if (isBlocker) {
        verdicts.set(other, true);
        yield other;
      } else verdicts.delete(other);
    }
  }
}

export function findBlocker(
  machine: Machine,
  movers: readonly number[],
  route: Route,
  present: PartSet,
): number | undefined {
  for (const blocker of blockersOf(machine, movers, route, present)) return blocker;
  return undefined;
}

function verdictsOf(machine: Machine, route: Route, mover: number): Map<number, boolean> {
  const { poses, verdicts } = known(machine, route);
  return getOrInsert(verdicts, mover, () => {
    const near = poses.flatMap((from, i) => {
      const leg = route.legs.at(i);
      return leg?.turn
        ? partsNearTurn(machine, mover, from, legOf(machine, leg))
        : machine.collider.candidatesAlong(mover, leg?.direction ?? route.last, from);
    });
    const isPlain = route.legs.length === 0 && !route.flex;
    return new Map(
      near
        .filter((other) => !route.through?.includes(other))
        .map((other) => [other, isPlain && matesStop(machine, mover, other, route.last)]),
    );
  });
}

function blocks(machine: Machine, route: Route, mover: number, other: number): boolean {
  const { flex } = route;
  if (flex?.stretch && flex.part === mover && hindersStretch(machine, mover, other, route.last, flex.stretch))
    return true;
  const allowance = allowanceOf(machine, route, mover, other);
  const stopsAt = (from: Pose, i: number): boolean => {
    const { direction, distance, turn } = route.legs[i] ?? { direction: route.last, distance: Infinity };
    if (turn) return freeTurn(machine, mover, other, from, legOf(machine, route.legs[i]), { anyHit: true }) < Infinity;
    return stops(machine, mover, other, direction, { from, length: distance, ...allowance });
  };
  // The last line is the quickest to test, and the likeliest to be blocked.
  return routePoses(machine, route).findLastIndex(stopsAt) >= 0;
}

function allowanceOf({ collider }: Machine, { lenient, flex }: Route, mover: number, other: number): SlideOptions {
  if (flex && (flex.part === mover || flex.part === other)) {
    return { give: flex.give, yielding: flex.part === mover ? 'mover' : 'obstacle' };
  }
  return { lenient: lenient && collider.overlap(mover, other) > 0 };
}
