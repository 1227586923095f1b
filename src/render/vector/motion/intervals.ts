import { distance, dot, length, ORIGIN, scale, subtract, type Vec3 } from '../../../core/vectors.js';
import { type Body, isOpaque } from '../body.js';
import { INSTANT, type Moment } from './moments.js';

/** A stretch of time in which every body keeps its form, and is shifted by `progress` times its `travel`. */
export interface Interval {
  readonly start: number;
  readonly end: number;
  /** From the one at `start`, which says what there is. There is only that one where nothing shifts or fades. */
  readonly moments: readonly Moment[];
  /** By key, of the bodies that move. */
  readonly travels: ReadonlyMap<string, Vec3>;
  /** The least and the greatest. It is 0 at the start, and may ease, pause or turn back. */
  readonly progress: readonly [number, number];
  /** The keys of the bodies that can be seen through at some time. */
  readonly sheer: ReadonlySet<string>;
  /** The keys of the bodies whose change of form makes this a single frame. */
  readonly redrawn: readonly string[];
}

/** All in pixels. How far a body may stray from its straight path before the painting order is settled anew. */
const STRAY = 0.5;
/** A smaller shift is no motion. */
const LEAST_TRAVEL = 0.05;
/** A shift this long shows its direction well. */
const SURE_TRAVEL = 2;
/** A colour is held until it has changed by this much. */
const COLOR_DRIFT = 0.1;

export interface Pacing {
  readonly fps: number;
  /** No body moves further in one interval. */
  readonly longestTravel: number;
  momentAt(time: number): Moment;
}

/** Splits time into intervals of uniform translation. Where some body turns or changes, it falls back to frames. */
export function splitTime(moments: readonly Moment[], pacing: Pacing): Interval[] {
  const intervals: Interval[] = [];
  for (let first = 0, last = 0; first < moments.length - 1; first = last) {
    while (last < moments.length - 1 && reformed(moments[last], moments[last + 1]).length > 0) last++;
    if (last > first) intervals.push(...framesBetween(moments[first], moments[last], pacing));
    else {
      const interval = uniformFrom(moments, first, pacing.longestTravel);
      intervals.push(interval);
      last = first + interval.moments.length - 1;
    }
  }
  return intervals.filter(({ start, end }) => end > start);
}

const reformed = (before: Moment, after: Moment): string[] =>
  [...before.forms].flatMap(([key, form]) => ((after.forms.get(key) ?? form) === form ? [] : key));

const sheerIn = (before: Moment, after: Moment): Set<string> =>
  new Set(
    [...before.bodies].flatMap(([key, body]) => (isOpaque(body) && isOpaque(after.bodies.get(key) ?? body) ? [] : key)),
  );

/** A single frame. */
export const heldAt = (moment: Moment, end: number, redrawn: readonly string[] = []): Interval => ({
  start: moment.time,
  end,
  moments: [moment],
  travels: new Map(),
  progress: [0, 0],
  sheer: sheerIn(moment, moment),
  redrawn,
});

function framesBetween(first: Moment, last: Moment, { fps, momentAt }: Pacing): Interval[] {
  const frames = [first];
  for (let frame = Math.floor((first.time + INSTANT) * fps) + 1; frame / fps < last.time - INSTANT; frame++) {
    frames.push({ ...momentAt(frame / fps), time: frame / fps });
  }
  return frames.map((moment, i) => {
    const next = frames[i + 1] ?? last;
    return heldAt(moment, next.time, next.time - moment.time > 2 * INSTANT ? reformed(moment, next) : []);
  });
}

function uniformFrom(moments: readonly Moment[], first: number, longestTravel: number): Interval {
  const start = moments[first];
  const bodies = [...start.bodies.values()];
  const sheer = sheerIn(start, moments[first + 1]);
  const shiftsAt = (moment: Moment): Vec3[] =>
    bodies.map(({ key, origin }) => subtract(moment.bodies.get(key)?.origin ?? origin, origin));
  const sizeOf = (shifts: readonly Vec3[]): number => shifts.reduce((most, shift) => Math.max(most, length(shift)), 0);
  const productOf = (a: readonly Vec3[], b: readonly Vec3[]): number =>
    a.reduce((sum, shift, i) => sum + dot(shift, b[i]), 0);
  const progressOf = (shifts: readonly Vec3[]): number => productOf(shifts, widest) / productOf(widest, widest) || 0;

  // A jump out of view or back is no path, and is not followed.
  let widest = shiftsAt(moments[first + 1]);
  if (sizeOf(widest) > longestTravel || moments[first + 1].time - start.time < 2 * INSTANT) {
    return { ...heldAt(start, moments[first + 1].time), moments: [start, { ...start, time: moments[first + 1].time }] };
  }
  let [last, course] = [first + 1, widest];
  for (; last < moments.length - 1 && continues(start, sheer, moments[last], moments[last + 1]); last++) {
    const shifts = shiftsAt(moments[last + 1]);
    const along = productOf(shifts, course) / productOf(course, course) || 0;
    const isSure = sizeOf(course) > SURE_TRAVEL;
    const strays = shifts.some((shift, i) => distance(shift, scale(course[i], along)) > STRAY);
    if (sizeOf(shifts) > longestTravel || (strays && sizeOf(course) > STRAY / 2)) break;
    if (!isSure && sizeOf(shifts) > sizeOf(course)) course = shifts;
    if (sizeOf(shifts) > sizeOf(widest)) widest = shifts;
  }
  const span = moments.slice(first, last + 1);
  const progress = span.map((moment) => progressOf(shiftsAt(moment)));
  const moving = bodies.flatMap(({ key }, i) =>
    distance(widest[i], ORIGIN) > LEAST_TRAVEL ? [[key, widest[i]] as const] : [],
  );
  return {
    start: start.time,
    end: moments[last].time,
    moments: span,
    travels: new Map(moving),
    progress: [Math.min(...progress), Math.max(...progress)],
    sheer,
    redrawn: [],
  };
}

/** Whether the step between two moments has the same bodies, looking the same, as the interval's start. */
function continues(start: Moment, sheer: ReadonlySet<string>, before: Moment, after: Moment): boolean {
  if (before.bodies.size !== start.bodies.size || reformed(start, after).length > 0) return false;
  const nowSheer = sheerIn(before, after);
  return [...start.bodies].every(([key, body]) => {
    const now = before.bodies.get(key);
    return now && nowSheer.has(key) === sheer.has(key) && colorDrift(body, now) < COLOR_DRIFT;
  });
}

function colorDrift(before: Body, after: Body): number {
  const [a, b] = [before, after].map(({ solid, line }) => solid?.color ?? line?.stroke.color ?? ORIGIN);
  // An edge is thin, so a change in its colour shows less.
  const edges = distance(before.solid?.edgeColor ?? ORIGIN, after.solid?.edgeColor ?? ORIGIN);
  return Math.max(distance(a, b), edges / 3);
}
