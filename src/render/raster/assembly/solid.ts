import { drawCap } from './cap';
import { drawCluster } from './cluster';
import { clusterOf, placementOf } from './project';
import { type Placement, SECTIONED, type Solid } from './structs';
import { touchesWindow } from './tile';

/** Fills an opaque solid's faces and lists its edges. */
export function drawSolid(solid: Solid): void {
  for (let i: u32 = 0; i < solid.placementCount; i++) {
    const placement = placementOf(solid, i);
    if (touchesWindow(placement.box)) drawPlacement(solid, placement);
  }
}

export function drawPlacement(solid: Solid, placement: Placement): void {
  if (solid.flags & SECTIONED) drawCap(solid, placement);
  for (let i: u32 = 0; i < solid.clusters; i++) {
    if (solid.clusterBoxes && !touchesWindow(v128.load(solid.clusterBoxes + 16 * i))) continue;
    drawCluster(solid, placement, clusterOf(solid, i));
  }
}
