import type { Animation } from '../core/animation.js';
import type { Hatch } from '../core/model.js';
import type { Color } from '../core/vectors.js';
import { PALETTE } from './palette.js';

/** What tells a part from its neighbours. */
export interface Paint {
  readonly color: Color;
  readonly hatch?: Hatch;
}

/** A paint for each part, in the model's order. */
export function paintParts(animation: Animation): Paint[] {
  let next = 0;
  return animation.model.parts.map((part) => ({ color: PALETTE[part.shapes.length ? next++ % PALETTE.length : 0] }));
}
