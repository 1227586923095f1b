import { boundsCentre, boundsSize, diagonal, pointBounds, unite } from '../../core/bounds.js';
import type { Mesh } from '../../core/mesh.js';
import { length, scale, type Vec3 } from '../../core/vectors.js';
import { type EdgedSurface, EdgeKind } from '../../geometry/edges.js';
import { dotAt, nextCorner, sideLength, triangleOf } from '../../geometry/surface.js';
import { CLUSTER_SIZE, coneOf, findClusters, mainAxis, NO_CONE } from './clusters.js';
import { Numbering, Packer } from './packer.js';
import { findQuads, type Quads } from './quads.js';

/** A mesh as the rasteriser reads it: moved to its centre, and shrunk to a radius of 1. */
export interface PackedMesh {
  /**
   * A `Cluster` of assembly/structs.ts for each cluster, then their bodies. A body holds:
   * - planes, four at a time: their four x, y, z and offsets. The triangles' come first, then their neighbours';
   * - points: x, y, z;
   * - triangles: four point numbers, the last of which makes a quad or repeats; then the x, y and z of the first three
   *   normals, each in four bytes, with the main axis in the first gap;
   * - edges: two point numbers, two plane numbers, three `EDGE_RULES` and a gap;
   * - colours, if any: RGBA for each corner.
   */
  readonly bytes: Uint8Array;
  readonly clusters: number;
  readonly centre: Vec3;
  readonly radius: number;
  /** Of its box, in radii. */
  readonly halfSize: Vec3;
  /** How coarsely its coordinates are rounded, in radii. */
  readonly rounding: number;
  /** Whether it is closed, or so nearly that a section through it has a cap. */
  readonly enclosesSpace: boolean;
}

interface Source {
  readonly surface: EdgedSurface;
  readonly colors: Float32Array | undefined;
  readonly quads: Quads;
  readonly points: Numbering;
  readonly planes: Numbering;
}

/** A mesh encloses space if no more of its lines' length than this is open border. */
const MOST_BORDER = 0.1;

// An edge is drawn if the bit for the way that its two triangles face is set: both, the first, the second, neither.
const [ALWAYS, EITHER, BOTH, ONE, NEVER] = [0b1111, 0b1110, 0b1000, 0b0110, 0];
/** For each kind of edge: when it may be seen on a closed shell, when it is a line at all, and when it is an outline. */
const EDGE_RULES: Readonly<Record<number, readonly [number, number, number]>> = {
  [EdgeKind.border]: [ALWAYS, ALWAYS, ALWAYS],
  [EdgeKind.sharpRidge]: [EITHER, ALWAYS, ONE],
  [EdgeKind.sharpValley]: [BOTH, ALWAYS, NEVER],
  [EdgeKind.smoothRidge]: [ONE, ONE, ONE],
  [EdgeKind.smoothValley]: [NEVER, ONE, NEVER],
};

export function packMesh(mesh: Mesh, surface: EdgedSurface): PackedMesh {
  const lines = mesh.lines?.every(Number.isFinite) ? mesh.lines : new Float32Array(0);
  const bounds = unite(pointBounds(surface.points), pointBounds(lines));
  const [centre, radius] = [boundsCentre(bounds), diagonal(bounds) / 2 || 1];
  const shrink = (points: Float32Array): Float32Array => points.map((value, i) => (value - centre[i % 3]) / radius);
  const quads = findQuads(surface, mesh.colors !== undefined);
  const groups = findClusters(
    surface,
    quads.leaders.filter((leader, t) => leader === t),
    bounds,
  );
  const clusters = groups.length + Math.ceil(lines.length / 6 / CLUSTER_SIZE);

  const packer = new Packer(clusters);
  const source = {
    surface: { ...surface, points: shrink(surface.points) },
    colors: mesh.colors,
    quads,
    points: new Numbering(surface.points.length / 3),
    planes: new Numbering(surface.areas.length),
  };
  for (const group of groups) packTriangles(packer, source, group);
  for (let at = 0; at < lines.length; at += 6 * CLUSTER_SIZE) {
    packLines(packer, shrink(lines.subarray(at, at + 6 * CLUSTER_SIZE)));
  }
  return {
    bytes: packer.bytes.slice(0, packer.size),
    clusters,
    centre,
    radius,
    halfSize: scale(boundsSize(bounds), 0.5 / radius),
    rounding: 2 ** -23 * (1 + length(centre) / radius),
    enclosesSpace: enclosesSpace(surface),
  };
}

