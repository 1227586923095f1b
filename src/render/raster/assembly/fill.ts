// Finds the pixels of a triangle row by row, four rows at a time, which suits the long thin triangles of CAD meshes.
import { all, allW, allX, allY, allZ, clampLanes, mulAdd, roundLanes, xOf, zOf } from './lanes';
import type { Face } from './structs';
import { DEPTHS, faces, OWNERS, pixelAt, ROW, window } from './tile';

/** No picture is larger. */
const LAST_ANCHOR: f32 = 32768;

const spans = memory.data(48, 16);

/** The weights of the last face's three corners: at its anchor, and per pixel in x and in y. */
export const WEIGHTS = memory.data(48, 16);

/** The first pixel whose centre is at or past each value. @inline */
export function firstPixel(value: v128): v128 {
  return f32x4.ceil(f32x4.sub(value, all(0.5)));
}

/** Whether the box round three points holds the centre of a pixel in the window. @inline */
export function mayCoverPixels(a: v128, b: v128, c: v128): bool {
  const low = f32x4.pmax(f32x4.pmin(a, f32x4.pmin(b, c)), window);
  const high = f32x4.pmin(f32x4.pmax(a, f32x4.pmax(b, c)), f32x4.shuffle(window, window, 2, 3, 2, 3));
  return (i32x4.bitmask(f32x4.lt(firstPixel(low), firstPixel(high))) & 3) === 3;
}

/** Sets the face's anchor and depth from three points of its plane. False if they lie in a line. @inline */
export function setPlane(face: Face, a: v128, b: v128, c: v128): bool {
  // In doubles the products are exact, so that slivers get their true slopes.
  const start = f64x2.promote_low_f32x4(a);
  const u = f64x2.sub(f64x2.promote_low_f32x4(b), start);
  const v = f64x2.sub(f64x2.promote_low_f32x4(c), start);
  const acrossU = f64x2.mul(f64x2.shuffle(u, u, 1, 0), f64x2(-1, 1));
  const acrossV = f64x2.mul(f64x2.shuffle(v, v, 1, 0), f64x2(1, -1));
  const area = sumOfPair(f64x2.mul(u, acrossV));
  if (area === 0) return false;
  const perArea = f64x2.splat(1 / area);
  const slopeB = f64x2.mul(acrossV, perArea);
  const slopeC = f64x2.mul(acrossU, perArea);

  const anchor = f32x4.floor(clampLanes(a, all(0), all(LAST_ANCHOR)));
  const toAnchor = f64x2.sub(f64x2.add(f64x2.promote_low_f32x4(anchor), f64x2.splat(0.5)), start);
  const weightB = sumOfPair(f64x2.mul(slopeB, toAnchor));
  const weightC = sumOfPair(f64x2.mul(slopeC, toAnchor));
  const riseB = f64(zOf(b)) - f64(zOf(a));
  const riseC = f64(zOf(c)) - f64(zOf(a));
  const slope = f64x2.add(f64x2.mul(slopeB, f64x2.splat(riseB)), f64x2.mul(slopeC, f64x2.splat(riseC)));
  v128.store64_lane(changetype<usize>(face), anchor, 0, offsetof<Face>('anchorX'));
  face.depth = f32(f64(zOf(a)) + weightB * riseB + weightC * riseC);
  v128.store64_lane(changetype<usize>(face), f32x4.demote_f64x2_zero(slope), 0, offsetof<Face>('depthX'));

  store<f32>(WEIGHTS, f32(1 - weightB - weightC));
  store<f32>(WEIGHTS, f32(weightB), 4);
  store<f32>(WEIGHTS, f32(weightC), 8);
  v128.store64_lane(WEIGHTS, f32x4.demote_f64x2_zero(f64x2.neg(f64x2.add(slopeB, slopeC))), 0, 16);
  v128.store64_lane(WEIGHTS, f32x4.demote_f64x2_zero(slopeB), 0, 24);
  v128.store64_lane(WEIGHTS, f32x4.demote_f64x2_zero(slopeC), 0, 32);
  return true;
}

