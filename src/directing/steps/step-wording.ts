import type { Step } from '../../planning/plan.js';

/** What a step's caption says below its title. */
export const remarksOn = ({ hint, note }: Step): string | undefined =>
  [hint, note].filter(Boolean).join(' ') || undefined;

/** Says which subassembly a step builds. */
export const benchOf = ({ within }: Step): string | undefined => within && `Built on the side: ${within}`;
