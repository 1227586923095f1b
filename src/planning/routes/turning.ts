// Routes on which parts turn about the axes that their mates permit.
import { type Axis, areCoaxial, areParallel } from '../../assembly/axis.js';
import { firstOf, sortBy } from '../../core/collections.js';
import { DEGREE } from '../../core/numbers.js';
import { applyPose } from '../../core/pose.js';
import { distance, lerp, normalize, subtract } from '../../core/vectors.js';
import { opposite } from '../../geometry/collision/collider.js';
import { outerMates } from '../parts/machine.js';
import { mainPartOf } from '../parts/units.js';
import { findDetour } from './detours.js';
import { AT_REST, type PathSearch, type Place } from './path-search.js';
import type { Route } from './route.js';
import { MAX_SLIDE_TILT } from './slides.js';

interface Pivot extends Axis {
  /** The parts turn about a round mate, and so may leave along it at any angle. Otherwise they tilt about an edge. */
  readonly isHinge: boolean;
}

const MAX_ANGLE = { hinge: 180 * DEGREE, tilt: 90 * DEGREE };
/** The slot of a bayonet is looked for at steps of this many radians. */
const SLOT_STEP = 5 * DEGREE;
/** Other exits are tried at these fractions of the free angle. */
const ANGLE_SHARES = [1, 0.5, 0.25, 0.75];
const MAX_PIVOTS = { hinges: 3, faces: 3, edgesOfFace: 4 };
const EXIT_DIRECTIONS = 10;

/** A turn and then a way out; or a short slide first, as when a bayonet is pressed in or a hook is lifted. */
export function findTurningRoute(search: PathSearch): Route | undefined {
  const pivots = pivotsOf(search);
  const turnFrom = (place: Place, some: readonly Pivot[]): Route | undefined =>
    firstOf(some, (pivot) => firstOf([1, -1], (sign) => leaveByTurning(search, place, pivot, sign)));
  return (
    turnFrom(AT_REST, pivots) ??
    firstOf(pivots.length > 0 ? search.directionsFrom(AT_REST, EXIT_DIRECTIONS) : [], (direction) => {
      const room = search.room(AT_REST, direction);
      return room > 0 && room < Infinity
        ? turnFrom(search.after(AT_REST, { direction, distance: room }), pivots)
        : undefined;
    })
  );
}

function leaveByTurning(search: PathSearch, place: Place, pivot: Pivot, sign: number): Route | undefined {
  const direction = search.machine.collider.directionOf(pivot.direction);
  const point = applyPose(place.pose, pivot.point);
  const legBy = (angle: number) => ({ direction, distance: 0, turn: { point, angle: sign * angle } });
  const room = search.turnRoom(place, legBy(pivot.isHinge ? MAX_ANGLE.hinge : MAX_ANGLE.tilt));
  if (room === 0) return undefined;
  const turned = (angle: number): Place => search.after(place, legBy(angle));
  const slots = pivot.isHinge
    ? Array.from({ length: Math.floor(room / SLOT_STEP) }, (_, i) => (i + 1) * SLOT_STEP)
    : [];
  const places = ANGLE_SHARES.map((share) => turned(share * room));
  return (
    firstOf(pivot.isHinge ? [...slots, room] : [], (angle) =>
      search.exitFrom(turned(angle), [direction, opposite(direction)]),
    ) ??
    firstOf(places, (next) => search.exitFrom(next, search.directionsFrom(next, EXIT_DIRECTIONS))) ??
    firstOf(places.slice(0, 2), (next) => findDetour(search, 1, next, EXIT_DIRECTIONS / 2 + 1))
  );
}

/** The axes of the round mates, and then the edges of the largest flat ones. */
function pivotsOf({ machine, query: { movers, present } }: PathSearch): Pivot[] {
  const mates = sortBy(outerMates(machine, movers, present), ({ mate }) => -(mate.area ?? 0)).map(({ mate }) => mate);
  const hinges: Pivot[] = [];
  for (const { point, direction, radius } of mates) {
    if (radius && !hinges.some((known) => areCoaxial(known, { point, direction }, radius / 4)))
      hinges.push({ point, direction, isHinge: true });
  }
  // A bayonet may have too much play to have a mate.
  const { round } = machine.parts[mainPartOf(machine, { parts: movers })];
  if (round && hinges.length === 0) hinges.push({ ...round.axis, isHinge: true });
  const faces = mates.filter(({ type }) => type === 'plane').slice(0, MAX_PIVOTS.faces);
  const edges = faces.flatMap(({ region }) => {
    const sides = region.map((corner, i) => [corner, region[(i + 1) % region.length]]);
    return sortBy(sides, ([a, b]) => -distance(a, b))
      .slice(0, MAX_PIVOTS.edgesOfFace)
      .map(([a, b]) => ({ point: lerp(a, b, 0.5), direction: normalize(subtract(b, a)), isHinge: false }));
  });
  // It gets a plain ring or shaft nowhere to turn about its own axis.
  const isIdle = (pivot: Pivot): boolean =>
    movers.every((mover) => {
      const { round, features } = machine.parts[mover];
      const { faces: own } = machine.assembly.parts[mover];
      const isPlain = own.every(({ surface }) =>
        areParallel(surface.direction, own[0].surface.direction, MAX_SLIDE_TILT),
      );
      return (
        round && isPlain && own.length <= 8 && !features.toothings && areCoaxial(pivot, round.axis, round.diameter / 50)
      );
    });
  return [...hinges.filter((one) => !isIdle(one)).slice(0, MAX_PIVOTS.hinges), ...edges];
}