function enclosesSpace(surface: EdgedSurface): boolean {
  if (!surface.twoSided.includes(1)) return true;
  let [border, all] = [0, 0];
  surface.kinds.forEach((kind, side) => {
    if (kind !== EdgeKind.none) all += sideLength(surface, side);
    if (kind === EdgeKind.border && surface.across[side] === -1) border += sideLength(surface, side);
  });
  return border < MOST_BORDER * all;
}

function packTriangles(packer: Packer, source: Source, group: Uint32Array): void {
  const { surface, colors, quads, points, planes } = source;
  const { triangles, across, kinds, normals, cornerNormals, vertices } = surface;
  const planeOf = (side: number): number => planes.of(quads.leaders[triangleOf(side)]);
  const twoSided = surface.twoSided[group[0]];
  const sidesOfEach = Array.from(group, (t) => sidesOf(source, t));
  const edges: number[] = [];
  points.restart();
  planes.restart();
  for (const t of group) planes.of(t);
  for (const sides of sidesOfEach) {
    for (const side of sides) {
      points.of(triangles[side]);
      if (kinds[side] === EdgeKind.none) continue;
      edges.push(side);
      if (across[side] >= 0) planeOf(across[side]);
    }
  }
  const planeGroups = Math.ceil(planes.members.length / 4);
  packer.beginCluster(surface.points, points.members, twoSided ? NO_CONE : coneOf(normals, planes.members), [
    planeGroups,
    points.members.length,
    group.length,
    edges.length,
    twoSided,
    colors ? 1 : 0,
  ]);
  const { bytes, floats } = packer;
  planes.members.forEach((t, number) => {
    const at = packer.size / 4 + 16 * (number >> 2) + (number & 3);
    for (let axis = 0; axis < 3; axis++) floats[at + 4 * axis] = normals[3 * t + axis];
    floats[at + 12] = -dotAt(normals, t, surface.points, triangles[3 * t]);
  });
  packer.size += 64 * planeGroups;
  packer.addPoints(surface.points, points.members);
  sidesOfEach.forEach((sides, i) => {
    for (let k = 0; k < 4; k++) bytes[packer.size + k] = points.of(triangles[sides[k] ?? sides[2]]);
    for (let k = 0, corner = sides[0]; k < 3; k++, corner = nextCorner(corner)) {
      for (let axis = 0; axis < 3; axis++)
        bytes[packer.size + 4 + 4 * axis + k] = Math.round(127 * cornerNormals[3 * corner + axis]);
    }
    bytes[packer.size + 7] = mainAxis(normals, group[i]);
    packer.size += 16;
  });
  for (const side of edges) {
    const rules = EDGE_RULES[kinds[side]];
    const other = across[side] < 0 ? side : across[side];
    packer.addFour(points.of(triangles[side]), points.of(triangles[nextCorner(side)]), planeOf(side), planeOf(other));
    packer.addFour(rules[twoSided], rules[1], rules[2], 0);
  }
  if (!colors) return;
  for (const corner of sidesOfEach.flat()) {
    const at = 3 * vertices[corner];
    packer.addFour(toByte(colors[at]), toByte(colors[at + 1]), toByte(colors[at + 2]), 255);
  }
}

/** The sides round a triangle, or round the quad that it leads, starting with its own. */
function sidesOf({ surface, quads }: Source, t: number): number[] {
  const diagonal = quads.diagonals[t];
  if (diagonal < 0) return [3 * t, 3 * t + 1, 3 * t + 2];
  const own = nextCorner(diagonal);
  const partners = nextCorner(surface.across[diagonal]);
  return [own, nextCorner(own), partners, nextCorner(partners)];
}

function packLines(packer: Packer, ends: Float32Array): void {
  const points = Array.from({ length: 2 * Math.floor(ends.length / 6) }, (_, i) => i);
  packer.beginCluster(ends, points, NO_CONE, [0, points.length, 0, points.length / 2, 1, 0]);
  packer.addPoints(ends, points);
  for (let i = 0; i < points.length; i += 2) {
    packer.addFour(i, i + 1, 0, 0);
    packer.addFour(ALWAYS, ALWAYS, NEVER, 0);
  }
}

export const toByte = (fraction: number): number => Math.round(255 * Math.min(1, Math.max(0, fraction)));
