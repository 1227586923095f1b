import { type LengthUnit, METRES_PER_UNIT } from '../../core/input-options.js';
import { roughly } from '../../core/numbers.js';
import type { Context } from '../../core/source.js';

/** The context of a file that is one of several. */
export interface UnitContext extends Context {
  /** The unit that the user gave for them all. Unlike `options.unit`, it does not replace a unit that a file states. */
  readonly fallbackUnit?: LengthUnit;
}

export interface ChosenUnit {
  readonly metres: number;
  readonly isGuessed: boolean;
}

/** Few parts are under 3 mm across and few machines over 3 m, so a smaller number than this is metres. */
const LARGEST_IN_METRES = 3;
/** Exporters write millimetres into formats whose default is the metre, so a file this many metres across is doubted. */
const LARGEST_TRUSTED = 50;

/** Whether a mesh file whose longest side is `size` units needs the user to give its unit. */
export const lacksUnit = (size: number, stated: number | undefined): boolean =>
  stated === undefined || (stated === METRES_PER_UNIT.m && size > LARGEST_TRUSTED);

/** The unit of a mesh file whose longest side is `size` units. */
export function chooseUnit(name: string, size: number, stated: number | undefined, context: UnitContext): ChosenUnit {
  const given = context.options.unit ?? (lacksUnit(size, stated) ? context.fallbackUnit : undefined);
  if (given) return { metres: METRES_PER_UNIT[given], isGuessed: false };
  const figure = roughly(size, 4);
  if (stated === undefined) {
    const unit = size < LARGEST_IN_METRES ? 'm' : 'mm';
    context.warn(`${name} states no unit, so it is drawn as if it were ${figure} ${unit} across. Give --unit.`);
    return { metres: METRES_PER_UNIT[unit], isGuessed: true };
  }
  const isGuessed = lacksUnit(size, stated);
  if (isGuessed) {
    context.warn(`${name} is drawn ${figure} m across, but may have been written in mm. Give --unit mm or --unit m.`);
  } else if (context.fallbackUnit && METRES_PER_UNIT[context.fallbackUnit] !== stated) {
    context.warn(`--unit is not applied to ${name}, which states its own unit.`);
  }
  return { metres: stated, isGuessed };
}

/** The context for the files of a scene or a folder, in which `--unit` is only for those that lack a unit. */
export function withFallbackUnit(context: UnitContext): UnitContext {
  const { unit, ...options } = context.options;
  return { ...context, options, fallbackUnit: unit ?? context.fallbackUnit };
}
