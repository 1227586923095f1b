// Draws one cluster: finds which triangles face the eye, fills those, and lists the edges to be inked later.

import { crossing, fillCutTriangle, nearness } from './clip';
import { fillQuad, mayCoverPixels, setPlane } from './fill';
import { all, allW, allX, allY, allZ, dotLanes, mulAdd, wOf, xOf, yOf, zOf } from './lanes';
import { lightFace } from './light';
import { isOccluded } from './occlusion';
import { divide, NEAR, place, spread } from './project';
import {
  type Cluster,
  EDGES_NONE,
  type Face,
  FILLED,
  type Placement,
  SECTIONED,
  type Segment,
  type Solid,
} from './structs';
import { FACE_BITS, faces, segments, touchesWindow, view } from './tile';

/** A triangle that is turned toward the eye by less than this is edge-on, whatever rounding says. */
const EDGE_ON: f32 = 1e-5;
/** All that FACE_BITS can address: five faces for each pixel of the tile. Drawn nearest first, the rest are hidden. */
const MOST_FACE_BYTES: u32 = FACE_BITS - (1 << 16);

/** For each of the cluster's points, its place on the screen and its height above the section plane. */
export const SCREEN = memory.data(16 * 256, 16);
export const HEIGHTS = memory.data(4 * 256, 16);
/** For each of its planes, -1 if it faces the eye and else 0. */
const facing = memory.data(4 * 256, 16);

/** The numbers of the triangles or edges that are worth drawing. */
const chosen = memory.data(256);

/** @inline */
export function pointsOf(solid: Solid, cluster: Cluster): usize {
  return solid.mesh + cluster.body + 64 * cluster.planeGroups;
}

/** @inline */
export function trianglesOf(solid: Solid, cluster: Cluster): usize {
  return pointsOf(solid, cluster) + 12 * cluster.points;
}

/** @inline */
export function screenPoint(number: u32): v128 {
  return v128.load(SCREEN + 16 * number);
}

/** @inline */
export function heightOf(number: u32): f32 {
  return load<f32>(HEIGHTS + 4 * number);
}

/** 1 if the section plane takes the whole cluster away, -1 if it takes nothing, and else 0. */
export function sideOfSection(solid: Solid, placement: Placement, cluster: Cluster): i32 {
  if (!(solid.flags & SECTIONED)) return -1;
  const plane = placement.section;
  const middle = f32x4.mul(plane, cluster.centre);
  const reach = f32x4.mul(f32x4.abs(plane), cluster.halfSize);
  const height = xOf(middle) + yOf(middle) + zOf(middle) + wOf(plane);
  // The mesh's size is 1, so this is well above rounding.
  return abs(height) <= xOf(reach) + yOf(reach) + zOf(reach) + 1e-5 ? 0 : height > 0 ? 1 : -1;
}

export function drawCluster(solid: Solid, placement: Placement, cluster: Cluster): void {
  const side = sideOfSection(solid, placement, cluster);
  if (side > 0 || faces.size > MOST_FACE_BYTES) return;
  const fronts = findFacing(solid, placement, cluster);
  const backs = cluster.twoSided ? findBacks(solid, placement, cluster) : 0;
  const seen =
    solid.flags & FILLED && cluster.triangles ? (fronts | backs) & (u64.MAX_VALUE >> (64 - cluster.triangles)) : 0;

  projectPoints(solid, placement, cluster);
  const isAtEye = view.perspective !== 0 && reachesEye(solid, placement, cluster);
  if (!isAtEye && solid.hiddenAlpha === 0 && arePointsHidden(cluster.points)) return;
  const edges = solid.edgeRule === EDGES_NONE ? 0 : chooseEdges(solid, cluster);
  const isCut = side === 0 || isAtEye;
  if (isCut) measureHeights(solid, placement, cluster);
  listEdges(solid, placement, cluster, edges, isCut);
  if (isCut) fillCutTriangles(solid, cluster, seen, fronts);
  else fillTriangles(solid, cluster, seen, fronts);
}

/** Fills in `facing`, and gives a bit for each of the first 64 planes. */
function findFacing(solid: Solid, placement: Placement, cluster: Cluster): u64 {
  const planes = solid.mesh + cluster.body;
  const eye = placement.eye;
  let fronts: u64 = 0;

  for (let group = i32(cluster.planeGroups) - 1; group >= 0; group--) {
    const lanes = f32x4.gt(towardEye(planes + 64 * group, eye), all(EDGE_ON));
    v128.store(facing + 16 * group, lanes);
    fronts = (fronts << 4) | u64(i32x4.bitmask(lanes));
  }

  return fronts;
}

