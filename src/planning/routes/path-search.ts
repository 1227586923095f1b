import { areParallel } from '../../assembly/axis.js';
import { sortBy } from '../../core/collections.js';
import { DEGREE } from '../../core/numbers.js';
import { IDENTITY_POSE, type Pose, rotate } from '../../core/pose.js';
import { type DirectionId, isTurned } from '../../geometry/collision/collider.js';
import { afterLeg } from '../legs.js';
import type { Machine } from '../parts/machine.js';
import type { Leg } from '../plan.js';
import type { RouteQuery } from './query.js';
import { legOf, type Route, type RouteLeg } from './route.js';
import { freeTravel, MAX_SLIDE_TILT, stops } from './slides.js';
import { freeTurn, jams, partsNearTurn } from './turns.js';

/** Where the movers have got to, and by which legs. */
export interface Place {
  readonly pose: Pose;
  readonly legs: readonly RouteLeg[];
}

export const AT_REST: Place = { pose: IDENTITY_POSE, legs: [] };

/** A leg stops the first number of tolerances short of an obstacle, and must be at least the second number long. */
const [BACK_OFF, MIN_LEG] = [1, 6];
/** A turn must be free for at least this many radians. */
const MIN_TURN = 4 * DEGREE;
/** Before a turn is swept, it is probed at steps of this many radians, to see how much of it is worth sweeping. */
const PROBE_STEP = 12 * DEGREE;

type Pair = readonly [mover: number, other: number];

/** Answers how far some parts can slide or turn from a place, for the searches that look for paths of several legs. */
export class PathSearch {
  private readonly moving: ReadonlySet<number>;
  readonly tolerance: number;
  /** The pair that blocked a direction last time is tried first, since it usually does so again. */
  private readonly lastBlocked = new Map<DirectionId, Pair>();

  constructor(
    readonly machine: Machine,
    readonly query: RouteQuery,
    readonly isOver: () => boolean,
  ) {
    this.moving = new Set(query.movers);
    this.tolerance = 2 * Math.max(...query.movers.map((mover) => machine.parts[mover].body.solid.tolerance));
  }

  after({ pose, legs }: Place, leg: RouteLeg): Place {
    return { pose: afterLeg(pose, legOf(this.machine, leg)), legs: [...legs, leg] };
  }

  /** The first `count` exits, without a return along the last slide. Once the movers are turned, theirs turn too. */
  directionsFrom({ pose, legs }: Place, count: number): DirectionId[] {
    const { collider } = this.machine;
    const exits = this.query.exits.slice(0, count);
    const turned = isTurned(pose)
      ? exits.map((exit) => collider.directionOf(rotate(pose.rotation, collider.vectorOf(exit))))
      : [];
    const last = legs.at(-1);
    return [...new Set([...exits, ...turned])].filter(
      (next) =>
        !last || last.turn || !areParallel(collider.vectorOf(last.direction), collider.vectorOf(next), MAX_SLIDE_TILT),
    );
  }

  /** The route that ends with a straight line from here, in one of these directions. */
  exitFrom(place: Place, directions: readonly DirectionId[]): Route | undefined {
    const last = directions.find((direction) => !this.isOver() && !this.isStopped(place, direction, Infinity));
    return last === undefined ? undefined : { legs: place.legs, last };
  }

  /** How far the movers can slide, or zero if that is too little to be of use. */
  room(place: Place, direction: DirectionId): number {
    if (this.isOver() || this.isStopped(place, direction, MIN_LEG * this.tolerance)) return 0;
    let length = Infinity;
    for (const pair of this.pairsAlong(direction, place.pose)) {
      const travel = freeTravel(this.machine, ...pair, direction, { from: place.pose, length });
      if (travel >= length) continue;
      length = travel;
      this.query.met.add(pair[1]);
    }
    return length - BACK_OFF * this.tolerance;
  }

  /** By how many radians the movers can turn, up to the leg's own angle, or zero if that is too little to be of use. */
  turnRoom({ pose }: Place, leg: RouteLeg & Required<Pick<RouteLeg, 'turn'>>): number {
    const { machine, query } = this;
    const whole = Math.abs(leg.turn.angle);
    const full = legOf(machine, leg);
    const pairs = this.pairsNearTurn(pose, full);
    let angle = MIN_TURN;
    for (; angle < whole; angle += PROBE_STEP) {
      const probed = afterLeg(pose, full, angle / whole);
      const jammed = pairs.find((pair) => jams(machine, ...pair, probed));
      if (jammed) query.met.add(jammed[1]);
      if (jammed || this.isOver()) break;
    }
    angle = angle === MIN_TURN ? 0 : Math.min(angle, whole);
    for (const pair of pairs) {
      if (angle < MIN_TURN || this.isOver()) return 0;
      const part = { ...full, turn: { ...leg.turn, angle: Math.sign(leg.turn.angle) * angle } };
      const free = freeTurn(machine, ...pair, pose, part);
      if (free < angle) query.met.add(pair[1]);
      angle = Math.min(angle, free);
    }
    return angle < MIN_TURN ? 0 : angle;
  }

  /** Whether the movers can go the whole of a leg. */
  isFree(place: Place, leg: RouteLeg): boolean {
    if (!leg.turn) return !this.isStopped(place, leg.direction, leg.distance);
    const [{ machine }, { pose }] = [this, place];
    const full = legOf(machine, leg);
    const pairs = this.pairsNearTurn(pose, full);
    return pairs.every((pair) => freeTurn(machine, ...pair, pose, full, { anyHit: true }) === Infinity);
  }

  /** Neighbours come first. */
  private pairsNearTurn(pose: Pose, leg: Leg): Pair[] {
    const pairs = this.query.movers.flatMap((mover) =>
      partsNearTurn(this.machine, mover, pose, leg)
        .filter((other) => this.isObstacle(other))
        .map((other): Pair => [mover, other]),
    );
    return sortBy(pairs, ([mover, other]) => -Number(this.machine.links[mover].has(other)));
  }

  private isStopped({ pose }: Place, direction: DirectionId, length: number): boolean {
    for (const pair of this.pairsAlong(direction, pose)) {
      if (!stops(this.machine, ...pair, direction, { from: pose, length })) continue;
      this.lastBlocked.set(direction, pair);
      this.query.met.add(pair[1]);
      return true;
    }
    return false;
  }

  private *pairsAlong(direction: DirectionId, from: Pose): Generator<Pair> {
    const likely = this.lastBlocked.get(direction);
    if (likely) yield likely;
    const { collider, links } = this.machine;
    const pairs = this.query.movers.flatMap((mover) =>
      collider
        .candidatesAlong(mover, direction, from)
        .flatMap((other): Pair[] => (this.isObstacle(other) ? [[mover, other]] : [])),
    );
    const effort = (pair: Pair): number => (!links[pair[0]].has(pair[1]) ? 1 : collider.overlap(...pair) > 0 ? 2 : 0);
    for (const pair of pairs.sort((a, b) => effort(a) - effort(b)))
      if (pair[0] !== likely?.[0] || pair[1] !== likely[1]) yield pair;
  }

  private isObstacle(part: number): boolean {
    return this.query.present.has(part) && !this.moving.has(part);
  }
}
