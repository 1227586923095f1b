import type { ListedPart } from '../../core/listed-part.js';
import type { ManualPart } from '../../core/manual.js';
import { listNames } from '../../core/names.js';
import { roughly } from '../../core/numbers.js';
import type { UpAxis } from '../../core/vectors.js';
import type { Plan } from '../../planning/plan.js';
import { type BodyMap, bodiesOf } from '../actors.js';
import { partSlide, trueSizeSlide } from './slides.js';
import type { Wording } from './wording.js';

const MAX_OCCURRENCES = 12;
const MIN_REPEAT = 12;

/** The plan's items, and then what the model lacks. */
export function listParts({ items, steps }: Plan): ListedPart[] {
  const extras = new Map<string, ListedPart>();
  for (const { name, quantity, unit } of steps.flatMap((step) => step.extras ?? [])) {
    const key = JSON.stringify([name, unit]);
    // Rounded, so that 0.1 m and 0.2 m make 0.3 m.
    const total = Number((quantity + (extras.get(key)?.quantity ?? 0)).toPrecision(12));
    extras.set(key, { name, shortName: name, unit, quantity: total, parts: [] });
  }
  return [...items, ...extras.values()];
}

/** The list with its numbers, in the reader's words. It has no pictures. */
export function numberedParts(list: readonly ListedPart[], wording: Wording): ManualPart[] {
  return list.map((listed, i) => {
    const { modelName, partNumber, description, material, size, mass, occurrences = [], isNameGenerated } = listed;
    const said = [listed.name];
    // Many files repeat a part's name as its number and as its description, in another spelling.
    const unlessSaid = (text: string | undefined): string | undefined => {
      if (text === undefined || said.some((other) => repeats(other, text))) return undefined;
      said.push(text);
      return text;
    };
    const number = unlessSaid(partNumber);
    const details = [
      number && wording.say('partNumber', { number }),
      unlessSaid(description),
      unlessSaid(modelName),
      // A name that we made has the sizes in it.
      [isNameGenerated ? undefined : size, material, mass && massText(mass)].filter(Boolean).join(', '),
      listNames(
        occurrences.filter((one) => !lettersOf(one).startsWith(lettersOf(listed.name))),
        MAX_OCCURRENCES,
      ),
    ];
    const name = isNameGenerated ? wording.term(listed.name) : listed.name;
    // A step calls an item what the list does, unless that is too long.
    const shortName = listed.shortName.includes('…') && !isNameGenerated ? listed.shortName : name;
    return {
      ...listed,
      name,
      shortName,
      number: i + 1,
      details: details.filter((line): line is string => Boolean(line)),
    };
  });
}

export function withPictures(part: ManualPart, bodyMap: BodyMap, up: UpAxis): ManualPart {
  const one = bodiesOf(bodyMap, part.parts.slice(0, part.parts.length / part.quantity));
  if (one.length === 0) return part;
  return {
    ...part,
    slide: partSlide(one, up),
    trueSize: part.group === 'standard' ? trueSizeSlide(one, part) : undefined,
  };
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[\s_]+/g, '');

/** A short text, such as the number 3, may be in another one by chance. */
const repeats = (earlier: string, text: string): boolean =>
  lettersOf(earlier) === lettersOf(text) || (text.length >= MIN_REPEAT && lettersOf(earlier).includes(lettersOf(text)));

const massText = (kilograms: number): string =>
  kilograms < 0.9995 ? `${roughly(1000 * kilograms, kilograms < 0.1 ? 2 : 3)} g` : `${roughly(kilograms, 3)} kg`;

export const amountOf = (quantity: number, unit: string | undefined, wording: Wording): string =>
  unit ? `${quantity} ${unit}` : wording.say(quantity === 1 ? 'onePiece' : 'pieces', { count: quantity });
