// Skips what lies wholly behind what has been drawn. Solids come nearest first, so most of a machine does.
import { all, clampLanes, roundLanes } from './lanes';
import { DEPTHS, pixelAt, ROW, window } from './tile';

/** What lies this many pixels behind a pixel is hidden there, whatever the slope of the face that owns it. */
export const WELL_BEHIND: f32 = 10;
/** A line looks at pixels this far from itself. */
const NEIGHBOURS: f32 = 2;

/** Whether nothing in a box on the screen that is no nearer than `nearest` could be seen in the window. */
export function isOccluded(box: v128, nearest: f32): bool {
  const grown = f32x4.add(box, f32x4(-NEIGHBOURS, -NEIGHBOURS, NEIGHBOURS, NEIGHBOURS));
  const pixels = roundLanes(
    clampLanes(grown, f32x4.shuffle(window, window, 0, 1, 0, 1), f32x4.shuffle(window, window, 2, 3, 2, 3)),
  );
  const first = pixelAt(i32x4.extract_lane(pixels, 0), i32x4.extract_lane(pixels, 1));
  const rowBytes = 4 * (i32x4.extract_lane(pixels, 2) - i32x4.extract_lane(pixels, 0));
  const rows = i32x4.extract_lane(pixels, 3) - i32x4.extract_lane(pixels, 1);
  if (rowBytes <= 0) return true;
  const limit = all(nearest + WELL_BEHIND + 1);
  // Every eighth row comes first, so that a gap is found early wherever it is.
  for (let phase = 0; phase < 8; phase++) {
    for (let y = (phase * 5 + 4) & 7; y < rows; y += 8) {
      const row = first + y * ROW;
      let farthest = v128.load(row + max(0, rowBytes - 16), DEPTHS);
      for (let x = 0; x < rowBytes - 16; x += 16) farthest = f32x4.pmin(farthest, v128.load(row + x, DEPTHS));
      if (v128.any_true(f32x4.lt(farthest, limit))) return false;
    }
  }
  return true;
}
