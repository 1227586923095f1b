import type { ListedPart } from '../../core/animation.js';
import type { Model } from '../../core/model.js';
import { groupLikeParts } from '../../planning/parts/like-parts.js';
import type { Plan } from '../../planning/plan.js';

/** Like parts with their counts, in the order in which they are first needed; then what the model lacks. */
export function listParts(model: Model, plan: Plan): ListedPart[] {
  const needed = [...new Set(plan.steps.flatMap((step) => step.parts))];
  const places = new Map(needed.map((id, place) => [id, place]));
  const firstNeed = ({ parts }: ListedPart): number => Math.min(...parts.map((id) => places.get(id) ?? Infinity));
  const units = keptUnits(plan);
  const inUnits = new Set(units.flatMap(({ parts }) => parts));
  const loose = groupLikeParts(model, plan.names)
    .map(({ name, parts }) => ({ name, parts: parts.filter((id) => places.has(id) && !inUnits.has(id)) }))
    .filter(({ parts }) => parts.length > 0)
    .map(({ name, parts }) => ({ name, parts, quantity: parts.length }));

  const extras = new Map<string, ListedPart>();
  for (const { name, quantity, unit } of plan.steps.flatMap((step) => step.extras ?? [])) {
    const key = JSON.stringify([name, unit]);
    // Rounded, so that 0.1 m and 0.2 m make 0.3 m.
    const total = Number((quantity + (extras.get(key)?.quantity ?? 0)).toPrecision(12));
    extras.set(key, { name, unit, quantity: total, parts: [] });
  }
  return [...[...loose, ...units].sort((a, b) => firstNeed(a) - firstNeed(b)), ...extras.values()];
}

/** What is kept whole is bought whole, so a bearing is one line. */
function keptUnits({ kept }: Plan): ListedPart[] {
  const units = new Map<string, ListedPart>();
  for (const { parts, name = parts[0] } of kept) {
    const key = `${parts.length} ${name}`;
    const earlier = units.get(key);
    units.set(key, { name, quantity: (earlier?.quantity ?? 0) + 1, parts: [...(earlier?.parts ?? []), ...parts] });
  }
  return [...units.values()];
}
