import { transformPoint } from '../core/pose.js';
import { pointAt, type Vec3 } from '../core/vectors.js';
import type { Body } from './bodies.js';
import { type Course, courseOf } from './course.js';
import { March } from './march.js';
import { probesOf } from './probes.js';
import type { RestOverlap } from './rest-overlap.js';
import { longestImage } from './timeline.js';

/** A stretch of time in which two parts are too deep in each other. */
export interface Clash {
  readonly start: number;
  readonly end: number;
  /** When it is deepest. */
  readonly time: number;
  readonly depth: number;
  /** Where it is deepest, in the world. */
  readonly point: Vec3;
}

export interface Pair {
  readonly bodies: readonly [Body, Body];
  readonly tolerance: number;
  readonly rest?: RestOverlap;
}

/** Of an intruder's `newCut`: how deep its probes lie before it is asked whether they keep to its hole. */
const SHALLOW_CUT = 0.25;
/** A pivot turns by more than this many radians, and its overlap wanders less than this many times its spread. */
const PIVOT_TURN = 0.1;
const PIVOT_REACH = 2;
/** Up to this many of its own sizes of close travel, a body is followed with every probe. */
const FINE_TRAVEL = 8;
/** Of the body's size: the grain at `FINE_TRAVEL`, from which it grows with the root of the travel, and its limit. */
const GRAIN_LIMITS = [0.01, 0.12] as const;
/** Bridges the instant before a jump. */
const SAME_TIME = 1e-5;

/** Follows each body's probes through the other, over runs of key times. */
export function findClashes(pair: Pair, runs: readonly (readonly number[])[]): Clash[] {
  const [a, b] = pair.bodies;
  if (a.deforms && b.deforms) return [];
  // Travel is measured on the smaller body: seen from a turning screw, the far corners of its housing race round.
  const side = a.deforms || (!b.deforms && a.form.size <= b.form.size) ? 0 : 1;
  const [mover, target] = side === 0 ? [a, b] : [b, a];
  const courses = runs.map((times) => courseOf(mover, target, times, pair.tolerance / 4));
  const travel = courses.reduce((sum, course) => sum + course.length, 0) / (FINE_TRAVEL * mover.form.size);
  const grain = travel > 1 ? Math.min(GRAIN_LIMITS[0] * Math.sqrt(travel), GRAIN_LIMITS[1]) * mover.form.size : 0;
  const judged =
    pair.rest && isPivot(pair.rest, side, courses) ? { ...pair, rest: { ...pair.rest, intruder: undefined } } : pair;
  return courses.flatMap((course) => [
    ...follow(judged, side, course, grain),
    ...(mover.deforms ? [] : follow(judged, side === 0 ? 1 : 0, course.inverse(), grain)),
  ]);
}

/** Whether the bodies turn about their overlap and never leave it, as the links of a simply drawn mechanism do. */
function isPivot({ intruder, matrices }: RestOverlap, side: 0 | 1, courses: readonly Course[]): boolean {
  if (!intruder) return false;
  const [atRest, back] = [matrices[side], matrices[1 - side]];
  const onMover = intruder.side === side ? transformPoint(back, intruder.middle) : intruder.middle;
  const changes = courses.flatMap(({ stops }) =>
    stops.map(({ matrix }) => matrix.map((value, i) => value - atRest[i])),
  );
  return (
    changes.some((change) => change.slice(0, 12).some((value) => Math.abs(value) > PIVOT_TURN)) &&
    changes.every((change) => longestImage(onMover, change) < PIVOT_REACH * intruder.spread)
  );
}

interface Hit {
  readonly travel: number;
  readonly depth: number;
  readonly point: Vec3;
}

function follow(pair: Pair, side: 0 | 1, course: Course, grain: number): Clash[] {
  const { bodies, tolerance, rest } = pair;
  const [mover, target] = [bodies[side], bodies[1 - side]];
  const restDepth = rest?.depth ?? 0;
  const threshold = tolerance + (rest?.intruder ? SHALLOW_CUT * rest.intruder.newCut : restDepth);
  const thinner = Math.min(mover.form.thickness, target.form.thickness);
  const isAllowed = allowance(pair, side);
  // Hits are gathered by stretch of travel, so that memory does not grow with the number of probes.
  const binLength = Math.min(mover.form.size, target.form.size) / 8;
  const bins = new Map<number, { first: number; last: number; deepest: Hit }>();

  const onDeep = (probe: Vec3, travel: number, depth: number): number => {
    const point = pointAt(course.point, 0);
    if (isAllowed(probe, point, depth)) return threshold;
    const hit = { travel, depth, point };
    const number = Math.floor(travel / binLength);
    const { first, last, deepest } = bins.get(number) ?? { first: travel, last: travel, deepest: hit };
    bins.set(number, {
      first: Math.min(first, travel),
      last: Math.max(last, travel),
      deepest: depth > deepest.depth ? hit : deepest,
    });
    return Math.min(binLength, Math.max(depth / 20, Math.min(depth - threshold, deepest.depth - depth)));
  };
  const march = new March(course, target.form.field, {
    threshold,
    stepLimits: [tolerance, thinner / 2],
    grain,
    onDeep,
  });
  const { surface, cores } = probesOf(mover.form);
  march.cluster(surface, 0, course.length);
  if (restDepth <= tolerance && !mover.deforms) for (const core of cores) march.core(core, 0, course.length);

  const sorted = [...bins.values()].sort((a, b) => a.first - b.first);
  return sorted.map(({ first, last, deepest }, i) => {
    const [time] = course.timesAt(deepest.travel);
    const following = sorted[i + 1]?.first ?? Infinity;
    return {
      start: course.timesAt(first)[0],
      end: course.timesAt(following - last < 2 * binLength ? following : last)[1],
      time,
      depth: deepest.depth,
      point: transformPoint(target.stateAt(time).matrix, deepest.point),
    };
  });
}

/**
 * Whether the overlap at rest accounts for a probe that is `depth` inside the other body, at `point` in that one's
 * frame. An intruder must keep to the hole that it fills at rest, since its depth may be as great as it can get.
 */
function allowance(
  { bodies, tolerance, rest }: Pair,
  side: 0 | 1,
): (probe: Vec3, point: Vec3, depth: number) => boolean {
  const [mover, target] = [bodies[side], bodies[1 - side]];
  if (!rest || rest.depth <= tolerance || mover.deforms) return () => false;
  const newCut = tolerance + (rest.intruder?.newCut ?? 0);
  return (probe, point, depth) => {
    const isTooDeep = depth > rest.depth + tolerance;
    if (isTooDeep || rest.intruder?.side === side) {
      // The place may be one that the mover fills at rest, where no probe happened to measure it.
      const fromRest = mover.form.field.signedDistance(...transformPoint(rest.matrices[1 - side], point));
      if (fromRest > (isTooDeep ? tolerance : newCut)) return false;
    }
    if (rest.intruder?.side !== 1 - side) return true;
    return target.form.field.signedDistance(...transformPoint(rest.matrices[side], probe)) <= newCut;
  };
}

/** Joins clashes that overlap in time, keeping the deepest moment of each. */
export function mergeClashes(clashes: readonly Clash[]): Clash[] {
  const merged: Clash[] = [];
  for (const clash of clashes.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || clash.start > last.end + SAME_TIME * Math.max(1, Math.abs(last.end))) merged.push(clash);
    else {
      const deeper = clash.depth > last.depth ? clash : last;
      merged[merged.length - 1] = { ...deeper, start: last.start, end: Math.max(last.end, clash.end) };
    }
  }
  return merged;
}
