import { median } from '../../core/numbers.js';
import { isSimple } from '../surfaces/faces.js';
import type { AxialView } from './sections.js';

/** A row of like teeth in a list of heights. Places and widths are in steps of that list. */
export interface ToothRow {
  readonly count: number;
  readonly spacing: number;
  /** The middle of the row. */
  readonly place: number;
  readonly tip: number;
  readonly root: number;
  /** A tooth's width near its tip, half way up and near its root, as fractions of the spacing. */
  readonly widths: readonly [tip: number, middle: number, root: number];
}

interface Tooth {
  readonly place: number;
  readonly tip: number;
  readonly depth: number;
  readonly widths: readonly number[];
}

/** Teeth of one row differ by less than these fractions: in their spacing, and of their depth in depth and height. */
const SAME_SPACING = 0.12;
const SAME_DEPTH = 0.3;
const SAME_TIP = 0.15;
/** Widths are measured at these fractions of a tooth's depth below its tip. */
const LEVELS = [0.15, 0.5, 0.85];

/** How many faces in a section could be flanks of teeth. A whole hole is none, and a free form may be any number. */
export function countFlanks(view: AxialView, height: number): number {
  const faces = view.facesBetween(height, height);
  if (!faces.every(isSimple)) return Infinity;
  return faces.filter(({ surface, sweep }) => surface.type === 'plane' || sweep < 0.95).length;
}

/** The longest row of evenly spaced like peaks. A rise or a fall of less than `noise` is no peak. */
export function findTeeth(
  given: Float64Array,
  noise: number,
  { isCyclic }: { isCyclic: boolean },
): ToothRow | undefined {
  // Going twice round shows a row whole that passes the start.
  const heights = new Float64Array((isCyclic ? 2 : 1) * given.length);
  heights.set(given);
  if (isCyclic) heights.set(given, given.length);
  const teeth = peaksOf(heights, noise);
  let best: Tooth[] = [];
  let row: Tooth[] = [];
  for (const tooth of teeth) {
    const last = row[row.length - 1];
    const isLike =
      last &&
      Math.abs(tooth.tip - last.tip) < SAME_TIP * last.depth &&
      Math.abs(tooth.depth - last.depth) < SAME_DEPTH * last.depth;
    const isEven =
      row.length < 2 || Math.abs((tooth.place - last.place) / (row[1].place - row[0].place) - 1) < SAME_SPACING;
    row = !isLike ? [tooth] : isEven ? [...row, tooth] : [last, tooth];
    if (row.length > best.length) best = row;
  }
  if (best.length < 3) return undefined;
  const [first, last] = [best[0].place, best[best.length - 1].place];
  const spacing = (last - first) / (best.length - 1);
  const tip = median(best.map((tooth) => tooth.tip));
  const width = (level: number): number => median(best.map(({ widths }) => widths[level])) / spacing;
  return {
    count: best.length,
    spacing,
    place: (first + last) / 2,
    tip,
    root: tip - median(best.map(({ depth }) => depth)),
    widths: [width(0), width(1), width(2)],
  };
}

/** The places of the troughs and the peaks in turn, from a trough on. */
function turningPoints(heights: Float64Array, noise: number): number[] {
  const turns = [0];
  let sign = -1;
  for (let i = 1; i < heights.length; i++) {
    const rise = sign * (heights[i] - heights[turns[turns.length - 1]]);
    if (rise > 0) turns[turns.length - 1] = i;
    else if (rise < -noise) {
      turns.push(i);
      sign = -sign;
    }
  }
  return turns;
}

/** Where the heights first fall to a level, going from a peak in one direction. */
function crossing(heights: Float64Array, peak: number, step: number, level: number): number {
  let i = peak;
  while (heights[i + step] > level) i += step;
  return i + (step * (heights[i] - level)) / (heights[i] - heights[i + step]);
}

function peaksOf(heights: Float64Array, noise: number): Tooth[] {
  const turns = turningPoints(heights, noise);
  const teeth: Tooth[] = [];
  for (let k = 1; k + 1 < turns.length; k += 2) {
    const [before, peak, after] = turns.slice(k - 1, k + 2);
    const tip = heights[peak];
    const depth = tip - Math.max(heights[before], heights[after]);
    if (depth <= noise) continue;
    const flankAt = (level: number, step: number): number => crossing(heights, peak, step, tip - level * depth);
    const widths = LEVELS.map((level) => flankAt(level, 1) - flankAt(level, -1));
    teeth.push({ place: (flankAt(0.5, 1) + flankAt(0.5, -1)) / 2, tip, depth, widths });
  }
  return teeth;
}
