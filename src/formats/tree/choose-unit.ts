import { METRES_PER_UNIT } from '../../core/input-options.js';
import { roughly } from '../../core/numbers.js';
import type { Context } from '../../core/source.js';

/** Few parts are under 3 mm across and few machines over 3 m, so a smaller number than this is metres. */
const LARGEST_IN_METRES = 3;
/** A stated unit is doubted where it makes the model larger or smaller than these, in metres. */
const PLAUSIBLE_SIZES = [5e-4, 50] as const;

/** Metres per unit of a mesh file whose longest side is `size` units. */
export function chooseUnit(name: string, size: number, stated: number | undefined, context: Context): number {
  if (context.options.unit) return METRES_PER_UNIT[context.options.unit];
  const figure = (value: number): number => roughly(value, 4);
  if (stated === undefined) {
    const unit = size < LARGEST_IN_METRES ? 'm' : 'mm';
    context.warn(
      `${name} states no unit, so it is taken to be ${figure(size)} ${unit} across. Use --unit if that is wrong.`,
    );
    return METRES_PER_UNIT[unit];
  }
  const metres = size * stated;
  if (metres < PLAUSIBLE_SIZES[0] || metres > PLAUSIBLE_SIZES[1]) {
    const likely = size < LARGEST_IN_METRES ? 'm' : 'mm';
    const way = METRES_PER_UNIT[likely] === stated ? '--unit' : `--unit ${likely}`;
    context.warn(`${name} is ${figure(metres)} m across by the unit that it states. Use ${way} if that is wrong.`);
  }
  return stated;
}
