import type { DirectionId } from '../../geometry/collision/collider.js';
import type { Machine, PartSet } from '../parts/machine.js';
import { findBlocker, type Route } from './route.js';

/** Parts that should leave as one, from among those that are present. */
export interface RouteQuery {
  readonly movers: readonly number[];
  /** The directions to try, the most natural first. */
  readonly exits: readonly DirectionId[];
  readonly present: PartSet;
  /** Is given every part that was in the way. Until one of them has gone, the same search would fail again. */
  readonly met: Set<number>;
}

export function isClear(machine: Machine, { movers, present, met }: RouteQuery, route: Route): boolean {
  const blocker = findBlocker(machine, movers, route, present);
  if (blocker !== undefined) met.add(blocker);
  return blocker === undefined;
}
