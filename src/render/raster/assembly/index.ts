// What the TypeScript side calls. ../engine.ts declares the same functions.

import { inkSegments } from './ink';
import { listJunctions } from './junctions';
import { shadeRegion } from './shade';
import { segments, view } from './tile';

export { inkSegments } from './ink';
export { beginLayers, blendLayers, layerSolid } from './layers';
export {
  clearColors,
  drawSprite,
  halveColors,
  unmultiply,
  writeAlpha,
  writeDepths,
  writeI420,
  writeRgba,
  writeSolids,
} from './output';
export { measureSolid } from './project';
export { drawSolid, tightenSolid } from './solid';
export { beginTile, beginView, setRegion, TILE_HEIGHT, TILE_WIDTH } from './tile';

/** Sixteen spare bytes let a load of four lanes start at the last value. */
export function allocate(bytes: u32): usize {
  return heap.alloc(bytes + 16);
}

export function release(address: usize): void {
  heap.free(address);
}

/** Inks the edges of the solids drawn so far. */
export function inkEdges(keepsDepth: bool): void {
  listJunctions();
  inkSegments(segments.start, segments.size, keepsDepth);
}

export function shade(background: u32, withInk: bool): void {
  shadeRegion(1, background, withInk, f32x4.extract_lane(view.ground, 3) > 0);
}
