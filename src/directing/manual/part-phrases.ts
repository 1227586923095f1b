import { groupBy } from '../../core/collections.js';
import type { ManualPart } from '../../core/manual.js';
import type { Move, Plan } from '../../planning/plan.js';
import type { WordingKey } from './english.js';
import type { Wording } from './wording.js';

const PLURALS: Readonly<Record<string, WordingKey>> = {
  screw: 'screws',
  nut: 'nuts',
  washer: 'washers',
  pin: 'pins',
  key: 'keys',
  rivet: 'rivets',
  'retaining ring': 'retainingRings',
  bearing: 'bearings',
};
const MAX_NAMES = 3;

/** "A" to "Z", and then "AA". */
const letterAt = (i: number): string =>
  (i >= 26 ? letterAt(Math.floor(i / 26) - 1) : '') + String.fromCharCode(65 + (i % 26));

/** Names parts inside a sentence, each with its number in the parts list. */
export class PartPhrases {
  private readonly parts: ReadonlyMap<string, ManualPart>;
  /** The first id of the unit that a part is kept in. */
  private readonly unitOf: ReadonlyMap<string, string>;
  /** The letter of each subassembly, by its name and by what it is made of. */
  private readonly letters = new Map<string, string>();

  constructor(
    readonly wording: Wording,
    parts: readonly ManualPart[],
    { steps, kept }: Plan,
  ) {
    this.unitOf = new Map(kept.flatMap(({ parts: ids }) => ids.map((id) => [id, ids[0]])));
    this.parts = new Map(parts.flatMap((part) => part.parts.map((id) => [id, part])));
    for (const [i, name] of [...new Set(steps.flatMap(({ within }) => within ?? []))].entries())
      this.letters.set(name, letterAt(i));
    for (const { subassembly, parts: ids } of steps.flatMap(({ moves }) => moves))
      if (subassembly !== undefined) this.letters.set(this.contentOf(ids), this.letterOf(subassembly));
  }

  partOf(id: string): ManualPart | undefined {
    return this.parts.get(id);
  }

  letterOf(subassembly: string): string {
    return this.letters.get(subassembly) ?? '';
  }

  /** Undefined unless the move fits a subassembly. */
  letterOfMove({ subassembly, isCopy, parts }: Move): string | undefined {
    return subassembly !== undefined
      ? this.letterOf(subassembly)
      : isCopy
        ? this.letters.get(this.contentOf(parts))
        : undefined;
  }

  /** How many of each item these ids are. A unit that is kept whole has several ids. */
  counts(ids: Iterable<string>): [ManualPart, number][] {
    return [...groupBy(new Set(ids), (id) => this.parts.get(id))].flatMap(([part, own]): [ManualPart, number][] =>
      part ? [[part, new Set(own.map((id) => this.unitOf.get(id) ?? id)).size]] : [],
    );
  }

  /** "the shaft (3) and both bearings (2)". */
  of(ids: Iterable<string>, max = MAX_NAMES): string {
    return this.wording.list(
      this.counts(ids).map(([part, count]) => this.phrase(part, count)),
      max,
    );
  }

  /** Only the count of the parts that are fitted matters, so "the pins (6)" stands for any number above `maxCount`. */
  ofSeats(ids: Iterable<string>, maxCount = 2): string {
    return this.wording.list(
      this.counts(ids).map(([part, count]) => this.phrase(part, count > maxCount ? Infinity : count)),
      MAX_NAMES,
    );
  }

  /** The moves must be of one kind. */
  ofMoves(moves: readonly Move[]): string {
    const { wording } = this;
    const [letter, count] = [this.letterOfMove(moves[0]), moves.length];
    if (letter) return wording.say(count > 1 ? 'manySubassemblies' : 'oneSubassembly', { letter, count });
    const ids = moves.flatMap(({ parts }) => parts);
    return this.counts(moves[0].parts).length > 1
      ? wording.say('withOthers', { parts: this.of(moves.map(({ main, parts }) => main ?? parts[0])) })
      : this.of(ids);
  }

  private phrase({ name, shortName, kind = '', isNameGenerated, number }: ManualPart, count: number): string {
    const { wording } = this;
    // A pin in our eyes may be a shaft in the user's.
    const plural = isNameGenerated || (kind !== 'pin' && kind !== 'key') ? PLURALS[kind] : undefined;
    const several = count === 2 ? 'two' : count === Infinity ? 'some' : 'many';
    if ((isNameGenerated || plural) && count > 1)
      return wording.say(several, { name: wording.say(plural ?? 'otherParts'), count, number });
    // Its number tells it from its namesakes, so its sizes and its letter are left out.
    const own = plural
      ? wording.term(kind)
      : isNameGenerated
        ? name.replace(/ [^\p{L}\s].*| M\d.*/u, '')
        : shortName.replace(/ \([A-Z]\)$/, '');
    const isPlain = /^\p{L}[\p{Ll} '-]+$/u.test(own);
    if (count > 1 || !isPlain) {
      const key = count === 1 ? 'one' : (`${several}Named` as const);
      return wording.say(key, { name: wording.say('quoted', { name: own }), count, number });
    }
    return wording.say('one', { name: wording.say('nameCase') === 'lower' ? own.toLowerCase() : own, number });
  }

  private contentOf(ids: readonly string[]): string {
    return `\n${ids.map((id) => this.parts.get(id)?.number ?? 0).sort((a, b) => a - b)}`;
  }
}
