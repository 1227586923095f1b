// Colours each pixel once, from the face that won it.
import { finishAt, groundShadow } from './finish';
import { all, allW, allX, allY, mulAdd, over, packPixels, premultiply, roundLanes, wOf } from './lanes';
import type { Face } from './structs';
import { bottom, COLORS, faces, INKS, left, OWNERS, pixelAt, right, top, view } from './tile';

/** Pixels whose owners come before `firstFace` get the background, which is premultiplied RGBA. */
export function shadeRegion(firstFace: u32, background: u32, withInk: bool, withGround: bool): void {
  const start = faces.start;
  const isPerspective = view.perspective !== 0;
  for (let y = top; y < bottom; y++) {
    const end = pixelAt(right, y);
    // The last four may reach into the next view.
    const neighbours = v128.load(end, COLORS);
    let place = f32x4(f32(left), f32(y), 0, 0);
    for (let at = pixelAt(left, y); at < end; at += 16) {
      const isOwned = i32x4.ge_s(v128.load(at, OWNERS), i32x4.splat(firstFace));
      let pixels = i32x4.splat(background);
      if (withGround) pixels = shadeGround(pixels, place);
      if (v128.any_true(isOwned)) {
        const a = colorAt(start + load<u32>(at, OWNERS), place, isPerspective);
        const b = colorAt(start + load<u32>(at, OWNERS + 4), f32x4.add(place, f32x4(1, 0, 0, 0)), isPerspective);
        const c = colorAt(start + load<u32>(at, OWNERS + 8), f32x4.add(place, f32x4(2, 0, 0, 0)), isPerspective);
        const d = colorAt(start + load<u32>(at, OWNERS + 12), f32x4.add(place, f32x4(3, 0, 0, 0)), isPerspective);
        pixels = v128.bitselect(v128.or(packPixels(a, b, c, d), i32x4.splat(0xff000000)), pixels, isOwned);
      }
      const inks = v128.load(at, INKS);
      if (withInk && v128.any_true(inks)) pixels = over(premultiply(inks), pixels);
      v128.store(at, pixels, COLORS);
      place = f32x4.add(place, f32x4(4, 0, 0, 0));
    }
    v128.store(end, neighbours, COLORS);
  }
}

/** @inline */
function colorAt(address: usize, place: v128, isPerspective: bool): v128 {
  const face = changetype<Face>(address);
  const offset = f32x4.sub(place, v128.load64_zero(address));
  const scaled = mulAdd(face.colorX, allX(offset), mulAdd(face.colorY, allY(offset), face.color));
  const color = isPerspective ? f32x4.mul(scaled, f32x4.div(all(255), allW(scaled))) : scaled;
  if (!face.finish) return color;
  return f32x4.mul(
    color,
    all(finishAt(face, f32x4.extract_lane(offset, 0), f32x4.extract_lane(offset, 1), wOf(scaled) / 255)),
  );
}

function shadeGround(pixels: v128, place: v128): v128 {
  const x = f32x4.extract_lane(place, 0) + 0.5;
  const y = f32x4.extract_lane(place, 1) + 0.5;
  const shadows = f32x4(groundShadow(x, y), groundShadow(x + 1, y), groundShadow(x + 2, y), groundShadow(x + 3, y));
  return over(i32x4.shl(roundLanes(f32x4.mul(shadows, all(255))), 24), pixels);
}