function findBacks(solid: Solid, placement: Placement, cluster: Cluster): u64 {
  const planes = solid.mesh + cluster.body;
  let backs: u64 = 0;
  for (let group = i32(cluster.planeGroups) - 1; group >= 0; group--) {
    backs = (backs << 4) | u64(i32x4.bitmask(f32x4.lt(towardEye(planes + 64 * group, placement.eye), all(-EDGE_ON))));
  }
  return backs;
}

/** @inline */
function towardEye(group: usize, eye: v128): v128 {
  return mulAdd(
    allW(eye),
    v128.load(group, 48),
    dotLanes(eye, v128.load(group), v128.load(group, 16), v128.load(group, 32)),
  );
}

function arePointsHidden(count: u32): bool {
  let low = screenPoint(0);
  let high = low;
  for (let i: u32 = 1; i < count; i++) {
    low = f32x4.pmin(low, screenPoint(i));
    high = f32x4.pmax(high, screenPoint(i));
  }
  return isOccluded(f32x4.shuffle(low, high, 0, 1, 4, 5), zOf(high));
}

function reachesEye(solid: Solid, placement: Placement, cluster: Cluster): bool {
  const centre = cluster.centre;
  const middle = place(solid, placement, allX(centre), allY(centre), allZ(centre));
  return wOf(middle) - wOf(spread(solid.alongX, solid.alongY, solid.alongZ, cluster.halfSize)) < 2 * NEAR;
}

export function projectPoints(solid: Solid, placement: Placement, cluster: Cluster): void {
  const alongX = solid.alongX;
  const alongY = solid.alongY;
  const alongZ = solid.alongZ;
  const origin = placement.origin;
  const end = SCREEN + 16 * cluster.points;
  let from = pointsOf(solid, cluster);
  for (let to = SCREEN; to < end; to += 16, from += 12) {
    const partial = mulAdd(alongY, v128.load32_splat(from, 4), mulAdd(alongZ, v128.load32_splat(from, 8), origin));
    v128.store(to, mulAdd(alongX, v128.load32_splat(from), partial));
  }
  if (view.perspective) for (let at = SCREEN; at < end; at += 16) v128.store(at, divide(v128.load(at)));
}

export function measureHeights(solid: Solid, placement: Placement, cluster: Cluster): void {
  const points = pointsOf(solid, cluster);
  for (let i: u32 = 0; i < cluster.points; i++) {
    const terms = f32x4.mul(placement.section, v128.load(points + 12 * i));
    store<f32>(HEIGHTS + 4 * i, xOf(terms) + yOf(terms) + zOf(terms) + wOf(placement.section));
  }
}

function fillTriangles(solid: Solid, cluster: Cluster, seen: u64, fronts: u64): void {
  const triangles = trianglesOf(solid, cluster);
  let count = 0;
  // Choosing without a branch is quicker, as which triangles pass is hard to predict.
  for (let rest = seen; rest; rest &= rest - 1) {
    const number = u32(ctz(rest));
    const triangle = triangles + 16 * number;
    store<u8>(chosen + count, number);
    count += i32(
      mayCoverPixels(cornerOf(triangle, 0), cornerOf(triangle, 1), cornerOf(triangle, 2), cornerOf(triangle, 3)),
    );
  }
  faces.reserve(count * offsetof<Face>());
  for (let i = 0; i < count; i++) {
    const number = u32(load<u8>(chosen + i));
    const triangle = triangles + 16 * number;
    const a = cornerOf(triangle, 0);
    const b = cornerOf(triangle, 1);
    const c = cornerOf(triangle, 2);
    const face = changetype<Face>(faces.start + faces.size);
    if (setPlane(face, a, b, c) && fillQuad(face, solid, a, b, c, cornerOf(triangle, 3)))
      completeFace(face, solid, cluster, number, fronts);
  }
}

function fillCutTriangles(solid: Solid, cluster: Cluster, seen: u64, fronts: u64): void {
  for (let rest = seen; rest; rest &= rest - 1) {
    const number = u32(ctz(rest));
    const triangle = trianglesOf(solid, cluster) + 16 * number;
    const face = changetype<Face>(faces.reserve(offsetof<Face>()));
    // The plane through the projected corners is the right one even if some lie behind the eye.
    if (!setPlane(face, cornerOf(triangle, 0), cornerOf(triangle, 1), cornerOf(triangle, 2))) continue;
    const wonFirst = fillCutHalf(face, solid, triangle, 1);
    if (fillCutHalf(face, solid, triangle, 2) || wonFirst) completeFace(face, solid, cluster, number, fronts);
  }
}

