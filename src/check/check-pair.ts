import { corners } from '../core/bounds.js';
import { invertMatrix, multiplyMatrices, transformPoint } from '../core/pose.js';
import type { Mat4, Vec3 } from '../core/vectors.js';
import { Allowance } from './allowance.js';
import type { Body } from './bodies.js';
import { CourseChecker, comeApart, findContacts, strayOfPair } from './check-course.js';
import { type Course, courseOf, jumpCourse, relativeMatrix, standingCourse } from './course.js';
import { measureRest, type RestOverlap } from './rest-overlap.js';
import type { RestTime } from './rest-time.js';
import { MAX_STRETCH, type Stage } from './stages.js';
import { longestImage } from './straighten.js';
import type { Run } from './timeline.js';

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

export interface PairFindings {
  readonly clashes: Clash[];
  /** The times of jumps whose shortest way leads through the other body. */
  readonly jumps: number[];
  /** Zero where they only touch. */
  readonly restDepth: number;
}

type Two<T> = readonly [T, T];

interface Rest {
  readonly stages: Two<Stage>;
  readonly matrix: Mat4;
  readonly depth: number;
  overlap(): RestOverlap;
}

/** A pivot turns by more than this many radians, and its overlap wanders less than this many times its spread. */
const PIVOT_TURN = 0.1;
const PIVOT_REACH = 2;
/** Bridges the instant before a jump. */
const SAME_TIME = 1e-5;

const swap = <T>([a, b]: Two<T>): Two<T> => [b, a];
const formsOf = ([a, b]: Two<Stage>): Two<Stage['form']> => [a.form, b.form];
const toleranceOf = ([a, b]: Two<Stage>): number => a.form.tolerance + b.form.tolerance;

export function checkPair(bodies: Two<Body>, runs: readonly Run[], restTime: RestTime): PairFindings {
  // Travel is measured on the smaller body: seen from a turning screw, the far corners of its housing race round.
  if (runs[0].stages[0].form.size > runs[0].stages[1].form.size) {
    const swapped = runs.map((run) => ({ ...run, stages: swap(run.stages) }));
    return checkPair(swap(bodies), swapped, restTime);
  }
  const found = restTime === 'never' ? undefined : findRest(bodies, restTime === 'modelled' ? undefined : restTime);
  if (found && moveAsOne(bodies, found.stages, found.matrix)) return { clashes: [], jumps: [], restDepth: found.depth };

  const courses = runs.map((run) => courseOfRun(bodies, run));
  const rest = found && isPoseInCollision(bodies, found, runs, courses) ? undefined : found;
  const findings: PairFindings = { clashes: [], jumps: [], restDepth: rest?.depth ?? 0 };
  const isPivot = rest !== undefined && rest.depth > 0 && turnsAboutOverlap(bodies, rest.overlap(), courses);
  const checker = new CourseChecker();
  for (const [i, { stages, isJump, times }] of runs.entries()) {
    const allowance = once(() => new Allowance(toleranceOf(stages), rest && restFor(bodies, stages, rest), isPivot));
    const spans =
      findings.restDepth > 0 && allowance().overlapsAtRest
        ? checker.overlapping(formsOf(stages), courses[i], allowance())
        : checker.apart(formsOf(stages), courses[i], allowance);
    if (isJump && spans.length > 0) findings.jumps.push(times[times.length - 1]);
    for (const { from, to, deepest } of isJump ? [] : spans) {
      const [time] = courses[i].timesAt(deepest.travel);
      const point = transformPoint(bodies[deepest.side].matrixAt(stages[deepest.side], time), deepest.probe);
      const [start, end] = [courses[i].timesAt(from)[0], courses[i].timesAt(to)[1]];
      findings.clashes.push({ start, end, time, depth: deepest.depth, point });
    }
  }
  return findings;
}

const matrixOfPair = ([a, b]: Two<Body>, stages: Two<Stage>, time?: number): Mat4 =>
  relativeMatrix(a.matrixAt(stages[0], time), b.matrixAt(stages[1], time));

/**
 * Whether the bodies are as they are at rest throughout. A simulation gives each part's own poses, and blending those
 * makes two parts of one rigid link wobble against each other between the keys.
 */
