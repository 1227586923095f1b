// What a straight slide of one part past another may do, where the two overlap at rest or have exact mates.
import { areParallel } from '../../assembly/axis.js';
import type { Mate } from '../../assembly/mates/mate.js';
import { getOrInsert } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { IDENTITY_POSE } from '../../core/pose.js';
import { distance, dot, scale, type Vec3 } from '../../core/vectors.js';
import type { DirectionId, SlideOptions } from '../../geometry/collision/collider.js';
import type { DrawnScrew } from '../../geometry/collision/sweep.js';
import type { Machine, MachinePart } from '../parts/machine.js';
import { isBladeIn, shankOf } from './blades.js';

/** Directions count as parallel if the sine of the angle between them is less than this. */
export const MAX_SLIDE_TILT = 0.03;
/** A motion runs into a face if its cosine with the face's normal is above this. */
const MIN_PRESSING_COSINE = 0.2;
/** A hole surrounds its shaft if it covers this fraction of a turn. */
const MIN_SURROUND = 0.9;

/** The thread of a self-tapping screw cuts up to this fraction of the screw's diameter deep. */
const MAX_THREAD_DEPTH = 0.17;
/** An overlap of less than this fraction of a pin's diameter is slight. */
const SLIGHT_OVERLAP = 0.06;

interface OverlapRules {
  /** The axes along which alone the overlap is allowed. With none, it is allowed in any direction. */
  readonly axes: readonly Vec3[];
  /** It is too shallow to hide a move through material, so a screw's head may slide along a slot that it grazes. */
  readonly isSlight: boolean;
  readonly mustBackOut: boolean;
  readonly hasBlade: boolean;
}

const rulesOf = memoize((_: Machine) => new Map<number, OverlapRules>());

function overlapRules(machine: Machine, a: number, b: number): OverlapRules | undefined {
  const { parts, collider } = machine;
  if (collider.overlap(a, b) === 0) return undefined;
  return getOrInsert(rulesOf(machine), Math.min(a, b) * parts.length + Math.max(a, b), () => {
    const hasBlade = isBladeIn(machine, a, b) || isBladeIn(machine, b, a);
    const axisIn = (inner: number, outer: number): Vec3[] => {
      const { round } = parts[inner];
      return round && (shankOf(parts[inner]) ?? Infinity) < parts[outer].body.solid.size ? [round.axis.direction] : [];
    };
    // Threads and knurls cut their own way in, but only round parts have them.
    const mustBackOut = !parts[a].round && !parts[b].round;
    const isSlight = [a, b].every(
      (part) => collider.overlap(a, b) < SLIGHT_OVERLAP * (shankOf(parts[part]) ?? Infinity),
    );
    return { isSlight, axes: hasBlade ? [] : [...axisIn(a, b), ...axisIn(b, a)], mustBackOut, hasBlade };
  });
}

/** How far the mover can slide before the other part stops it. */
export function freeTravel(
  machine: Machine,
  mover: number,
  other: number,
  direction: DirectionId,
  slide: SlideOptions,
): number {
  const rules = overlapRules(machine, mover, other);
  const vector = machine.collider.vectorOf(direction);
  const isSideways =
    rules && rules.axes.length > 0 && !rules.axes.some((axis) => areParallel(axis, vector, MAX_SLIDE_TILT));
  const [own, host] = [machine.parts[mover], machine.parts[other]];
  const isWrongWay = rules && (pullsHeadThrough(own, host, vector) || pullsHeadThrough(host, own, scale(vector, -1)));
  return machine.collider.travel(mover, other, direction, {
    ...slide,
    strict: (isSideways && !(slide.lenient && rules.isSlight)) || isWrongWay,
    backOut: slide.backOut || rules?.mustBackOut,
    screw: rules && (drawnScrew(own, vector, 'mover') ?? drawnScrew(host, scale(vector, -1), 'obstacle')),
  });
}

/** A clinch standoff's head is sunk in its sheet, but cannot pass through it. */
const pullsHeadThrough = ({ features: { form, axis } }: MachinePart, sheet: MachinePart, direction: Vec3): boolean =>
  form === 'clinch standoff' &&
  sheet.features.kind !== 'screw' &&
  axis !== undefined &&
  dot(axis.direction, direction) > 0;

/** A screw that leaves head first may do so from a hole that is smaller than its thread, as a tapped or a pilot hole is. */
function drawnScrew(
  { features: { kind, axis, diameter = 0 } }: MachinePart,
  direction: Vec3,
  body: DrawnScrew['body'],
): DrawnScrew | undefined {
  const isDrawnOut =
    kind === 'screw' &&
    axis &&
    dot(axis.direction, direction) < 0 &&
    areParallel(axis.direction, direction, MAX_SLIDE_TILT);
  return isDrawnOut ? { body, radius: diameter / 2, threadDepth: MAX_THREAD_DEPTH * diameter } : undefined;
}

/** Whether the other part stops the mover within the slide. */
export function stops(
  machine: Machine,
  mover: number,
  other: number,
  direction: DirectionId,
  slide: SlideOptions = {},
): boolean {
  const { from = IDENTITY_POSE, length = Infinity, lenient, give, slack } = slide;
  const isFromRest = from === IDENTITY_POSE && length === Infinity && give === undefined && slack === undefined;
  if (isFromRest && matesStop(machine, mover, other, direction)) return true;
  // A blade or a key should not cut along a round part either, while there is another route.
  const backOut = isFromRest && !lenient && overlapRules(machine, mover, other)?.hasBlade;
  return freeTravel(machine, mover, other, direction, { ...slide, backOut, anyHit: true }) < Infinity;
}

/** Whether the mates alone show that the mover cannot slide off. It saves most sweeps. */
export function matesStop({ links, collider }: Machine, mover: number, other: number, direction: DirectionId): boolean {
  const mates = links[mover].get(other);
  if (!mates || collider.overlap(mover, other) > 0) return false;
  const [vector, tolerance] = [collider.vectorOf(direction), collider.tolerance(mover, other)];
  return mates.some((mate) => {
    const { type, gap, area = 0, radius = 0, length = 0 } = mate;
    const cosine = dot(mate.direction, vector) * (mate.parts[0] === mover ? 1 : -1);
    const sine = Math.sqrt(Math.max(0, 1 - cosine * cosine));
    // The mover may leave the face sideways before it has crossed the gap and the tolerance.
    const crossing = Math.max(0, gap) + 3 * tolerance;
    if (type === 'plane')
      return cosine > MIN_PRESSING_COSINE && crossing * (sine / cosine) + 2 * tolerance < meanWidth(mate);
    const isSurrounded = type === 'cylinder' && area > MIN_SURROUND * 2 * Math.PI * radius * length;
    return (
      isSurrounded &&
      sine > MIN_PRESSING_COSINE &&
      radius > crossing &&
      2 * crossing * Math.abs(cosine / sine) + tolerance < length
    );
  });
}

/** The width of a band that has a plane mate's area, and runs round its outline. */
function meanWidth({ area = 0, region }: Mate): number {
  let around = 0;
  for (const [i, corner] of region.entries()) around += distance(corner, region[(i + 1) % region.length]);
  return area / around;
}
