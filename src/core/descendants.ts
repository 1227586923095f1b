import type { Model } from './model.js';

/** These ids, and those of all the parts below them. */
export function withDescendants(model: Model, ids: Iterable<string> = []): ReadonlySet<string> {
  const family = new Set(ids);
  if (family.size === 0) return family;
  for (const { id, parent } of model.parts) if (parent !== undefined && family.has(parent)) family.add(id);
  return family;
}
