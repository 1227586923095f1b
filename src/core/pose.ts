import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import {
  add,
  cross,
  length,
  type Mat4,
  normalize,
  ORIGIN,
  perpendicular,
  pointAt,
  type Quat,
  scale,
  subtract,
  UNIT_SIZE,
  upVector,
  type Vec3,
} from './vectors.js';

/** A rigid placement: a rotation, and then a translation. */
export interface Pose {
  /** The translation in metres. */
  readonly position: Vec3;
  /** The rotation as a unit quaternion. */
  readonly rotation: Quat;
}

export const NO_ROTATION: Quat = [0, 0, 0, 1];
export const IDENTITY_POSE: Pose = { position: ORIGIN, rotation: NO_ROTATION };
export const IDENTITY_MATRIX: Mat4 = new Matrix4().elements;

/** It names no type of three.js, because the published declarations would then need that package. */
export const toQuat = ({ x, y, z, w }: Record<'x' | 'y' | 'z' | 'w', number>): Quat => [x, y, z, w];

/** `axis` must have unit length. */
export function rotationAbout(axis: Vec3, angle: number): Quat {
  return [...scale(axis, Math.sin(angle / 2)), Math.cos(angle / 2)];
}

/** The axis of a rotation, times its angle of at most half a turn. */
export function rotationVector([x, y, z, w]: Quat): Vec3 {
  return scale(normalize([x, y, z]), (w < 0 ? -2 : 2) * Math.atan2(length([x, y, z]), Math.abs(w)));
}

/** The shortest turn that takes one unit vector to another. */
export const rotationBetween = (from: Vec3, to: Vec3): Quat =>
  toQuat(new Quaternion().setFromUnitVectors(new Vector3(...from), new Vector3(...to)));

/** Turns about the fixed x, then y, then z axis. */
export const rollPitchYaw = (angles: Vec3): Quat => toQuat(new Quaternion().setFromEuler(new Euler(...angles, 'ZYX')));

export function rotate(rotation: Quat, vector: Vec3): Vec3 {
  return new Vector3(...vector).applyQuaternion(new Quaternion(...rotation)).toArray();
}

export const translation = (position: Vec3): Pose => ({ position, rotation: NO_ROTATION });

/** A turn about the line through `point` along the unit vector `axis`. */
export function turnAbout(point: Vec3, axis: Vec3, angle: number): Pose {
  const rotation = rotationAbout(axis, angle);
  return { position: subtract(point, rotate(rotation, point)), rotation };
}

export const applyPose = (pose: Pose, point: Vec3): Vec3 => add(pose.position, rotate(pose.rotation, point));

/** `inner` first, then `outer`, as a parent's pose acts on its child's. */
export function composePoses(outer: Pose, inner: Pose): Pose {
  const rotation = new Quaternion(...outer.rotation).multiply(new Quaternion(...inner.rotation));
  return { position: applyPose(outer, inner.position), rotation: toQuat(rotation) };
}

export function invertPose({ position, rotation: [x, y, z, w] }: Pose): Pose {
  const rotation: Quat = [-x, -y, -z, w];
  return { position: scale(rotate(rotation, position), -1), rotation };
}

/** Scales by `size`, then applies the pose. */
export function poseMatrix(pose: Pose, size: Vec3 = UNIT_SIZE): Mat4 {
  return new Matrix4().compose(new Vector3(...pose.position), new Quaternion(...pose.rotation), new Vector3(...size))
    .elements;
}

/** The rigid part of a matrix, and what is left as a scale. Shear is lost. */
export function decomposeMatrix(matrix: Mat4): { pose: Pose; scale: Vec3 } {
  const axes = [0, 4, 8].map((at): Vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);
  if (axes.some((axis) => length(axis) === 0)) {
    const whole = [...completeAxes(axes).flatMap((axis) => [...axis, 0]), ...matrix.slice(12)];
    return { pose: decomposeMatrix(whole).pose, scale: pointAt(axes.map(length), 0) };
  }
  const [position, rotation, size] = [new Vector3(), new Quaternion(), new Vector3()];
  new Matrix4().fromArray(matrix).decompose(position, rotation, size);
  return { pose: { position: position.toArray(), rotation: toQuat(rotation.normalize()) }, scale: size.toArray() };
}

/** Unit axes for a matrix that flattens, which keep the directions that it still has. */
function completeAxes(axes: readonly Vec3[]): Vec3[] {
  const has = (i: number): boolean => length(axes[i % 3]) > 0;
  const lead = [0, 1, 2].find((i) => has(i) && !has(i + 2)) ?? 0;
  const first: Vec3 = has(lead) ? normalize(axes[lead]) : [1, 0, 0];
  const second = has(lead + 1) ? normalize(axes[(lead + 1) % 3]) : has(lead) ? perpendicular(first) : upVector('y');
  const ordered = [first, second, cross(first, second)];
  return [0, 1, 2].map((i) => ordered[(i + 3 - lead) % 3]);
}

export function multiplyMatrices(outer: Mat4, inner: Mat4): Mat4 {
  if (inner === IDENTITY_MATRIX) return outer;
  if (outer === IDENTITY_MATRIX) return inner;
  return new Matrix4().fromArray(outer).multiply(new Matrix4().fromArray(inner)).elements;
}

export const invertMatrix = (matrix: Mat4): Mat4 => new Matrix4().fromArray(matrix).invert().elements;

/** It is in many inner loops, where destructuring the vector would take most of the time. */
export function transformVector(m: Mat4, v: Vec3): Vec3 {
  return [
    m[0] * v[0] + m[4] * v[1] + m[8] * v[2],
    m[1] * v[0] + m[5] * v[1] + m[9] * v[2],
    m[2] * v[0] + m[6] * v[1] + m[10] * v[2],
  ];
}

export const transformPoint = (m: Mat4, point: Vec3): Vec3 => add(transformVector(m, point), [m[12], m[13], m[14]]);
