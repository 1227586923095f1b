import { type Animation, makeAnimation } from '../core/animation.js';
import { TURNTABLE } from '../core/cameras.js';
import { makeKeys } from '../core/keys.js';
import type { Model } from '../core/model.js';
import { DEFAULT_VIEW } from '../core/view-angles.js';
import { orbitAngles, orbitAxes, viewAxes } from '../look/camera/view-directions.js';
import { shares } from './easing.js';

const SECONDS = 8;
const KEYS = 180;

/** The camera goes once round the model at an even pace, so that the video loops. */
export function directTurntable(model: Model): Animation {
  const [azimuth, elevation] = orbitAngles(viewAxes(DEFAULT_VIEW, model.up), model.up);
  const directions = shares(KEYS).map(
    (share) => [share * SECONDS, orbitAxes([azimuth - 360 * share, elevation], model.up).back] as const,
  );
  return makeAnimation(model, { end: SECONDS, cameras: [{ name: TURNTABLE, direction: makeKeys(directions) }] });
}
