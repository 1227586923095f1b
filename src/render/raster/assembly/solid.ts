import { drawCap } from './cap';
import { drawCluster } from './cluster';
import { allW, wOf, xOf, yOf, zOf } from './lanes';
import { isOccluded } from './occlusion';
import { clusterOf, extentOf, placementOf } from './project';
import { type Cluster, EDGES_ALL, type Placement, SECTIONED, type Solid } from './structs';
import { touchesWindow } from './tile';

/** Fills an opaque solid's faces and lists its edges. */
export function drawSolid(solid: Solid): void {
  for (let i: u32 = 0; i < solid.placementCount; i++) {
    const placement = placementOf(solid, i);
    if (touchesWindow(placement.box)) drawPlacement(solid, placement);
  }
}

export function drawPlacement(solid: Solid, placement: Placement): void {
  const mayHide = solid.hiddenAlpha === 0;
  if (mayHide && isOccluded(placement.box, placement.nearest)) return;
  if (solid.flags & SECTIONED) drawCap(solid, placement);
  for (let i: u32 = 0; i < solid.clusters; i++) {
    const extent = extentOf(solid, i);
    if (solid.clusterExtents && !touchesWindow(extent.box)) continue;
    if (solid.edgeRule !== EDGES_ALL && facesAway(clusterOf(solid, i), placement.eye)) continue;
    if (solid.clusterExtents && mayHide && isOccluded(extent.box, extent.nearest)) continue;
    drawCluster(solid, placement, clusterOf(solid, i));
  }
}

/** @inline */
function facesAway(cluster: Cluster, eye: v128): bool {
  const toEye = f32x4.sub(eye, f32x4.mul(cluster.centre, allW(eye)));
  const radius = wOf(eye) * sqrt(dot(cluster.halfSize, cluster.halfSize));
  return -dot(cluster.cone, toEye) > wOf(cluster.cone) * sqrt(dot(toEye, toEye)) + radius;
}

/** @inline */
function dot(a: v128, b: v128): f32 {
  const terms = f32x4.mul(a, b);
  return xOf(terms) + yOf(terms) + zOf(terms);
}
