import { groupBy, sortBy } from '../../core/collections.js';
import { counted } from '../../core/numbers.js';
import type { NamedParts } from '../parts/named-parts.js';
import type { RigidUnit } from '../parts/units.js';

const MAX_NAMES_IN_TITLE = 3;

export function unitName({ parts }: NamedParts, unit: RigidUnit): string {
  if (unit.name) return unit.name;
  const kinds = new Set(sortBy(unit.parts, (part) => -parts[part].body.solid.area).map((part) => parts[part].caption));
  const [largest] = kinds;
  return kinds.size === 1 ? largest : `${largest} with ${counted(unit.parts.length - 1, 'more part')}`;
}

/** Each name once, as "M6 bolt × 4" where it repeats. */
export function countNames(names: readonly string[]): string[] {
  return [...groupBy(names, (name) => name)].map(([name, like]) =>
    like.length > 1 ? `${name} × ${like.length}` : name,
  );
}

export function titleOf(names: readonly string[]): string {
  const unique = countNames(names);
  const shown = unique.slice(0, MAX_NAMES_IN_TITLE).join(', ');
  return unique.length > MAX_NAMES_IN_TITLE ? `${shown} and more` : shown;
}
