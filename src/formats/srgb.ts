import { type Color, clamp } from '../core/vectors.js';

/** One channel of linear light, as glTF and OpenCascade hold it, in sRGB. */
export function encodeSrgb(linear: number): number {
  const value = clamp(linear || 0, 0, 1);
  return value <= 0.0031308 ? 12.92 * value : Math.min(1, 1.055 * value ** (1 / 2.4) - 0.055);
}

export const linearToSrgb = (linear: ArrayLike<number>): Color => [
  encodeSrgb(linear[0]),
  encodeSrgb(linear[1]),
  encodeSrgb(linear[2]),
];
