import { DEGREE } from '../../core/numbers.js';
import {
  add,
  clamp,
  cross,
  dot,
  length,
  normalize,
  scale,
  type UpAxis,
  upVector,
  type Vec2,
  type Vec3,
} from '../../core/vectors.js';
import { DEFAULT_VIEW, viewAngles } from '../../core/view-angles.js';
import type { Lens } from '../picture.js';

/** Which way a camera faces. */
export type Axes = Pick<Lens, 'right' | 'up' | 'back'>;

/** A direction is parallel to the up vector if the sine of the angle between them is below this. */
const PARALLEL_TOLERANCE = 1e-6;

/** The axes of the front view. The x axis points right, unless it is the one that points up. */
export function frontAxes(upAxis: UpAxis): Axes {
  const up = upVector(upAxis);
  const right: Vec3 = up[0] === 0 ? [1, 0, 0] : [0, 1, 0];
  return { right, up, back: cross(right, up) };
}

/** The axes of a camera at this azimuth and elevation, in degrees. They are defined at the poles too. */
export function orbitAxes([azimuth, elevation]: Vec2, upAxis: UpAxis): Axes {
  const front = frontAxes(upAxis);
  const turn = (from: Vec3, toward: Vec3, degrees: number): Vec3 =>
    add(scale(from, Math.cos(degrees * DEGREE)), scale(toward, Math.sin(degrees * DEGREE)));
  const level = turn(front.back, front.right, azimuth);
  const right = cross(front.up, level);
  const back = turn(level, front.up, elevation);
  return { right, up: cross(back, right), back };
}

/** The axes of a view that `--view` accepts. */
export function viewAxes(view: string, upAxis: UpAxis): Axes {
  const angles = viewAngles(view);
  if (!angles) throw new Error(`there is no view "${view}"`);
  return orbitAxes(angles, upAxis);
}

/** The inverse of `orbitAxes`. */
export function orbitAngles({ right, back }: Axes, upAxis: UpAxis): Vec2 {
  const front = frontAxes(upAxis);
  const azimuth = Math.atan2(-dot(right, front.back), dot(right, front.right));
  return [azimuth / DEGREE, Math.asin(clamp(dot(back, front.up), -1, 1)) / DEGREE];
}

/** The axes of a camera that lies in `direction` from its target, with `up` as near upward as it can be. */
export function axesToward(direction: Vec3, upAxis: UpAxis, up: Vec3 = upVector(upAxis)): Axes {
  if (!(length(direction) > 0)) return viewAxes(DEFAULT_VIEW, upAxis);
  const back = normalize(direction);
  const front = frontAxes(upAxis);
  const sides = [cross(normalize(up), back), cross(front.up, back)];
  const right = normalize(sides.find((side) => length(side) > PARALLEL_TOLERANCE) ?? front.right);
  return { right, up: cross(back, right), back };
}
