// Small SIMD helpers. A `@inline` comment becomes the decorator of that name in the build.

/** Adding this to a float below 2^22 leaves the nearest integer in its low bits, which is quicker than converting. */
const ROUNDER: f32 = 12582912;
const ROUNDER_BITS: i32 = 0x4b400000;

/** @inline */
export function all(value: f32): v128 {
  return f32x4.splat(value);
}

/** @inline */
export function mulAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** @inline */
export function clampLanes(value: v128, low: v128, high: v128): v128 {
  // In this order a NaN comes out as `low`.
  return f32x4.pmin(high, f32x4.pmax(low, value));
}

/** @inline */
export function roundLanes(value: v128): v128 {
  return i32x4.sub(f32x4.add(value, all(ROUNDER)), i32x4.splat(ROUNDER_BITS));
}

/** @inline */
export function xOf(value: v128): f32 {
  return f32x4.extract_lane(value, 0);
}

/** @inline */
export function yOf(value: v128): f32 {
  return f32x4.extract_lane(value, 1);
}

/** @inline */
export function zOf(value: v128): f32 {
  return f32x4.extract_lane(value, 2);
}

/** @inline */
export function wOf(value: v128): f32 {
  return f32x4.extract_lane(value, 3);
}

/** @inline */
export function allX(value: v128): v128 {
  return f32x4.shuffle(value, value, 0, 0, 0, 0);
}

/** @inline */
export function allY(value: v128): v128 {
  return f32x4.shuffle(value, value, 1, 1, 1, 1);
}

/** @inline */
export function allZ(value: v128): v128 {
  return f32x4.shuffle(value, value, 2, 2, 2, 2);
}

/** @inline */
export function allW(value: v128): v128 {
  return f32x4.shuffle(value, value, 3, 3, 3, 3);
}

/** The dot products of one vector with four others, which are given as their x, y and z lanes. @inline */
export function dotLanes(vector: v128, x: v128, y: v128, z: v128): v128 {
  return mulAdd(allX(vector), x, mulAdd(allY(vector), y, f32x4.mul(allZ(vector), z)));
}

/** Plain comparisons, as WebAssembly's own min and max are slow. A NaN comes out as `low`. @inline */
export function clamp(value: f32, low: f32, high: f32): f32 {
  return xOf(clampLanes(all(value), all(low), all(high)));
}

/** For a whole number below 2^22. @inline */
export function toInteger(value: f32): i32 {
  return reinterpret<i32>(value + ROUNDER) - ROUNDER_BITS;
}

/** Four colours, each from 0 to 255 in four float lanes, as four RGBA pixels. @inline */
export function packPixels(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(roundLanes(a), roundLanes(b)),
    i16x8.narrow_i32x4_s(roundLanes(c), roundLanes(d)),
  );
}

/** Multiplies bytes as fractions of 255, rounded exactly. @inline */
export function scaleBytes(bytes: v128, factors: v128): v128 {
  const half = i16x8.splat(128);
  const low = i16x8.add(i16x8.extmul_low_i8x16_u(bytes, factors), half);
  const high = i16x8.add(i16x8.extmul_high_i8x16_u(bytes, factors), half);
  return i8x16.narrow_i16x8_u(
    i16x8.shr_u(i16x8.add(low, i16x8.shr_u(low, 8)), 8),
    i16x8.shr_u(i16x8.add(high, i16x8.shr_u(high, 8)), 8),
  );
}

/** @inline */
function alphasOf(pixels: v128): v128 {
  return i8x16.shuffle(pixels, pixels, 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15);
}

/** @inline */
export function premultiply(pixels: v128): v128 {
  return scaleBytes(v128.or(pixels, i32x4.splat(0xff000000)), alphasOf(pixels));
}

/** Lays four premultiplied pixels over four others. @inline */
export function over(front: v128, back: v128): v128 {
  return i8x16.add_sat_u(front, scaleBytes(back, v128.not(alphasOf(front))));
}
