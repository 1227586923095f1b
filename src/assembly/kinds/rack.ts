import { add, cross, scale } from '../../core/vectors.js';
import { boxFrame } from './box-frame.js';
import type { Recogniser } from './evidence.js';
import { withToothings } from './gear.js';
import { AxialView } from './sections.js';
import { countFlanks, findTeeth } from './teeth.js';

const SAMPLES = 4096;
const MIN_TEETH = 5;
/** A standard tooth is 0.72 of its pitch deep. */
const DEPTH = { min: 0.55, max: 0.95 };
const NAMED_DEPTH = { min: 0.25, max: 1.3 };

/** A straight row of teeth with sloping flanks, along the longest side of a part. */
export const rack: Recogniser = ({ shape, named }) => {
  const frame =
    shape.faces.length > 3 * MIN_TEETH && (named === undefined || named === 'rack' || named === 'gear')
      ? boxFrame(shape)
      : undefined;
  if (!frame) return undefined;
  const [long, ...others] = frame.sides;
  for (const across of others) {
    const view = new AxialView(shape, { point: frame.centre, direction: across.direction }, long.direction);
    const steps = view.steps();
    for (const [i, to] of steps.slice(1, 6).entries()) {
      const middle = (steps[i] + to) / 2;
      if (countFlanks(view, middle) < 2 * MIN_TEETH) continue;
      const segments = view.segmentsAt(middle);
      for (const side of [1, -1]) {
        const row = findTeeth(heightsOf(segments, long.length, side), 2.5 * shape.chordError, { isCyclic: false });
        if (!row || row.count < MIN_TEETH) continue;
        const pitch = (row.spacing * long.length) / SAMPLES;
        const depth = row.tip - row.root;
        const { min, max } = named ? NAMED_DEPTH : DEPTH;
        const [atTip, atMiddle, atRoot] = row.widths;
        // A saw's or a grip's teeth are pointed, and widen faster than flanks at 20 degrees do.
        const isToothShaped = Math.abs(atMiddle - 0.5) < 0.15 && atRoot - atTip > 0.15 && atRoot - atTip < 0.55;
        if (depth < min * pitch || depth > max * pitch || !(named || isToothShaped)) continue;
        const module = pitch / Math.PI;
        const along = scale(long.direction, (row.place / SAMPLES - 0.5) * long.length);
        const up = scale(cross(across.direction, long.direction), side * (row.tip - module));
        const axis = {
          point: add(add(frame.centre, scale(across.direction, middle)), add(along, up)),
          direction: long.direction,
        };
        const width = to - steps[i];
        const toothing = {
          form: 'rack',
          teeth: row.count,
          pitch,
          module,
          axis,
          width,
          tipRadius: module,
          rootRadius: module - depth,
        } as const;
        return { ...withToothings('rack', [toothing]), length: long.length, width };
      }
    }
  }
  return undefined;
};

/** The highest y of an outline at even steps of x, or with `side` -1 the lowest, negated. */
function heightsOf(segments: Float64Array, length: number, side: number): Float64Array {
  const heights = new Float64Array(SAMPLES).fill(-length);
  for (let i = 0; i < segments.length; i += 4) {
    const from = (segments[i] / length + 0.5) * SAMPLES - 0.5;
    const to = (segments[i + 2] / length + 0.5) * SAMPLES - 0.5;
    for (let k = Math.max(0, Math.ceil(Math.min(from, to))); k < Math.min(SAMPLES, Math.max(from, to)); k++) {
      heights[k] = Math.max(
        heights[k],
        side * (segments[i + 1] + ((k - from) / (to - from)) * (segments[i + 3] - segments[i + 1])),
      );
    }
  }
  return heights;
}
