import type { Keys } from '../core/keys.js';
import { clamp } from '../core/vectors.js';
import type { Value } from './value.js';

interface Sample {
  readonly time: number;
  readonly numbers: readonly number[];
  /** The span up to the next sample is known to be straight enough. */
  settled?: boolean;
}

/** How far a component may stray between keys, given the range that it covers. */
export type Tolerance = (range: number, component: number) => number;

export interface Baked {
  readonly keys: Keys;
  /** The value changes too fast for the tolerance to be met with a fair number of keys. */
  readonly isCoarse: boolean;
}

const FIRST_SAMPLES_PER_SECOND = 30;
const [FEWEST_FIRST_SAMPLES, MOST_FIRST_SAMPLES] = [64, 8192];
const MOST_ADDED_SAMPLES = 200_000;
/** Where a span is tried. Two, so that an S-bend cannot hide, and irrational, so that a periodic curve cannot. */
const PROBES = [1 / Math.PI, Math.SQRT1_2];
/** As a share of the whole time: how close before a jump the old value is read, and the shortest span. */
const INSTANT = 1e-8;
/** Differences below this share of a number's size are rounding. */
const ROUNDING = 1e-13;

/** Keys from time 0 to `end` that follow `value`: dense where it curves, two where it is straight, repeated at a jump. */
export function bake(value: Value, end: number, tolerance: Tolerance): Baked {
  if (value.isConstant || end <= 0) return { keys: toKeys([{ time: 0, numbers: value.at(0) }]), isCoarse: false };
  let samples = firstSamples(value, end);
  const limits = Array.from({ length: value.width }, (_, i) => {
    const low = samples.reduce((least, { numbers }) => Math.min(least, numbers[i]), Infinity);
    const high = samples.reduce((most, { numbers }) => Math.max(most, numbers[i]), -Infinity);
    // Half goes to refining and half to thinning.
    return Math.max(tolerance(high - low, i) / 2, ROUNDING * Math.max(-low, high));
  });
  const budget = samples.length + MOST_ADDED_SAMPLES;
  for (let count = 0; samples.length > count && samples.length < budget; ) {
    count = samples.length;
    samples = refine(samples, value, limits, INSTANT * end);
  }
  const isCoarse = samples.slice(0, -1).some((sample) => !sample.settled);
  return { keys: toKeys(thin(samples, limits)), isCoarse };
}

function firstSamples(value: Value, end: number): Sample[] {
  const count = clamp(Math.ceil(end * FIRST_SAMPLES_PER_SECOND), FEWEST_FIRST_SAMPLES, MOST_FIRST_SAMPLES);
  const grid = Array.from({ length: count - 1 }, (_, i) => (end * (i + PROBES[0])) / (count - 1));
  // Sampling first lets a law that fails do so at its earliest time.
  for (const time of grid) value.at(time);
  const breaks = new Set(value.breaks(end).filter((time) => time > 0 && time <= end));
  const times = [...new Set([0, ...grid, ...breaks, end])].sort((a, b) => a - b);
  return times.flatMap((time, i) => {
    if (!breaks.has(time)) return { time, numbers: value.at(time) };
    const before = Math.max(times[i - 1], time - INSTANT * end);
    return [
      { time, numbers: value.at(before), settled: true },
      { time, numbers: value.at(time) },
    ];
  });
}

/** Splits each span that is not yet straight, once. Going level by level spreads a limited number of samples evenly. */
function refine(samples: readonly Sample[], value: Value, limits: readonly number[], instant: number): Sample[] {
  return samples.flatMap((from, i) => {
    const to = samples[i + 1];
    if (from.settled || !to) return from;
    const probes = PROBES.map((share) => from.time + share * (to.time - from.time)).map((time) => ({
      time,
      numbers: value.at(time),
    }));
    const strays = ({ numbers }: Sample, probe: number): boolean =>
      numbers.some(
        (number, k) =>
          Math.abs(from.numbers[k] + PROBES[probe] * (to.numbers[k] - from.numbers[k]) - number) > limits[k],
      );
    from.settled = to.time - from.time <= instant || !probes.some(strays);
    return from.settled ? from : [from, ...probes];
  });
}

/** Drops the samples that a straight line through their neighbours passes within the limits. */
function thin(samples: readonly Sample[], limits: readonly number[]): Sample[] {
  const isSame = (a: Sample, b: Sample | undefined): boolean =>
    a.time === b?.time && a.numbers.every((number, k) => Math.abs(number - b.numbers[k]) <= limits[k]);
  const distinct = samples.filter((sample, i) => !isSame(sample, samples[i + 1]));
  const kept = [distinct[0]];
  // The slopes from the last kept sample that pass near enough to all those skipped since.
  const [lowest, highest] = [limits.map(() => -Infinity), limits.map(() => Infinity)];
  for (let i = 1; i < distinct.length; i++) {
    const [anchor, sample, next] = [kept[kept.length - 1], distinct[i], distinct[i + 1]];
    const slopeTo = (to: Sample, k: number, shift = 0): number =>
      (to.numbers[k] + shift - anchor.numbers[k]) / (to.time - anchor.time);
    const passes = (limit: number, k: number): boolean => {
      lowest[k] = Math.max(lowest[k], slopeTo(sample, k, -limit));
      highest[k] = Math.min(highest[k], slopeTo(sample, k, limit));
      return slopeTo(next, k) >= lowest[k] && slopeTo(next, k) <= highest[k];
    };
    if (next && anchor.time < sample.time && sample.time < next.time && limits.every(passes)) continue;
    kept.push(sample);
    lowest.fill(-Infinity);
    highest.fill(Infinity);
  }
  return kept;
}

function toKeys(samples: readonly Sample[]): Keys {
  return {
    times: Float64Array.from(samples, ({ time }) => time),
    values: Float64Array.from(samples.flatMap(({ numbers }) => numbers)),
  };
}
