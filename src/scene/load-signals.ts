import type { Animation } from '../core/animation.js';
import { InputError } from '../core/errors.js';
import { didYouMean, listNames, namePattern } from '../core/names.js';
import type { Source } from '../core/source.js';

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

/** The source's animation, with the values of these signals read in. */
export async function loadSignals({ animation, readSignals }: Source, names: readonly string[]): Promise<Animation> {
  const wanted = new Set(names);
  const missing = animation.signals
    .filter((signal) => wanted.has(signal.name) && !signal.keys)
    .map((signal) => signal.name);
  if (missing.length === 0) return animation;
  if (!readSignals) {
    throw new InputError(`the values of ${listNames(missing)} were not loaded`, {
      advice: 'Name them in the "signal" option of load().',
    });
  }
  const columns = await readSignals(missing);
  const keysOf = new Map(missing.map((name, i) => [name, columns[i]]));
  const signals = animation.signals.map((signal) =>
    keysOf.has(signal.name) ? { ...signal, keys: keysOf.get(signal.name) } : signal,
  );
  return { ...animation, signals };
}
