import type { Animation } from './animation.js';
import { InputError } from './errors.js';
import { didYouMean, listNames, namePattern } from './names.js';

/** The catalogue's names for these names or patterns, in the order asked. */
export function findSignals(animation: Animation, wanted: readonly string[]): string[] {
  const names = animation.signals.map((signal) => signal.name);
  const found = wanted.flatMap((pattern) => {
    if (names.includes(pattern)) return [pattern];
    // Simulators differ on the blank in "T[1, 2]".
    const expression = namePattern(pattern.replaceAll(', ', ','));
    const matches = names.filter((name) => expression.test(name.replaceAll(', ', ',')));
    if (matches.length > 0) return matches;
    throw new InputError(`there is no signal "${pattern}"`, {
      advice:
        didYouMean(pattern, names) ??
        (names.length > 0 ? `There are: ${listNames(names)}.` : 'This input has no signals.'),
    });
  });
  return [...new Set(found)];
}