function moveAsOne(bodies: Two<Body>, stages: Two<Stage>, atRest: Mat4): boolean {
  const [times, others] = bodies.map(({ keyTimes }) => keyTimes.times);
  const isSimulated = bodies.every(({ motion, deforms }) => motion.ignoresParent && !deforms);
  if (times.size !== others.size || (times.size > 0 && !isSimulated)) return false;
  const box = corners(stages[0].form.bounds).flat();
  const isAtRest = (time: number): boolean => {
    const change = matrixOfPair(bodies, stages, time).map((value, i) => value - atRest[i]);
    return longestImage(box, change) <= strayOfPair(formsOf(stages));
  };
  return isAtRest(0) && [...times].every((time) => others.has(time) && isAtRest(time));
}

/**
 * A robot's model is drawn at some pose of its joints, which may be one where a link stands in a wall. Such an overlap
 * goes right through a part, and the log moves out of it. One that is a fault of the drawing is shallow, or stays.
 */
function isPoseInCollision(bodies: Two<Body>, rest: Rest, runs: readonly Run[], courses: readonly Course[]): boolean {
  if (rest.depth === 0 || !bodies.some(({ part }) => part.isLogged)) return false;
  const allowance = new Allowance(toleranceOf(rest.stages), rest.overlap());
  return allowance.goesThrough && runs.some(({ stages }, i) => comeApart(formsOf(stages), courses[i], allowance));
}

function courseOfRun(bodies: Two<Body>, { stages, times, isJump }: Run): Course {
  const at = (time: number): Mat4 => matrixOfPair(bodies, stages, time);
  const [stray, end] = [strayOfPair(formsOf(stages)), times[times.length - 1]];
  return isJump
    ? jumpCourse(stages[0].form, [at(times[0]), at(end)], end, stray)
    : courseOf(stages[0].form, at, times, stray);
}

function findRest(bodies: Two<Body>, time: number | undefined): Rest | undefined {
  const [first, second] = bodies.map((body) => body.stageAt(time));
  if (!first || !second) return undefined;
  const stages = [first, second] as const;
  const matrix = matrixOfPair(bodies, stages, time);
  const bare = new Allowance(toleranceOf(stages));
  const { touching, hits } = findContacts(formsOf(stages), standingCourse(matrix), () => bare);
  const deepest = (some: typeof hits): number => some.reduce((most, { depth }) => Math.max(most, depth), 0);
  const overlap = once(() => measureRest(formsOf(stages), matrix, deepest(hits.filter((hit) => !hit.isSheet))));
  const overlaps = hits.length > 0 || (touching.list.length > 0 && overlap().depth > bare.tolerance);
  return { stages, matrix, overlap, depth: overlaps ? Math.max(overlap().depth, deepest(hits)) : 0 };
}

/** The overlap at rest, for points of these stages. A body that changes its size has no hole to keep to. */
function restFor(bodies: Two<Body>, stages: Two<Stage>, rest: Rest): RestOverlap {
  const overlap = rest.overlap();
  if (!bodies.some((body) => body.deforms)) return overlap;
  const matrixOf = (i: number): Mat4 =>
    multiplyMatrices(overlap.matrices[i], multiplyMatrices(invertMatrix(rest.stages[i].toUnit), stages[i].toUnit));
  // A stage is stretched from its true shape, and the end of a spring tilts as its pitch changes.
  const depth = overlap.depth * (1 + 2 * MAX_STRETCH);
  return { ...overlap, depth, matrices: [matrixOf(0), matrixOf(1)], intruder: undefined };
}

/** Whether a joint joins the bodies, or they turn about their overlap as the links of a simply drawn mechanism do. */
function turnsAboutOverlap(bodies: Two<Body>, { middle, spread, matrices }: RestOverlap, courses: Course[]): boolean {
  // A spring or a damper turns about its ends.
  if (bodies.some((body) => body.deforms)) return true;
  if (bodies.some(({ part }, i) => part.parent === bodies[1 - i].part.id && part.joints?.length)) return true;
  if (!middle || !spread) return false;
  const changes = courses.flatMap(({ stops }) =>
    stops.map(({ matrix }) => matrix.map((value, i) => value - matrices[0][i])),
  );
  return (
    changes.some((change) => change.slice(0, 12).some((value) => Math.abs(value) > PIVOT_TURN)) &&
    changes.every((change) => longestImage(middle, change) < PIVOT_REACH * spread)
  );
}

function once<T extends object>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= make();
    return value;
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
