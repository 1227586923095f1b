// Colours each pixel once, from the face that won it.
import { finishAt, groundShadow } from './finish';
import {
  all,
  allW,
  allX,
  allY,
  held,
  mulAdd,
  OPAQUE,
  over,
  packPixels,
  premultiply,
  roundLanes,
  wOf,
  xOf,
  yOf,
} from './lanes';
import type { Face } from './structs';
import {
  bottom,
  COLORS,
  FACE_BITS,
  faces,
  hasFinishes,
  INKS,
  left,
  OWNERS,
  ownerAt,
  pixelAt,
  right,
  top,
  view,
} from './tile';

/** Pixels whose owners come before `firstFace` get the background, which is premultiplied RGBA. */
export function shadeRegion(firstFace: u32, background: u32, withInk: bool, withGround: bool): void {
  for (let y = top; y < bottom; y++) {
    // The last four pixels may reach into the next view.
    const neighbours = v128.load(pixelAt(right, y), COLORS);
    if (hasFinishes || withGround) shadeRow(y, firstFace, background, withGround, true, view.perspective !== 0);
    else if (view.perspective) shadeRow(y, firstFace, background, false, false, true);
    else shadeRow(y, firstFace, background, false, false, false);
    if (withInk) inkRow(y);
    v128.store(pixelAt(right, y), neighbours, COLORS);
  }
}

/** Each call becomes a loop of its own, without the work that its flags rule out. @inline */
function shadeRow(
  y: i32,
  firstFace: u32,
  background: u32,
  withGround: bool,
  mayFinish: bool,
  isPerspective: bool,
): void {
  const start = faces.start;
  const faceBits = held(i32x4.splat(FACE_BITS));
  const lastUnowned = held(i32x4.splat(firstFace - 1));
  const paper = held(i32x4.splat(background));
  const step = held(f32x4(1, 0, 0, 0));
  let place = f32x4(f32(left), f32(y), 0, 0);
  for (let at = pixelAt(left, y), end = pixelAt(right, y); at < end; at += 16) {
    const second = f32x4.add(place, step);
    const third = f32x4.add(second, step);
    const fourth = f32x4.add(third, step);
    const isOwned = i32x4.gt_s(v128.and(v128.load(at, OWNERS), faceBits), lastUnowned);
    let pixels = withGround ? shadeGround(paper, place) : paper;
    if (i32x4.bitmask(isOwned)) {
      const a = colorAt(start + ownerAt(at), place, mayFinish, isPerspective);
      const b = colorAt(start + ownerAt(at + 4), second, mayFinish, isPerspective);
      const c = colorAt(start + ownerAt(at + 8), third, mayFinish, isPerspective);
      const d = colorAt(start + ownerAt(at + 12), fourth, mayFinish, isPerspective);
      pixels = v128.bitselect(v128.or(packPixels(a, b, c, d), v128.load(OPAQUE)), pixels, isOwned);
    }
    v128.store(at, pixels, COLORS);
    place = f32x4.add(fourth, step);
  }
}

/** @inline */
function colorAt(address: usize, place: v128, mayFinish: bool, isPerspective: bool): v128 {
  const face = changetype<Face>(address);
  const offset = f32x4.sub(place, v128.load64_zero(address));
  const scaled = mulAdd(face.colorX, allX(offset), mulAdd(face.colorY, allY(offset), face.color));
  const color = isPerspective ? f32x4.mul(scaled, f32x4.div(all(255), allW(scaled))) : scaled;
  if (!mayFinish || !face.finish) return color;
  return f32x4.mul(color, all(finishAt(face, xOf(offset), yOf(offset), wOf(scaled) / 255)));
}

function inkRow(y: i32): void {
  for (let at = pixelAt(left, y), end = pixelAt(right, y); at < end; at += 16) {
    const inks = v128.load(at, INKS);
    if (v128.any_true(inks)) v128.store(at, over(premultiply(inks), v128.load(at, COLORS)), COLORS);
  }
}

function shadeGround(pixels: v128, place: v128): v128 {
  const x = xOf(place) + 0.5;
  const y = yOf(place) + 0.5;
  const shadows = f32x4(groundShadow(x, y), groundShadow(x + 1, y), groundShadow(x + 2, y), groundShadow(x + 3, y));
  return over(i32x4.shl(roundLanes(f32x4.mul(shadows, all(255))), 24), pixels);
}
