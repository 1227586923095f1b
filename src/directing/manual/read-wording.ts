import { InputError } from '../../core/errors.js';
import { didYouMean } from '../../core/names.js';
import type { Context } from '../../core/source.js';
import { readText } from '../../core/text.js';
import { parseYaml } from '../../core/yaml.js';
import { ENGLISH, type WordingKey } from './english.js';
import { PLACEHOLDER, Wording } from './wording.js';

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const placeholdersIn = (text: string): string[] => [...text.matchAll(PLACEHOLDER)].map(([whole]) => whole);
/** A sentence is still true without these. */
const OPTIONAL = ['{from}'];

/** Reads a user's table of words. What it leaves out stays English. */
export async function readWording(file: string, context: Context): Promise<Wording> {
  const { document, locate } = parseYaml(await readText(file, context), file, {
    isText: () => true,
    warn: context.warn,
  });
  const table: unknown = document.toJS();
  if (!isTable(table))
    throw new InputError('this is not a table of words', { file, advice: 'Start from examples/wording/english.yaml.' });
  const refuse = (keys: string[], reason: string, advice?: string): never => {
    throw new InputError(reason, { file, place: locate(keys, 'key'), advice });
  };
  const textAt = (keys: string[], value: unknown): string =>
    typeof value === 'string'
      ? value
      : refuse(keys, `"${keys.at(-1)}" must be some text`, 'Put a text that starts with { in quotes.');

  const { terms = {}, ...entries } = table;
  for (const [key, value] of Object.entries(entries)) {
    if (!Object.hasOwn(ENGLISH, key))
      refuse([key], `there is no key "${key}"`, didYouMean(key, [...Object.keys(ENGLISH), 'terms']));
    const [known, used] = [ENGLISH[key as WordingKey], textAt([key], value)].map(placeholdersIn);
    const advice = known.length > 0 ? `It takes ${known.join(', ')}.` : 'It takes no word in braces.';
    for (const one of used) if (!known.includes(one)) refuse([key], `"${key}" has no ${one}`, advice);
    for (const one of known)
      if (!used.includes(one) && !OPTIONAL.includes(one)) refuse([key], `"${key}" lacks ${one}`, advice);
  }
  if (!isTable(terms)) return refuse(['terms'], '"terms" must give your word after each English one');
  return new Wording({
    entries: entries as Record<string, string>,
    terms: Object.fromEntries(Object.entries(terms).map(([key, value]) => [key, textAt(['terms', key], value)])),
  });
}
