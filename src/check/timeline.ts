import { type Bounds, corners, EMPTY_BOUNDS, grow, overlaps, pointBounds, unite } from '../core/bounds.js';
import type { Mat4 } from '../core/vectors.js';
import type { Body } from './bodies.js';

/** A stretch of time with no key of the body's inside it. */
interface Span {
  readonly start: number;
  readonly end: number;
  /** Holds the body throughout. */
  readonly bounds: Bounds;
}

/** When a body is visible, and roughly where. Spans that do not meet have a jump or an absence between them. */
export interface Timeline {
  readonly spans: readonly Span[];
  readonly bounds: Bounds;
}

/** Of the gap between two keys: how long before a jump its old side is looked at. */
const JUST_BEFORE = 1e-7;
/** A span is halved until no corner strays from a straight line by more than this share of the body's size. */
const MOST_STRAY = 0.02;
const MOST_HALVINGS = 10;

export function makeTimeline(body: Body, start: number, end: number): Timeline {
  const { times, jumps } = keyTimes(body, start, end);
  const box = corners(body.form.bounds).flat();
  const stray = MOST_STRAY * body.form.size;
  const spans: Span[] = [];
  const addSpan = (from: Placed, to: Placed): void => {
    const margin = from.matrix.every((value, i) => value === to.matrix[i]) ? 0 : 2 * stray;
    const bounds = unite(pointBounds(box, from.matrix), pointBounds(box, to.matrix));
    spans.push({ start: from.time, end: to.time, bounds: grow(bounds, [margin, margin, margin]) });
  };
  const placedAt = (time: number): Placed => ({ time, matrix: body.stateAt(time).matrix });
  for (const [i, time] of times.entries()) {
    const next = times[i + 1] ?? time;
    if (next === time && i > 0 && !jumps.has(time)) continue;
    if (!body.stateAt((time + next) / 2).visible) continue;
    const last = jumps.has(next) ? next - JUST_BEFORE * (next - time) : next;
    straighten(placedAt(time), placedAt(last), placedAt, (a, b, m) => strayOf(box, a, b, m) > stray, addSpan);
  }
  return { spans, bounds: spans.reduce((all, span) => unite(all, span.bounds), EMPTY_BOUNDS) };
}

export interface Placed {
  readonly time: number;
  readonly matrix: Mat4;
}

/** Halves a stretch of motion until no piece is bent, and visits the pieces in order. */
export function straighten<T extends { readonly time: number }>(
  from: T,
  to: T,
  at: (time: number) => T,
  isBent: (from: T, to: T, middle: T) => boolean,
  visit: (from: T, to: T) => void,
  halvings = 0,
): void {
  const middle = from.time < to.time && halvings < MOST_HALVINGS ? at((from.time + to.time) / 2) : undefined;
  if (middle && isBent(from, to, middle)) {
    straighten(from, middle, at, isBent, visit, halvings + 1);
    straighten(middle, to, at, isBent, visit, halvings + 1);
  } else visit(from, to);
}

/** How far the points are, at the middle time, from halfway between their ends. */
export function strayOf(points: readonly number[], from: Placed, to: Placed, middle: Placed): number {
  return longestImage(
    points,
    middle.matrix.map((value, i) => value - (from.matrix[i] + to.matrix[i]) / 2),
  );
}

/** The length of the longest of these points after `m`. Where `m` is a difference of matrices, that is a move. */
export function longestImage(points: readonly number[], m: Mat4): number {
  let most = 0;
  for (let i = 0; i < points.length; i += 3) {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      squared += (m[axis] * points[i] + m[4 + axis] * points[i + 1] + m[8 + axis] * points[i + 2] + m[12 + axis]) ** 2;
    }
    most = Math.max(most, squared);
  }
  return Math.sqrt(most);
}

function keyTimes({ tracks }: Body, start: number, end: number): { times: Float64Array; jumps: Set<number> } {
  const all = new Set([start, end]);
  const jumps = new Set<number>();
  for (const { keys } of tracks) {
    for (const [i, time] of keys.times.entries()) {
      if (time > start && time < end) all.add(time);
      if (i > 0 && (keys.stepped || keys.times[i - 1] === time)) jumps.add(time);
    }
  }
  return { times: Float64Array.from(all).sort(), jumps };
}

/** The runs of time in which two bodies are both visible, move without a jump, and may touch. Each lists its keys. */
export function closeRuns(a: Timeline, b: Timeline): number[][] {
  const runs: number[][] = [];
  for (let [i, j] = [0, 0]; i < a.spans.length && j < b.spans.length; ) {
    const [first, second] = [a.spans[i], b.spans[j]];
    const [start, end] = [Math.max(first.start, second.start), Math.min(first.end, second.end)];
    const isInstant = first.start === first.end || second.start === second.end;
    if ((start < end || (start === end && isInstant)) && overlaps(first.bounds, second.bounds)) {
      const run = runs.at(-1);
      if (run?.at(-1) === start) run.push(end);
      else runs.push([start, end]);
    }
    if (first.end <= second.end) i++;
    else j++;
  }
  return runs;
}
