import { corners } from '../core/bounds.js';
import { invertMatrix, multiplyMatrices } from '../core/pose.js';
import type { Mat4, Vec3 } from '../core/vectors.js';
import type { Body } from './bodies.js';
import { largestStretch } from './form.js';
import { longestImage, type Placed, straighten, strayOf } from './timeline.js';

/** Of the body's size: a smaller move is the rounding of two bodies that move together. */
const ROUNDING = 1e-7;

/** Where one body is in the frame of another. */
interface Stop extends Placed {
  /** Between two stops, no distance between the bodies changes by more than the difference. */
  readonly travel: number;
}

/** How one body moves in the frame of another, as straight legs. A place on it is given by travel, not by time. */
export class Course {
  /** Where `locate` last put a point. */
  readonly point = new Float64Array(3);
  readonly length: number;
  /** The most that the body is enlarged. */
  readonly stretch: number;
  private readonly travels: Float64Array;
  private readonly matrices: Float64Array;
  private leg = 0;

  constructor(readonly stops: readonly Stop[]) {
    this.travels = Float64Array.from(stops, (stop) => stop.travel);
    this.length = this.travels[stops.length - 1];
    this.matrices = new Float64Array(16 * stops.length);
    for (const [i, stop] of stops.entries()) this.matrices.set(stop.matrix, 16 * i);
    this.stretch = stops.reduce((most, stop) => Math.max(most, largestStretch(stop.matrix)), 0);
  }

  /** The same motion as seen from the moving body, which must be rigid. */
  inverse(): Course {
    return new Course(this.stops.map((stop) => ({ ...stop, matrix: invertMatrix(stop.matrix) })));
  }

  /** Puts into `point` where a point of the body is after this much travel. */
  locate(local: Vec3, travel: number): void {
    const { matrices: m, point } = this;
    const blend = this.seek(travel);
    for (let axis = 0; axis < 3; axis++) {
      const i = 16 * this.leg + axis;
      const from = m[i] * local[0] + m[i + 4] * local[1] + m[i + 8] * local[2] + m[i + 12];
      const to = m[i + 16] * local[0] + m[i + 20] * local[1] + m[i + 24] * local[2] + m[i + 28];
      point[axis] = from + blend * (to - from);
    }
  }

  /** The travel at which the leg of the last `locate` ends. */
  get legEnd(): number {
    return this.travels[this.leg + 1];
  }

  /** A body may stay in one place, so a travel has a first and a last time. */
  timesAt(travel: number): [first: number, last: number] {
    const { stops, travels } = this;
    const blend = this.seek(travel);
    const time = stops[this.leg].time + blend * (stops[this.leg + 1].time - stops[this.leg].time);
    let [first, last] = [this.leg + 1, this.leg];
    while (first > 0 && travels[first - 1] === travel) first--;
    while (travels[last + 1] === travel) last++;
    return [Math.min(time, stops[first].time), Math.max(time, stops[last].time)];
  }

  private seek(travel: number): number {
    const { travels } = this;
    if (travel < travels[this.leg] || travel >= travels[this.leg + 1]) {
      let [low, high] = [0, travels.length - 2];
      while (low < high) {
        const middle = (low + high + 1) >>> 1;
        if (travels[middle] <= travel) low = middle;
        else high = middle - 1;
      }
      this.leg = low;
    }
    const span = travels[this.leg + 1] - travels[this.leg];
    return span > 0 ? (travel - travels[this.leg]) / span : 0;
  }
}

export const relativeMatrix = (mover: Mat4, target: Mat4): Mat4 => multiplyMatrices(invertMatrix(target), mover);

export const standingCourse = (matrix: Mat4): Course => new Course([0, 1].map(() => ({ time: 0, travel: 0, matrix })));

/** The course through a run of key times, with legs that stray from the true motion by at most `stray`. */
export function courseOf(mover: Body, target: Body, times: readonly number[], stray: number): Course {
  const box = corners(mover.form.bounds).flat();
  const at = (time: number): Placed => ({
    time,
    matrix: relativeMatrix(mover.stateAt(time).matrix, target.stateAt(time).matrix),
  });
  const stops: Stop[] = [{ ...at(times[0]), travel: 0 }];
  const isBent = (from: Placed, to: Placed, middle: Placed): boolean => strayOf(box, from, to, middle) > stray;
  const addLeg = (from: Placed, to: Placed): void => {
    const move = longestImage(
      box,
      to.matrix.map((value, i) => value - from.matrix[i]),
    );
    stops.push({ ...to, travel: stops[stops.length - 1].travel + (move > ROUNDING * mover.form.size ? move : 0) });
  };
  for (const time of times.slice(1)) straighten<Placed>(stops[stops.length - 1], at(time), at, isBent, addLeg);
  return new Course(stops);
}
