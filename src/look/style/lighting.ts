import type { Animation } from '../../core/animation.js';
import { numberAt, vectorAt } from '../../core/keys.js';
import { add, normalize, scale, upVector, type Vec3 } from '../../core/vectors.js';
import type { Axes } from '../camera/view-directions.js';
import type { Lighting } from '../picture.js';

const AMBIENT = 0.55;
/** A scene with its own lights has this lower ambient level, so that those lights show. */
const SCENE_AMBIENT = 0.35;

/**
 * Directions are in the camera's right, up and back axes. The key light, high on the left, gives the top, front and
 * side of a box three clear tones. The fill light keeps the far side of a round part from looking flat.
 */
const STANDARD_LIGHTS: readonly { toward: Vec3; strength: number }[] = [
  { toward: [-0.42, 0.68, 0.6], strength: 0.41 },
  { toward: [0.25, 0.05, 1], strength: 0.14 },
];

/** The animation's own lights, or else the standard ones, which move with the camera. */
export function lightingAt(animation: Animation, axes: Axes, time: number): Lighting {
  const worldUp = upVector(animation.model.up);
  if (animation.lights.length > 0) {
    const lights = animation.lights.map((light) => ({
      direction: normalize(vectorAt(light.direction, time)),
      color: scale(vectorAt(light.color, time), numberAt(light.intensity, time) * (1 - SCENE_AMBIENT)),
    }));
    return { ambient: SCENE_AMBIENT, lights, up: worldUp };
  }
  return standardLighting(axes, worldUp);
}

/** `isFromBelow` mirrors the lights, so that an underside is as bright as a top is otherwise. */
export function standardLighting({ right, up, back }: Axes, worldUp: Vec3, { isFromBelow = false } = {}): Lighting {
  const lights = STANDARD_LIGHTS.map(({ toward: [x, y, z], strength }) => ({
    direction: normalize(add(add(scale(right, x), scale(up, isFromBelow ? -y : y)), scale(back, z))),
    color: scale([1, 1, 1], strength),
  }));
  return { ambient: AMBIENT, lights, up: worldUp };
}