function fillCutHalf(face: Face, solid: Solid, triangle: usize, second: usize): bool {
  const a = u32(load<u8>(triangle));
  const b = u32(load<u8>(triangle + second));
  const c = u32(load<u8>(triangle + second + 1));
  const heights = f32x4(heightOf(a), heightOf(b), heightOf(c), 0);
  return b !== c && fillCutTriangle(face, solid, screenPoint(a), screenPoint(b), screenPoint(c), heights);
}

/** @inline */
function completeFace(face: Face, solid: Solid, cluster: Cluster, number: u32, fronts: u64): void {
  const triangles = trianglesOf(solid, cluster);
  const triangle = triangles + 16 * number;
  const colors = cluster.hasColors ? triangles + 16 * cluster.triangles + 8 * cluster.edges + 12 * number : 0;
  const scales = f32x4.shuffle(
    f32x4.shuffle(cornerOf(triangle, 0), cornerOf(triangle, 1), 3, 7, 3, 7),
    cornerOf(triangle, 2),
    0,
    1,
    7,
    7,
  );
  const side = f32(i32((fronts >> number) & 1) * 2 - 1);
  lightFace(face, solid, triangle, colors, pointsOf(solid, cluster), scales, side);
}

/** @inline */
export function cornerOf(triangle: usize, corner: usize): v128 {
  return screenPoint(load<u8>(triangle + corner));
}

/** An edge is its two points, its two planes, and for each edge rule a bit for each way those planes can face. */
function chooseEdges(solid: Solid, cluster: Cluster): i32 {
  const edges = trianglesOf(solid, cluster) + 16 * cluster.triangles;
  const rule = 3 + solid.edgeRule;
  const total = cluster.edges;
  let count = 0;
  for (let number: u32 = 0; number < total; number++) {
    const edge = edges + 8 * number;
    const first = load<i32>(facing + 4 * u32(load<u8>(edge, 2)));
    const second = load<i32>(facing + 4 * u32(load<u8>(edge, 3)));
    store<u8>(chosen + count, number);
    count += (i32(load<u8>(edge + rule)) >> ((first & 2) | (second & 1))) & 1;
  }
  return count;
}

function listEdges(solid: Solid, placement: Placement, cluster: Cluster, count: i32, isCut: bool): void {
  const edges = trianglesOf(solid, cluster) + 16 * cluster.triangles;
  segments.reserve(count * offsetof<Segment>());
  for (let i = 0; i < count; i++) {
    const edge = edges + 8 * u32(load<u8>(chosen + i));
    const a = u32(load<u8>(edge));
    const b = u32(load<u8>(edge, 1));
    if (!isCut) listSegment(solid, placement, screenPoint(a), screenPoint(b));
    else if (heightOf(a) <= 0) listCutEdge(solid, placement, a, b);
    else if (heightOf(b) <= 0) listCutEdge(solid, placement, b, a);
  }
}

function listCutEdge(solid: Solid, placement: Placement, kept: u32, other: u32): void {
  const from = screenPoint(kept);
  const to = screenPoint(other);
  listBeyondEye(solid, placement, from, heightOf(other) > 0 ? crossing(from, heightOf(kept), to, heightOf(other)) : to);
}

/** Lists the part of a line that the near plane leaves. */
export function listBeyondEye(solid: Solid, placement: Placement, a: v128, b: v128): void {
  const atA = nearness(a);
  const atB = nearness(b);
  if (atA > 0 && atB > 0) return;
  segments.reserve(offsetof<Segment>());
  listSegment(solid, placement, atA > 0 ? crossing(b, atB, a, atA) : a, atB > 0 ? crossing(a, atA, b, atB) : b);
}

/** There must be room for it. @inline */
function listSegment(solid: Solid, placement: Placement, from: v128, to: v128): void {
  const segment = changetype<Segment>(segments.start + segments.size);
  segment.from = from;
  segment.to = to;
  segment.pen = solid;
  segment.dashX = xOf(placement.origin);
  segment.dashY = yOf(placement.origin);
  const box = f32x4.shuffle(f32x4.pmin(from, to), f32x4.pmax(from, to), 0, 1, 4, 5);
  segments.size += select<u32>(offsetof<Segment>(), 0, touchesWindow(box));
}
