import { groupBy } from '../../core/collections.js';

/** A name that ends in a number. A stem needs three letters, since "C1" and "C2" are two parts of a board. */
const NUMBERED = /^(.*\p{L}{3}.*?)([ .#-]*)(\d{1,4})$/u;
/** The numbers of copies may have gaps, where copies were deleted, up to this many times their count. */
const MAX_SPREAD = 2;
/** Several standard parts of one name are copies whatever the gaps, unless a number may be a grade such as 304. */
const HARDWARE = { minCount: 3, maxNumber: 299 };

/**
 * Gives a function that takes the number off a name, where the numbers on its namesakes only count copies: they start at
 * the beginning, and have few gaps. "Peg 1" and "Peg 2" are copies, but "Plate 304" and "Plate 316" are not.
 */
export function copyNumberRemover(
  names: readonly string[],
  ofStandardParts: ReadonlySet<string> = new Set(),
): (name: string) => string {
  const all = new Set(names);
  const numbered = [...all].flatMap((name) => {
    const [, stem, separator, digits] = NUMBERED.exec(name) ?? [];
    // "Shim 0.1" is a size, unless a "Shim 0" is there too.
    const isDecimal = stem !== undefined && /\d$/.test(stem) && /^\.?$/.test(separator) && !all.has(stem);
    return stem === undefined || isDecimal ? [] : { name, stem, number: Number(digits) };
  });
  const stems = new Map<string, string>();
  for (const [stem, family] of groupBy(numbered, (one) => one.stem)) {
    const numbers = family.map(({ number }) => number);
    const count = family.length + Number(all.has(stem));
    const isRun = Math.min(...numbers) <= (all.has(stem) ? 2 : 1) && Math.max(...numbers) <= MAX_SPREAD * count;
    const isHardware =
      family.length >= HARDWARE.minCount &&
      family.every(({ name, number }) => ofStandardParts.has(name) && number <= HARDWARE.maxNumber);
    if (isRun || isHardware) for (const { name } of family) stems.set(name, stem);
  }
  return (name) => stems.get(name) ?? name;
}
