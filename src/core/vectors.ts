export type Vec2 = readonly [x: number, y: number];
/** A point or a vector. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** A quaternion, with w last. */
export type Quat = readonly [x: number, y: number, z: number, w: number];
/** A 4 × 4 matrix as sixteen numbers, in column-major order. */
export type Mat4 = readonly number[];
/** An sRGB colour, with each channel from 0 to 1. */
export type Color = readonly [red: number, green: number, blue: number];
/** An axis that can point up. */
export type UpAxis = 'x' | 'y' | 'z' | '-x' | '-y' | '-z';

export const ORIGIN: Vec3 = [0, 0, 0];
export const UNIT_SIZE: Vec3 = [1, 1, 1];

const UP_VECTORS: Record<UpAxis, Vec3> = {
  x: [1, 0, 0],
  y: [0, 1, 0],
  z: [0, 0, 1],
  '-x': [-1, 0, 0],
  '-y': [0, -1, 0],
  '-z': [0, 0, -1],
};

export const upVector = (up: UpAxis): Vec3 => UP_VECTORS[up];

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const distance = (a: Vec3, b: Vec3): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
export const lerp = (a: Vec3, b: Vec3, amount: number): Vec3 => [
  a[0] + (b[0] - a[0]) * amount,
  a[1] + (b[1] - a[1]) * amount,
  a[2] + (b[2] - a[2]) * amount,
];

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** A zero vector stays zero. */
export function normalize(a: Vec3): Vec3 {
  const size = length(a);
  return size > 0 ? scale(a, 1 / size) : a;
}

/** Some unit vector at right angles to `a`. */
export function perpendicular(a: Vec3): Vec3 {
  return normalize(cross(a, Math.abs(a[0]) < 0.6 * length(a) ? [1, 0, 0] : [0, 1, 0]));
}

/** The point at `index` in a flat x, y, z array. */
export function pointAt(points: ArrayLike<number>, index: number): Vec3 {
  return [points[3 * index], points[3 * index + 1], points[3 * index + 2]];
}

export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
