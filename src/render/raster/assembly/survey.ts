// Finds which triangles and edges of a cluster show from the eye, and exactly where it lies on the screen.
import { edgesOf, fetchBody, projectPoints, screenPoint, sideOfSection } from './body';
import { all, allW, allX, allY, allZ, dotLanes, mulAdd, wOf, xOf, yOf, zOf } from './lanes';
import { empty, NEAR, place, setCorners, spread } from './project';
import { type Cluster, EDGES_ALL, EDGES_NONE, FILLED, type Placement, type Solid, type Survey } from './structs';

/** A triangle that is turned toward the eye by less than this is edge-on, whatever rounding says. */
const EDGE_ON: f32 = 1e-5;

/** For each of the cluster's planes, -1 if it faces the eye and else 0. */
const facing = memory.data(4 * 256, 16);

/** Leaves the cluster's points projected, unless nothing of it shows. */
export function surveyCluster(survey: Survey, solid: Solid, placement: Placement, cluster: Cluster): void {
  survey.isDone = 1;
  const side = sideOfSection(solid, placement, cluster);
  if (side > 0 || !chooseParts(survey, solid, placement, cluster)) {
    empty(survey);
    return;
  }
  projectPoints(solid, placement, cluster);
  const isAtEye = !cluster.outline && reachesEye(solid, placement, cluster.centre, cluster.halfSize);
  survey.isCut = u32(side === 0 || isAtEye);
  if (isAtEye) {
    setCorners(survey, all(-Infinity), all(Infinity));
    return;
  }
  let low = screenPoint(0);
  let high = screenPoint(cluster.points - 1);
  let otherLow = high;
  let otherHigh = low;
  // In pairs, so that each comparison need not wait for the last.
  for (let i: u32 = 1; i < cluster.points; i += 2) {
    low = f32x4.pmin(low, screenPoint(i));
    high = f32x4.pmax(high, screenPoint(i));
    otherLow = f32x4.pmin(otherLow, screenPoint(i - 1));
    otherHigh = f32x4.pmax(otherHigh, screenPoint(i - 1));
  }
  setCorners(survey, f32x4.pmin(low, otherLow), f32x4.pmax(high, otherHigh));
}

/** Whether a box in the mesh comes so near the eye that it may need cutting. */
export function reachesEye(solid: Solid, placement: Placement, centre: v128, halfSize: v128): bool {
  if (wOf(placement.eye) === 0) return false;
  const middle = place(solid, placement, allX(centre), allY(centre), allZ(centre));
  return wOf(middle) - wOf(spread(solid.alongX, solid.alongY, solid.alongZ, halfSize)) < 2 * NEAR;
}

/** Where the bits of the 64 edges from `first` lie. @inline */
export function edgeBitsOf(survey: Survey, first: u32): usize {
  return changetype<usize>(survey) + offsetof<Survey>('firstEdges') + (first >> 3);
}

/** Tells whether any triangle or edge was chosen. */
function chooseParts(survey: Survey, solid: Solid, placement: Placement, cluster: Cluster): bool {
  if (solid.edgeRule !== EDGES_ALL && facesAway(cluster, placement.eye)) return false;
  fetchBody(solid, cluster, solid.mesh + cluster.body);
  survey.fronts = findFacing(solid, placement, cluster);
  const backs = cluster.twoSided ? findBacks(solid, placement, cluster) : 0;
  survey.seen = solid.flags & FILLED ? (survey.fronts | backs) & u32((u64(1) << cluster.triangles) - 1) : 0;
  return chooseEdges(survey, solid, cluster) || survey.seen !== 0;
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

/** Fills in `facing`, and gives a bit for each of the first 32 planes. */
function findFacing(solid: Solid, placement: Placement, cluster: Cluster): u32 {
  const planes = solid.mesh + cluster.body;
  const eye = placement.eye;
  let fronts: u32 = 0;

  for (let group = i32(cluster.planeGroups) - 1; group >= 0; group--) {
    const lanes = f32x4.gt(towardEye(planes + 64 * group, eye), all(EDGE_ON));
    v128.store(facing + 16 * group, lanes);
    fronts = (fronts << 4) | u32(i32x4.bitmask(lanes));
  }

  return fronts;
}

function findBacks(solid: Solid, placement: Placement, cluster: Cluster): u32 {
  const planes = solid.mesh + cluster.body;
  let backs: u32 = 0;
  for (let group = i32(cluster.planeGroups) - 1; group >= 0; group--) {
    backs = (backs << 4) | u32(i32x4.bitmask(f32x4.lt(towardEye(planes + 64 * group, placement.eye), all(-EDGE_ON))));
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

/** An edge is its two points, its two planes, and for each edge rule a bit for each way those planes can face. */
function chooseEdges(survey: Survey, solid: Solid, cluster: Cluster): bool {
  const rule = 3 + solid.edgeRule;
  const total = solid.edgeRule === EDGES_NONE ? 0 : cluster.edges;
  let chosen: u64 = 0;
  for (let first: u32 = 0; first < cluster.edges; first += 64) {
    const start = edgesOf(solid, cluster) + 8 * first;
    let bits: u64 = 0;
    for (let edge = edgesOf(solid, cluster) + 8 * min(total, first + 64) - 8; edge >= start; edge -= 8) {
      const own = load<i32>(facing + 4 * u32(load<u8>(edge, 2)));
      const other = load<i32>(facing + 4 * u32(load<u8>(edge, 3)));
      bits = (bits << 1) | u64((i32(load<u8>(edge + rule)) >> ((own & 2) | (other & 1))) & 1);
    }
    store<u64>(edgeBitsOf(survey, first), bits);
    chosen |= bits;
  }
  return chosen !== 0;
}
