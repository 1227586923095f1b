import type { Mate } from '../../assembly/mates/mate.js';
import { memoize } from '../../core/memoize.js';
import { meanThickness } from '../../geometry/solid.js';
import type { PlanningJob } from '../job.js';
import { surrounds } from './contact-forces.js';

/** Two parts that cannot fall away from each other, once `needs` is there too. */
export interface Tie {
  readonly a: number;
  readonly b: number;
  readonly needs?: number;
}

/** A part is stuck in another if they overlap by this fraction of the thinner one's thickness. */
const MIN_STUCK_DEPTH = 0.35;
const CLINGING_KINDS: readonly (string | undefined)[] = ['seal', 'retaining ring'];

/** What holds parts together in the model: units, tight joints, threads, fits, and parts that are drawn in each other. */
export const tiesOf = memoize((job: PlanningJob): Tie[] => {
  const { parts, links, collider, fasteners } = job;
  const ties: Tie[] = job.leafUnits.flatMap(({ parts: [a, ...others] }) => others.map((b) => ({ a, b })));
  for (const [a, { after, closes }] of fasteners)
    if (closes) for (const b of after) ties.push({ a, b, needs: closes.needs });

  function grips(a: number, b: number, mates: readonly Mate[]): boolean {
    if (mates.some(({ type }) => type === 'thread')) return true;
    if (mates.some(({ type }) => type === 'teeth') || [a, b].some((part) => parts[part].features.kind === 'belt'))
      return false;
    if ([a, b].some((part) => CLINGING_KINDS.includes(parts[part].features.kind)))
      return collider.touches(a, b) && mates.every(({ type }) => type !== 'plane');
    // CAD draws a push fit with no gap. A screw and a washer are drawn so too, but are loose.
    const isLoose = [a, b].some((part) => ['screw', 'washer'].includes(parts[part].features.kind ?? ''));
    const isFit = (mate: Mate): boolean =>
      mate.type === 'cylinder' && mate.gap <= collider.tolerance(a, b) / 2 && surrounds(mate);
    const thinner = Math.min(meanThickness(parts[a].body.solid), meanThickness(parts[b].body.solid));
    return (!isLoose && mates.some(isFit)) || (thinner > 0 && collider.overlap(a, b) > MIN_STUCK_DEPTH * thinner);
  }

  const leafOf = new Map(job.leafUnits.flatMap((leaf) => leaf.parts.map((part) => [part, leaf])));
  for (const [a, others] of links.entries())
    for (const [b, mates] of others)
      if (a < b && leafOf.get(a) !== leafOf.get(b) && grips(a, b, mates)) ties.push({ a, b });
  return ties;
});