/** @inline */
function sumOfPair(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/**
 * Gives the face the pixels of this triangle at which it is the nearest so far, and tells whether there were any.
 * A later face must be nearer by `slack` to take them, so that of coincident faces the first always wins.
 * Two triangles work out a shared side from the same numbers, and so leave no crack. @inline
 */
export function fillTriangle(face: Face, a: v128, b: v128, c: v128, slack: f32): bool {
  const bFirst = allY(f32x4.lt(b, a));
  const upper = v128.bitselect(b, a, bFirst);
  const lower = v128.bitselect(a, b, bFirst);
  const cFirst = allY(f32x4.lt(c, upper));
  const cLast = allY(f32x4.ge(c, lower));
  const high = v128.bitselect(c, upper, cFirst);
  const low = v128.bitselect(c, lower, cLast);
  const middle = v128.bitselect(upper, v128.bitselect(lower, c, cLast), cFirst);

  const shortSides = f32x4.sub(f32x4.shuffle(middle, low, 0, 1, 4, 5), f32x4.shuffle(high, middle, 0, 1, 4, 5));
  const longSide = f32x4.sub(low, high);
  const slopes = f32x4.div(
    f32x4.shuffle(shortSides, longSide, 0, 2, 4, 4),
    f32x4.shuffle(shortSides, longSide, 1, 3, 5, 5),
  );
  const rows = firstPixel(clampLanes(f32x4.shuffle(high, low, 1, 5, 1, 5), allY(window), allW(window)));
  const firstRow = i32x4.extract_lane(roundLanes(rows), 0);
  const endRow = i32x4.extract_lane(roundLanes(rows), 1);

  let won = i32x4.splat(0);
  let centres = f32x4.add(allX(rows), f32x4(0.5, 1.5, 2.5, 3.5));
  for (let row = firstRow; row < endRow; row += 4) {
    const belowHigh = f32x4.sub(centres, allY(high));
    const belowMiddle = f32x4.sub(centres, allY(middle));
    const onLong = mulAdd(belowHigh, allZ(slopes), allX(high));
    const onShort = v128.bitselect(
      mulAdd(belowHigh, allX(slopes), allX(high)),
      mulAdd(belowMiddle, allY(slopes), allX(middle)),
      f32x4.lt(belowMiddle, all(0)),
    );
    const starts = firstPixel(clampLanes(f32x4.pmin(onLong, onShort), allX(window), allZ(window)));
    const ends = firstPixel(clampLanes(f32x4.pmax(onLong, onShort), allX(window), allZ(window)));
    const used = v128.and(f32x4.lt(starts, ends), f32x4.lt(centres, allY(rows)));
    won = v128.or(won, fillSpans(face, row, starts, ends, i32x4.bitmask(used), slack));
    centres = f32x4.add(centres, all(4));
  }
  return v128.any_true(won);
}

/** Fills those of four rows that have their bit set in `used`. Gives lanes that are set if any pixel was won. @inline */
export function fillSpans(face: Face, row: i32, starts: v128, ends: v128, used: i32, slack: f32): v128 {
  const owner = i32x4.splat(i32(changetype<usize>(face) - faces.start));
  const anchorX = all(face.anchorX);
  const slope = all(face.depthX);
  const down = f32x4.add(all(f32(row) - face.anchorY), f32x4(0, 1, 2, 3));
  v128.store(spans, f32x4.sub(starts, anchorX));
  v128.store(spans, f32x4.sub(ends, anchorX), 16);
  v128.store(spans, mulAdd(down, all(face.depthY), all(face.depth)), 32);
  const corner = pixelAt(i32(face.anchorX), row);

  let won = i32x4.splat(0);
  for (let rest = used; rest; rest &= rest - 1) {
    const lane = ctz(rest);
    const span = spans + (lane << 2);
    const end = v128.load32_splat(span, 16);
    const rowDepth = v128.load32_splat(span, 32);
    let columns = f32x4.add(v128.load32_splat(span), f32x4(0, 1, 2, 3));
    let at = corner + lane * ROW + (i32x4.extract_lane(roundLanes(columns), 0) << 2);
    do {
      const depths = mulAdd(columns, slope, rowDepth);
      const before = v128.load(at, DEPTHS);
      const wins = v128.and(f32x4.gt(depths, before), f32x4.lt(columns, end));
      v128.store(at, v128.bitselect(f32x4.add(depths, all(slack)), before, wins), DEPTHS);
      v128.store(at, v128.bitselect(owner, v128.load(at, OWNERS), wins), OWNERS);
      won = v128.or(won, wins);
      columns = f32x4.add(columns, all(4));
      at += 16;
    } while (xOf(columns) < xOf(end));
  }
  return won;
}
