import { all, allW, allX, allY, allZ, dotLanes, mulAdd, wOf, xOf, yOf } from './lanes';
import type { Cluster, Placement, Solid } from './structs';

/** What is nearer to the eye than this share of the target's distance is cut off. */
export const NEAR: f32 = 0.01;
/** Keeps a point that is level with the eye from dividing by zero. */
const LEAST_W: f32 = 1e-6;
const FAR_OFF: f32 = 1e9;

/** From the mesh to (x w, y w, depth w, w). @inline */
export function place(solid: Solid, placement: Placement, x: v128, y: v128, z: v128): v128 {
  return mulAdd(solid.alongX, x, mulAdd(solid.alongY, y, mulAdd(solid.alongZ, z, placement.origin)));
}

/** Turns (x w, y w, depth w, w) into a point on the screen, and such a point back again. @inline */
export function divide(point: v128): v128 {
  const w = wOf(point);
  return f32x4.div(f32x4.replace_lane(point, 3, 1), all(abs(w) < LEAST_W ? -LEAST_W : w));
}

/** How far a box reaches from its centre in each of (x w, y w, depth w, w). @inline */
export function spread(alongX: v128, alongY: v128, alongZ: v128, halfSize: v128): v128 {
  return dotLanes(halfSize, f32x4.abs(alongX), f32x4.abs(alongY), f32x4.abs(alongZ));
}

/** @inline */
export function clusterOf(solid: Solid, index: u32): Cluster {
  return changetype<Cluster>(solid.mesh + index * offsetof<Cluster>());
}

/** @inline */
export function placementOf(solid: Solid, index: u32): Placement {
  return changetype<Placement>(solid.placements + index * offsetof<Placement>());
}

/** Fills in the solid's boxes on the screen, and gives the address of the one round it all. */
export function measureSolid(solid: Solid): usize {
  solid.box = noBox();
  for (let i: u32 = 0; i < solid.placementCount; i++) {
    const placement = placementOf(solid, i);
    placement.box = solid.clusterBoxes
      ? measureClusters(solid, placement)
      : screenBox(solid, placement, all(0), solid.halfSize);
    solid.box = unite(solid.box, placement.box);
  }
  return changetype<usize>(solid) + offsetof<Solid>('box');
}

function measureClusters(solid: Solid, placement: Placement): v128 {
  let whole = noBox();
  for (let i: u32 = 0; i < solid.clusters; i++) {
    const cluster = clusterOf(solid, i);
    const box = screenBox(solid, placement, cluster.centre, cluster.halfSize);
    v128.store(solid.clusterBoxes + 16 * i, box);
    whole = unite(whole, box);
  }
  return whole;
}

function screenBox(solid: Solid, placement: Placement, centre: v128, halfSize: v128): v128 {
  const middle = place(solid, placement, allX(centre), allY(centre), allZ(centre));
  const thickness = wOf(spread(solid.alongX, solid.alongY, solid.alongZ, halfSize));
  if (wOf(middle) + thickness < NEAR) return noBox();
  if (wOf(middle) - thickness < NEAR) return f32x4.neg(noBox());
  const point = divide(middle);
  const sideways = spread(
    f32x4.sub(solid.alongX, f32x4.mul(point, allW(solid.alongX))),
    f32x4.sub(solid.alongY, f32x4.mul(point, allW(solid.alongY))),
    f32x4.sub(solid.alongZ, f32x4.mul(point, allW(solid.alongZ))),
    halfSize,
  );
  // Half a pixel more allows for rounding.
  const reach = f32x4.add(f32x4.div(sideways, all(wOf(middle) - thickness)), all(0.5));
  return f32x4(xOf(point) - xOf(reach), yOf(point) - yOf(reach), xOf(point) + xOf(reach), yOf(point) + yOf(reach));
}

function noBox(): v128 {
  return f32x4(FAR_OFF, FAR_OFF, -FAR_OFF, -FAR_OFF);
}

function unite(a: v128, b: v128): v128 {
  return f32x4.shuffle(f32x4.pmin(a, b), f32x4.pmax(a, b), 0, 1, 6, 7);
}
