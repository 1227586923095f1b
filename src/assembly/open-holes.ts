import { groupBy } from '../core/collections.js';
import { memoize, once } from '../core/memoize.js';
import { type Axis, areCoaxial, heightOn, moveAxis, pointOn } from './axis.js';
import type { Mate } from './mates/mate.js';
import { clearanceOf, type PlacedPart } from './placed-part.js';

/** Holes of two parts that line up and have nothing in them: the model lacks a screw or a pin there. */
export interface OpenHole extends Axis {
  readonly parts: readonly [number, number];
  /** That of the smaller hole. */
  readonly radius: number;
}

interface Hole extends Axis {
  readonly radius: number;
  readonly length: number;
}

/** A hole for a fastener is narrower than this fraction of the larger part's size. */
const MAX_DIAMETER = 0.12;
/** A clearance hole is at most this many times as wide as the tapped hole behind it. */
const MAX_RATIO = 1.8;
/** The holes may be off each other's axis by this fraction of the smaller radius. */
const MAX_OFFSET = 0.4;

const holesOf = memoize(({ shape, matrix }: PlacedPart): Hole[] =>
  shape.simpleFaces
    .filter(({ surface, isHole, sweep }) => surface.type === 'cylinder' && isHole && sweep > 0.9)
    .map(({ surface, heights: [low, high] }) => {
      const { direction, radius } = surface;
      return moveAxis({ point: pointOn(surface, (low + high) / 2), direction, radius, length: high - low }, matrix);
    }),
);

/** Looks at the pairs that have a mate. */
export function findOpenHoles(
  parts: readonly PlacedPart[],
  mates: readonly Mate[],
  matesOf: readonly (readonly Mate[])[],
): OpenHole[] {
  const isFilled = (part: number, hole: Hole): boolean =>
    matesOf[part].some(
      (mate) => mate.parts[0] === part && mate.radius !== undefined && areCoaxial(hole, mate, hole.radius),
    );
  const emptyHolesOf = parts.map((part, i) => once(() => holesOf(part).filter((hole) => !isFilled(i, hole))));
  const pairs = groupBy(mates, (mate) => mate.parts.toSorted((a, b) => a - b).join());
  return [...pairs.values()].flatMap(([{ parts: pair }]) => {
    const [a, b] = pair.map((i) => parts[i].shape);
    const [own, others] = pair.map((i) =>
      emptyHolesOf[i]().filter(({ radius }) => 2 * radius < MAX_DIAMETER * Math.max(a.size, b.size)),
    );
    return own.flatMap((hole): OpenHole[] => {
      const other = others.find((one) => linesUp(hole, one, clearanceOf(a, b)));
      if (!other) return [];
      const point = pointOn(hole, (Math.sign(heightOn(hole, other.point)) * hole.length) / 2);
      return [{ parts: pair, point, direction: hole.direction, radius: Math.min(hole.radius, other.radius) }];
    });
  });
}

function linesUp(a: Hole, b: Hole, clearance: number): boolean {
  const [small, large] = [Math.min(a.radius, b.radius), Math.max(a.radius, b.radius)];
  if (large > MAX_RATIO * small || !areCoaxial(a, b, MAX_OFFSET * small)) return false;
  // A chamfer or a shallow recess may lie between the two holes.
  return Math.abs(heightOn(a, b.point)) - (a.length + b.length) / 2 < clearance + large;
}
