import { ENGLISH, type WordingKey } from './english.js';

export interface WordingTable {
  readonly entries?: Readonly<Partial<Record<WordingKey, string>>>;
  /** The reader's words for the names of tools and of kinds of part, by their English words. */
  readonly terms?: Readonly<Record<string, string>>;
}

export const PLACEHOLDER = /\{(\w*)\}/g;

/** Puts a manual's sentences together, in English or in a user's words. */
export class Wording {
  private readonly terms: [english: string, own: string][];

  constructor(private readonly table: WordingTable = {}) {
    this.terms = Object.entries(table.terms ?? {})
      .map(([english, own]): [string, string] => [english.toLowerCase(), own])
      .sort(([a], [b]) => b.length - a.length);
  }

  say(key: WordingKey, values: Readonly<Record<string, string | number>> = {}): string {
    return (this.table.entries?.[key] ?? ENGLISH[key]).replace(PLACEHOLDER, (_, name: string) =>
      String(values[name] ?? ''),
    );
  }

  /** Translates the terms in a name that we made, such as "3 mm hex key". The longest term that fits wins. */
  term(text: string): string {
    for (const [english, own] of this.terms) {
      const at =
        ` ${text.toLowerCase().replace(/\P{L}/gu, (sign) => (sign === '-' ? sign : ' '.repeat(sign.length)))} `.indexOf(
          ` ${english} `,
        );
      if (at < 0) continue;
      const isCapital = at === 0 && /^\p{Lu}/u.test(text);
      return (
        this.term(text.slice(0, at)) + (isCapital ? capitalised(own) : own) + this.term(text.slice(at + english.length))
      );
    }
    return text;
  }

  /** "A, B and C". */
  list(names: readonly string[], max = Infinity): string {
    const shown = names.length > max ? [...names.slice(0, max), this.say('others')] : names;
    return shown.length > 1
      ? this.say('and', { list: shown.slice(0, -1).join(', '), last: shown[shown.length - 1] })
      : (shown[0] ?? '');
  }
}

export const capitalised = (text: string): string => text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
