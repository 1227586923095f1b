import { POSE_WIDTH } from '../../../core/keys.js';
import { length, ORIGIN, type Vec3 } from '../../../core/vectors.js';
import type { KeyBudget } from '../key-budget.js';
import { type Limb, poseSources } from './motions.js';

/** Up to this many of its own sizes from the origin, single precision keeps a body within 0.01% of its size. */
const MAX_SIZES_AWAY = 1000;

export const isFar = (place: Vec3, size: number): boolean => length(place) > MAX_SIZES_AWAY * size;

/**
 * Where a part's node has its origin, in the part's frame, and how far from there its shapes go. Rotation keys have
 * single precision, so a part that turns about a far origin gets one in its own middle.
 */
export function pivotOf(limb: Limb, budget: KeyBudget): { pivot: Vec3; reach: number } {
  const { centre, size } = budget.extent(limb.part.id);
  if (isFar(centre, size) && turns(limb)) return { pivot: centre, reach: size };
  return { pivot: ORIGIN, reach: budget.reach(limb.part.id) };
}

const turns = (limb: Limb): boolean =>
  poseSources(limb).some(({ values }) =>
    values.some((value, i) => i % POSE_WIDTH >= 3 && value !== values[i % POSE_WIDTH]),
  );
