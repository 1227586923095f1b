import { groupBy } from '../../core/collections.js';
import { counted } from '../../core/numbers.js';
import type { PlanningJob } from '../job.js';
import { mainPartOf, type RigidUnit } from '../parts/units.js';

const MAX_NAMES_IN_TITLE = 3;

/** A part's name for a caption. */
export const nameOf = ({ parts, itemOf }: PlanningJob, part: number): string =>
  itemOf.get(parts[part].part.id)?.shortName ?? parts[part].caption;

export function unitName(job: PlanningJob, unit: RigidUnit): string {
  const items = new Set(unit.parts.map((part) => job.itemOf.get(job.parts[part].part.id)));
  const largest = nameOf(job, mainPartOf(job, unit));
  if (items.size === 1 && !unit.members) return largest;
  return unit.name ?? `${largest} with ${counted(unit.parts.length - 1, 'more part')}`;
}

/** Each name once, as "M6 bolt (4 pieces)" where it repeats. After "×" a count would read as a size. */
export function countNames(names: readonly string[]): string[] {
  return [...groupBy(names, (name) => name)].map(([name, like]) =>
    like.length > 1 ? `${name} (${like.length} pieces)` : name,
  );
}

export function titleOf(names: readonly string[]): string {
  const unique = countNames(names);
  const shown = unique.slice(0, MAX_NAMES_IN_TITLE).join(', ');
  return unique.length > MAX_NAMES_IN_TITLE ? `${shown} and more` : shown;
}
