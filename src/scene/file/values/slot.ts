import { roughly } from '../../../core/numbers.js';
import { type Dimension, describeDimension, requireUnit, sameDimension } from '../../../core/units.js';
import { dimensionsAgree } from '../../../laws/expression/compile.js';
import { isSound } from '../../../laws/law.js';
import { spreadValue, type Value } from '../../../laws/value.js';
import type { Field } from '../field.js';
import { nameOf } from '../schema/validate.js';

/** What a value must be to go where it stands. */
export interface Slot {
  /** By default any. */
  readonly width?: number;
  /** One number may stand for all. */
  readonly spreads?: boolean;
  /** Any unit of the right kind, the empty text for a plain number; by default any. */
  readonly unit?: string;
  /** Names that have a meaning here, such as those of colours. */
  readonly words?: (word: string) => readonly number[] | undefined;
  /** What a law that states no first value starts from; by default zero. */
  readonly rest?: readonly number[];
  readonly min?: number;
  readonly max?: number;
  readonly positive?: boolean;
  readonly whole?: boolean;
}

export const dimensionOfSlot = ({ unit }: Slot): Dimension | undefined =>
  unit === undefined ? undefined : requireUnit(unit).dimension;

export const formatTime = (time: number): string => `t = ${roughly(time, 6)} s`;

const countOf = (width: number): string => (width === 1 ? 'one number' : `${width} numbers`);

export function checkWidth(field: Field, width: number, slot: Slot): void {
  if (slot.width === undefined || width === slot.width || (slot.spreads && width === 1)) return;
  const advice = slot.width === 3 ? 'Write a vector as [x, y, z].' : undefined;
  throw field.error(`${nameOf(field)} must be ${countOf(slot.width)}, not ${countOf(width)}`, advice);
}

/** `exactly` tells angles from plain numbers too, which holds for a number with a unit but not for a product. */
export function checkDimension(
  field: Field,
  has: Dimension | undefined,
  needs: Dimension | undefined,
  exactly: boolean,
): void {
  if (!has || !needs || (exactly ? sameDimension : dimensionsAgree)(has, needs)) return;
  throw field.error(`${nameOf(field)} must be ${describeDimension(needs)}, not ${describeDimension(has)}`);
}

/** The value as wide as the slot, failing with its name and the time wherever it leaves the slot's limits. */
export function fitToSlot(field: Field, value: Value, slot: Slot): Value {
  checkWidth(field, value.width, slot);
  const at = (time: number): readonly number[] => {
    const numbers = value.at(time);
    for (const number of numbers) {
      const fault = faultOf(number, slot);
      if (!fault) continue;
      const name = value.isConstant ? nameOf(field) : `"${field.subject}"`;
      throw field.error(`${name} ${fault}${value.isConstant ? '' : ` at ${formatTime(time)}`}`, adviceOn(number));
    }
    return numbers;
  };
  if (value.isConstant) at(0);
  return spreadValue({ ...value, at, dimension: dimensionOfSlot(slot) ?? value.dimension }, slot.width ?? value.width);
}

function faultOf(number: number, { min = -Infinity, max = Infinity, positive, whole }: Slot): string | undefined {
  if (!isSound(number)) return Number.isNaN(number) ? 'is not a number' : 'is infinite';
  if (number >= min && number <= max && (!positive || number > 0) && (!whole || Number.isInteger(number))) {
    return undefined;
  }
  const least = positive ? 'above 0' : min > -Infinity ? `at least ${min}` : '';
  const limits = [whole ? 'a whole number' : '', least, max < Infinity ? `at most ${max}` : ''];
  return `must be ${limits.filter(Boolean).join(', ')}, but is ${roughly(number, 6)}`;
}

const adviceOn = (number: number): string | undefined =>
  isSound(number) ? undefined : 'Look for a division by zero, a root of a negative number, or growth without bound.';
