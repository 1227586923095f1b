import { groupBy } from '../../core/collections.js';
import type { Problem } from '../../core/errors.js';
import { namesOf } from '../../core/model.js';
import { didYouMean, namePattern } from '../../core/names.js';
import { type NamedParts, sharedAncestry } from '../parts/named-parts.js';
import { tidyName } from '../parts/tidy-name.js';
import type { Conflicts } from './conflicts.js';
import type { PartMatching } from './match-parts.js';

/** A part or a subassembly that a name stands for, with the ids of the solid parts in it. */
export interface FoundParts {
  readonly name: string;
  readonly ids: readonly string[];
}

/** It is a conflict unless the name stands for something, or did so before a part was removed. */
export type PartFinder = (name: string, problem: Problem) => FoundParts[];

/** A name is tried as a recorded id, as a present id, and then as a pattern for ids, names and captions. */
export function partFinder(
  all: NamedParts,
  { idOf, changes }: PartMatching,
  conflicts: Conflicts,
  warn: (message: string) => void,
): PartFinder {
  const ancestry = sharedAncestry(all);
  const lines = all.parts.map((part, i) => ({ ...part, line: ancestry([i]) }));
  const solidIds = new Set(lines.map(({ part }) => part.id));
  const labels = new Map(all.model.parts.map((part) => [part, [...namesOf(part), tidyName(part.name)]]));
  return (name, problem) => {
    const id = idOf.has(name) ? idOf.get(name) : solidIds.has(name) ? name : null;
    if (id === undefined) {
      // A part that has become a group, because its bodies are now parts, still stands for all of them.
      const ids = lines.filter(({ line }) => line.some((node) => node.id === name)).map(({ part }) => part.id);
      return ids.length > 0 && !solidIds.has(name) ? [{ name, ids }] : [];
    }
    if (id !== null) return [{ name, ids: [id] }];
    const pattern = namePattern(name);
    const nodes = groupBy(lines, ({ line, part, caption }) => {
      const named = line.filter((node) => labels.get(node)?.some((label) => pattern.test(label)));
      // A root that happens to share a prefix with its parts is not what is meant.
      const inner = named.find((node) => node.parent !== undefined);
      return inner ?? (pattern.test(caption) ? part : named[0]);
    });
    const found = [...nodes].flatMap(([node, below]) =>
      node ? { name: node.name, ids: below.map(({ part }) => part.id) } : [],
    );
    if (found.length > 0) return found;
    if (changes.some((change) => change.startsWith('removed'))) {
      warn(`no part is called "${name}" any more`);
      return [];
    }
    const advice = didYouMean(name, [...labels.values()].flat()) ?? '"animengine inspect" lists the parts.';
    conflicts.add(`no part is called "${name}"`, { ...problem, advice });
    return [];
  };
}
