import { getOrInsert } from '../../core/collections.js';
import { idsOf, type NamedParts } from '../parts/named-parts.js';
import type { Step } from '../plan.js';
import type { AskedStep } from './follow-steps.js';
import type { StepOrigin } from './plan-file.js';

/** Undefined for a step that is new. A part's n-th step comes from the n-th that listed it. */
export function stepOrigins(
  named: NamedParts,
  steps: readonly Step[],
  asked: readonly AskedStep[],
): (StepOrigin | undefined)[] {
  const origins = asked.map(({ parts }, step) => ({ step, parts: idsOf(named, parts) }));
  const withoutParts = origins.filter(({ step }) => asked[step].written.parts.length === 0);
  const listings = new Map<string, StepOrigin[]>();
  for (const origin of origins) for (const id of origin.parts) getOrInsert(listings, id, () => []).push(origin);
  return steps.map(({ parts, title, note }) => {
    if (parts.length > 0) return parts.map((id) => listings.get(id)?.shift()).find(Boolean);
    const place = withoutParts.findIndex(
      ({ step }) => (asked[step].written.title ?? 'Note') === title && asked[step].written.note === note,
    );
    return place < 0 ? undefined : withoutParts.splice(place, 1)[0];
  });
}
