// Routes on which parts slide and tilt at once. Pushes find a way out, and exact sweeps then confirm it.
import { sortBy } from '../../core/collections.js';
import { composePoses, IDENTITY_POSE, invertPose, type Pose } from '../../core/pose.js';
import { seededRandom } from '../../core/random.js';
import { dot, length, ORIGIN, pointAt, scale } from '../../core/vectors.js';
import { legOfMotion } from '../legs.js';
import { axesOf, frameOf } from '../parts/machine.js';
import { mainPartOf } from '../parts/units.js';
import { CompliantMotion, type Twist } from './compliant-motion.js';
import { AT_REST, type PathSearch, type Place } from './path-search.js';
import { legOf, type Route, type RouteLeg } from './route.js';

/** The poses from the seat to where a push ended. */
type Trail = readonly Pose[];

const MAX_STEPS = 40;
/** A push ends once so many steps together have gone less than this fraction of one. */
const IDLE = { steps: 4, distance: 0.15 };
/** A push is free if it gives this fraction of a whole step. */
const FREE_STEP = 0.95;
/** Two poses count as one if they are within this fraction of a step. */
const SAME_POSE = 0.5;
const [MAX_PUSHES, RANDOM_PUSHES] = [4, 60];
const MAX_LEGS = 12;
/** A step that no screw motion can follow is divided, so many times in one trail. */
const MAX_DIVISIONS = 8;
const MAX_TRAILS = 3;

/** Pushes and twists the movers along their own axes, breadth first, and then at random with a fixed seed. */
export function findPushedRoute(search: PathSearch): Route | undefined {
  const { machine, query } = search;
  const motion = new CompliantMotion(machine, query);
  const axes = frameOf(axesOf(machine.parts[mainPartOf(machine, { parts: query.movers })]));
  const directions = axes.flatMap((axis) => [axis, scale(axis, -1)]);
  const exits = directions.map((direction) => machine.collider.directionOf(direction));
  const pushes = [...directions.map((one) => [...one, ...ORIGIN]), ...directions.map((one) => [...ORIGIN, ...one])];
  const trails: Trail[] = [[IDENTITY_POSE]];
  const endOf = (trail: Trail): Pose => trail[trail.length - 1];
  let confirmed = 0;
  const isOver = (): boolean => search.isOver() || confirmed >= MAX_TRAILS;

  function leave(trail: Trail, ways: readonly number[]): Route | undefined {
    const last = search.exitFrom({ pose: endOf(trail), legs: [] }, ways)?.last;
    if (last === undefined) return undefined;
    confirmed++;
    return routeAlong(search, motion, trail, last);
  }

  function push(start: Trail, twist: Twist): Route | undefined {
    const trail = [...start];
    const shift = pointAt(twist, 0);
    let freeSteps = 0;
    for (let step = 0; step < MAX_STEPS && !isOver(); step++) {
      const moved = motion.step(endOf(trail), twist);
      if (!moved) break;
      trail.push(moved.pose);
      const earlier = step >= IDLE.steps ? trail.at(-1 - IDLE.steps) : undefined;
      if (earlier && motion.distanceBetween(earlier, moved.pose) < IDLE.distance * motion.stepLength) break;
      freeSteps = dot(pointAt(moved.twist, 0), shift) > FREE_STEP * motion.stepLength ? freeSteps + 1 : 0;
      const route = freeSteps % 4 === 2 ? leave(trail, [machine.collider.directionOf(shift)]) : undefined;
      if (route) return route;
    }
    const isKnown = (known: Trail): boolean =>
      motion.distanceBetween(endOf(known), endOf(trail)) < SAME_POSE * motion.stepLength;
    if (trails.some(isKnown)) return undefined;
    trails.push(trail);
    return leave(trail, exits);
  }

  for (let depth = 0, done = 0; depth < MAX_PUSHES; depth++) {
    const starts = sortBy(trails.slice(done), (trail) => -motion.distanceBetween(IDENTITY_POSE, endOf(trail)));
    done = trails.length;
    for (const start of starts) {
      for (const twist of pushes) {
        const route = push(start, twist);
        if (route || isOver()) return route;
      }
    }
  }
  const random = seededRandom(1);
  // A part that no push has stirred is held fast.
  for (let i = 0; i < RANDOM_PUSHES && trails.length > 1 && !isOver(); i++) {
    const trail = trails[Math.floor(random() * trails.length)];
    const twist = pushes[0].map(() => random() - 0.5);
    const route = push(
      trail.slice(0, 1 + Math.floor(random() * trail.length)),
      twist.map((value) => value / Math.hypot(...twist)),
    );
    if (route) return route;
  }
  return undefined;
}

/** Covers a trail with few screw motions, each as long as a sweep allows. */
function routeAlong(search: PathSearch, motion: CompliantMotion, found: Trail, last: number): Route | undefined {
  const { collider } = search.machine;
  const legTo = (place: Place, pose: Pose) => {
    const leg = legOfMotion(composePoses(pose, invertPose(place.pose)), {
      middle: motion.middleAt(place.pose),
      radius: motion.radius,
      slack: search.tolerance / 8,
    });
    return length(leg.direction) > 0 ? { ...leg, direction: collider.directionOf(leg.direction) } : undefined;
  };
  const trail = found.map((pose, i) => (i === 0 ? pose : motion.eased(pose)));
  let [place, divisions] = [AT_REST, 0];
  const isFree = (leg: RouteLeg): boolean =>
    !search.isOver() &&
    (!leg.turn || motion.seemsFree(place.pose, legOf(search.machine, leg))) &&
    search.isFree(place, leg);
  for (let at = 0; at < trail.length - 1 && place.legs.length < MAX_LEGS && !search.isOver(); ) {
    let reached: Place | undefined;
    // This bisection tries the whole rest first.
    for (let [low, high, next] = [at, trail.length, trail.length - 1]; next > low; next = (low + high) >> 1) {
      const leg = legTo(place, trail[next]);
      if (leg && !isFree(leg)) high = next;
      else [low, at, reached] = [next, next, leg ? search.after(place, leg) : place];
    }
    if (!reached) {
      const finer = divisions++ < MAX_DIVISIONS ? motion.posesBetween(trail[at], trail[at + 1]) : [];
      if (finer.length === 0) return undefined;
      trail.splice(at + 1, 0, ...finer);
      continue;
    }
    place = reached;
    if (search.isFree(place, { direction: last, distance: Infinity })) return { legs: place.legs, last };
  }
  return undefined;
}
