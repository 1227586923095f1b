// The work is turned over by turning the camera and its light. On a plain background that looks the same, and the
// parts keep the poses that they have in the model.
import { rotate, rotationAbout, rotationBetween } from '../../core/pose.js';
import { dot, type Quat, type UpAxis, upVector, type Vec2, type Vec3 } from '../../core/vectors.js';
import { type Axes, frontAxes, orbitAxes } from '../../look/camera/view-directions.js';

/** The turn that a camera makes so that `up` is seen to point up in place of the model's own up axis. */
export function turnFor(up: Vec3, upAxis: UpAxis): Quat {
  const usual = upVector(upAxis);
  return dot(up, usual) < -1 + 1e-6 ? rotationAbout(frontAxes(upAxis).right, Math.PI) : rotationBetween(usual, up);
}

export function turnedAxes(angles: Vec2, upAxis: UpAxis, turn: Quat): Axes {
  const { right, up, back } = orbitAxes(angles, upAxis);
  return { right: rotate(turn, right), up: rotate(turn, up), back: rotate(turn, back) };
}

/** The axes of a camera at these angles to work that lies with `up` pointing up. */
export const axesForUp = (angles: Vec2, upAxis: UpAxis, up: Vec3): Axes =>
  turnedAxes(angles, upAxis, turnFor(up, upAxis));
