import { DEGREE } from './numbers.js';
import type { Vec2 } from './vectors.js';

/** Each view has an azimuth, from the front toward the right, and an elevation, in degrees. */
const NAMED_VIEWS = new Map<string, Vec2>([
  ['three-quarter', [32, 24]],
  ['iso', [45, Math.atan(Math.SQRT1_2) / DEGREE]],
  ['front', [0, 0]],
  ['back', [180, 0]],
  ['left', [-90, 0]],
  ['right', [90, 0]],
  ['top', [0, 90]],
  ['bottom', [0, -90]],
]);

export const VIEW_NAMES: readonly string[] = [...NAMED_VIEWS.keys()];
export const DEFAULT_VIEW = 'three-quarter';

/** The angles of a named view or of `AZIMUTH:ELEVATION`, in degrees. */
export function viewAngles(view: string): Vec2 | undefined {
  const match = /^([+-]?\d*\.?\d+):([+-]?\d*\.?\d+)$/.exec(view);
  if (!match) return NAMED_VIEWS.get(view);
  return Math.abs(Number(match[2])) <= 90 ? [Number(match[1]), Number(match[2])] : undefined;
}
