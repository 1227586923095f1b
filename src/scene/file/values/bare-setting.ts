import { parseQuantity, requireUnit, sameDimension } from '../../../core/units.js';
import { tokenise } from '../../../laws/expression/tokens.js';
import { constantValue, type Value } from '../../../laws/value.js';
import type { Field } from '../field.js';
import { unitOfDimension } from '../signal-book.js';
import { FULL_TURN } from './bare-angles.js';

/** A reading is taken only within this factor of the scene's own value. */
const LIKELY = 10;
/** Within this factor a reading is possible, so the other one is not taken without asking. */
const POSSIBLE = 30;
const ANGLE = requireUnit('rad').dimension;

/**
 * A setting that has no unit, for a parameter that the scene writes in `unit`. It is in SI units or in that unit,
 * whichever alone is near the scene's own value. Undefined where it is in SI units.
 */
export function inWrittenUnit(setting: Field, bare: Value, own: Value, unit: string): Value | undefined {
  const { factor, offset, dimension } = requireUnit(unit);
  if ((factor === 1 && offset === 0) || !sameDimension(dimension, own.dimension ?? dimension)) return undefined;
  const converted = bare.at(0).map((number) => number * factor + offset);
  const [usual, inSi, inUnit] = [own.at(0), bare.at(0), converted].map((numbers) => Math.hypot(...numbers));
  if (inSi === inUnit) return undefined;
  const [siFactor, unitFactor] = [inSi, inUnit].map((size) => Math.max(size / usual, usual / size));

  const isAngle = sameDimension(dimension, ANGLE) && usual <= FULL_TURN && factor < 1;
  if (isAngle && inSi <= FULL_TURN && !bare.at(0).every(Number.isInteger) && unitFactor > LIKELY) return undefined;
  if (isAngle && inSi > FULL_TURN) return constantValue(converted, dimension);
  if (unitFactor > POSSIBLE && (siFactor <= POSSIBLE || siFactor * POSSIBLE < unitFactor)) return undefined;
  if (unitFactor <= LIKELY && siFactor > POSSIBLE) return constantValue(converted, dimension);

  const written = (suffix: string): string => {
    const numbers = bare.at(0).map((number) => `${number} ${suffix}`);
    return `--set "${setting.label}=${numbers.length > 1 ? `[${numbers.join(', ')}]` : numbers[0]}"`;
  };
  const si = unitOfDimension(dimension);
  throw setting.error(
    `${setting.value} has no unit, and could be in ${unit}, as the scene writes it, or in ${si ?? 'SI units'}`,
    `Write ${written(unit)}${si ? ` or ${written(si)}` : ', or give another unit'}.`,
  );
}

/** The first unit in a parameter's text, or in those of the parameters that it uses. */
export function writtenUnit(written: unknown, parameters: Readonly<Record<string, unknown>>): string | undefined {
  const texts = new Set([written].flat());
  for (const text of texts) {
    if (typeof text !== 'string' || text.startsWith('#')) continue;
    for (const token of tokenise(text)) {
      if (token.kind === 'number' && token.dimension) return parseQuantity(token.text)?.unit;
      if (Object.hasOwn(parameters, token.text)) for (const inner of [parameters[token.text]].flat()) texts.add(inner);
    }
  }
  return undefined;
}
