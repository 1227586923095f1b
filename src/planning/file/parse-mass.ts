import { findConverter } from '../../core/units.js';

/** "120 g" or "1,5 kg" in kilograms. Undefined without a unit of mass, or where a comma may also group thousands. */
export function parseMass(text: string): number | undefined {
  const [, number, unit] = /^\s*(\d*\.?\d+|\d+,(?!\d{3}\D)\d+)\s*(\p{L}+)\s*$/u.exec(text) ?? [];
  const mass =
    unit === undefined ? undefined : findConverter(unit.toLowerCase(), 'kg')?.(Number(number.replace(',', '.')));
  return mass || undefined;
}
