import { groupBy, sortBy } from '../core/collections.js';
import { formatLength } from '../core/format-length.js';
import { listNames } from '../core/names.js';
import { counted } from '../core/numbers.js';
import type { ForcedPath } from '../core/plan-faults.js';
import { KEPT_REASONS } from './parts/kept-units.js';
import type { NamedParts } from './parts/named-parts.js';
import type { Plan } from './plan.js';
import { explainsForcing } from './plan-faults.js';
import { countNames } from './steps/titles.js';

/** A part is likely to be a whole assembly if it has this many bodies, and more than the model has parts. */
const MANY_BODIES = 4;

/** What the user must hear of a plan without opening it. `declared` are the parts that the user calls flexible. */
export function planWarnings({ parts }: NamedParts, plan: Plan, declared: readonly string[]): string[] {
  const byId = new Map(parts.map((part) => [part.part.id, part]));
  const captionsOf = (ids: readonly string[]): string =>
    listNames(countNames(ids.map((id) => byId.get(id)?.caption ?? id)));
  const isGuessed = parts.some(({ part }) => part.sizeIsGuessed);
  const bent = plan.flexible.filter((id) => !declared.includes(id));
  const bought = plan.kept.filter(({ reason }) => reason === KEPT_REASONS.bought).flatMap(({ name }) => name ?? []);
  const forced = plan.forced.filter(({ accepted }) => !accepted);
  const stepOf = ({ parts: moved }: ForcedPath): number =>
    plan.steps.findIndex(({ moves }) => moves.some((move) => move.parts.join() === moved.join()));
  const forcedLines = [...groupBy(forced, stepOf)].map(([step, paths]) => {
    const [{ depth, point }] = sortBy(paths, (path) => -path.depth);
    const [moved, through] = [paths.flatMap((path) => path.parts), [...new Set(paths.flatMap((path) => path.through))]];
    const measure = isGuessed
      ? ''
      : `, ${formatLength(depth)} deep at (${point.map((value) => Number((1000 * value).toFixed(1)) + 0).join(', ')}) mm`;
    const isSunk = plan.allowances.some(
      (one) =>
        explainsForcing(one.depth, depth) &&
        one.parts.some((id) => moved.includes(id)) &&
        one.parts.some((id) => through.includes(id)),
    );
    const cause = isSunk ? 'the model has them overlapping' : 'no free path was found';
    return `step ${step + 1} is forced: ${captionsOf(moved)} passes through ${captionsOf(through)}${measure}; ${cause}`;
  });
  const atFault = new Set(forced.flatMap((one) => [...one.parts, ...one.through]));
  const inKept = new Set(plan.kept.flatMap((one) => one.parts));
  const joined = parts.filter(({ part }) => {
    const bodies = part.shapes.length;
    return (
      !inKept.has(part.id) && ((bodies > 1 && atFault.has(part.id)) || (bodies >= MANY_BODIES && bodies > parts.length))
    );
  });
  // Some CAD systems export the surfaces from which a part was made.
  const sheets = parts
    .filter(({ part, body }) => !body.solid.closed && atFault.has(part.id))
    .map(({ part }) => part.id);
  return [
    plan.loose &&
      `this is a loose layout and no assembly: its ${counted(parts.length, 'part')} lie in ${plan.loose.length} groups that do not touch`,
    bought.length > 0 && `kept whole, as bought: ${listNames(countNames(bought))}. --take-apart PATTERN builds one.`,
    ...forcedLines,
    ...[...new Map(joined.map(({ part }) => [part.name, part])).values()].map(
      ({ name, shapes }) => `"${name}" has ${shapes.length} bodies. If they are separate parts, give --split "${name}"`,
    ),
    sheets.length > 0 &&
      `these are open surfaces: ${captionsOf(sheets)}. If they are not real parts, list them under "leftOut" in a plan file`,
    ...plan.unresolved.map((one) => `these parts were not separated, so they move as one: ${captionsOf(one.parts)}`),
    bent.length > 0 && `these parts must flex to go in: ${captionsOf(bent)}`,
  ].filter((line) => typeof line === 'string');
}
