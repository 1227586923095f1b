import { boundsCentre, boundsSize, diagonal, pointBounds, unite } from '../../core/bounds.js';
import type { Mesh } from '../../core/mesh.js';
import { length, scale, type Vec3 } from '../../core/vectors.js';
import { type EdgedSurface, EdgeKind } from '../../geometry/edges.js';
import { dotAt, nextCorner, sideLength, triangleOf } from '../../geometry/surface.js';
import { CLUSTER_SIZE, findClusters, mainAxis } from './clusters.js';

/** A mesh as the rasteriser reads it: moved to its centre, and shrunk to a radius of 1. */
export interface PackedMesh {
  /**
   * A `Cluster` of assembly/structs.ts for each cluster, then their bodies. A body holds:
   * - planes, four at a time: their four x, y, z and offsets. The triangles' come first, then their neighbours';
   * - points: x, y, z;
   * - triangles: three point numbers and the main axis, then the normals' x, y and z, each as three bytes and a gap;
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

const CLUSTER_BYTES = 64;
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
  const groups = findClusters(surface, bounds);
  const clusters = groups.length + Math.ceil(lines.length / 6 / CLUSTER_SIZE);

  const packer = new Packer(clusters);
  const numbering = { points: new Numbering(surface.points.length / 3), planes: new Numbering(surface.areas.length) };
  const points = shrink(surface.points);
  for (const group of groups) packTriangles(packer, { ...surface, points }, mesh.colors, group, numbering);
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

function packTriangles(
  packer: Packer,
  surface: EdgedSurface,
  colors: Float32Array | undefined,
  group: Uint32Array,
  { points, planes }: { points: Numbering; planes: Numbering },
): void {
  const { triangles, across, kinds, normals, cornerNormals, vertices } = surface;
  const twoSided = surface.twoSided[group[0]];
  points.restart();
  planes.restart();
  const edges: number[] = [];
  for (const t of group) planes.of(t);
  for (const t of group) {
    for (let side = 3 * t; side < 3 * t + 3; side++) {
      points.of(triangles[side]);
      if (kinds[side] === EdgeKind.none) continue;
      edges.push(side);
      if (across[side] >= 0) planes.of(triangleOf(across[side]));
    }
  }
  const planeGroups = Math.ceil(planes.members.length / 4);
  packer.beginCluster(surface.points, points.members, [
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
  for (const t of group) {
    for (let k = 0; k < 3; k++) {
      const corner = 3 * t + k;
      bytes[packer.size + k] = points.of(triangles[corner]);
      for (let axis = 0; axis < 3; axis++) {
        bytes[packer.size + 4 + 4 * axis + k] = Math.round(127 * cornerNormals[3 * corner + axis]);
      }
    }
    bytes[packer.size + 3] = mainAxis(normals, t);
    packer.size += 16;
  }
  for (const side of edges) {
    const rules = EDGE_RULES[kinds[side]];
    const other = across[side] < 0 ? side : across[side];
    packer.addFour(
      points.of(triangles[side]),
      points.of(triangles[nextCorner(side)]),
      planes.of(triangleOf(side)),
      planes.of(triangleOf(other)),
    );
    packer.addFour(rules[twoSided], rules[1], rules[2], 0);
  }
  if (!colors) return;
  for (const t of group) {
    for (let corner = 3 * t; corner < 3 * t + 3; corner++) {
      const at = 3 * vertices[corner];
      packer.addFour(toByte(colors[at]), toByte(colors[at + 1]), toByte(colors[at + 2]), 255);
    }
  }
}

function packLines(packer: Packer, ends: Float32Array): void {
  const points = Array.from({ length: 2 * Math.floor(ends.length / 6) }, (_, i) => i);
  packer.beginCluster(ends, points, [0, points.length, 0, points.length / 2, 0, 0]);
  packer.addPoints(ends, points);
  for (let i = 0; i < points.length; i += 2) {
    packer.addFour(i, i + 1, 0, 0);
    packer.addFour(ALWAYS, ALWAYS, NEVER, 0);
  }
}

export const toByte = (fraction: number): number => Math.round(255 * Math.min(1, Math.max(0, fraction)));

/** Numbers a cluster's points or planes in the order that they are first met. */
class Numbering {
  members: number[] = [];
  private readonly numbers: Uint8Array;

  constructor(count: number) {
    this.numbers = new Uint8Array(count);
  }

  restart(): void {
    this.members = [];
  }

  of(member: number): number {
    const known = this.numbers[member];
    if (known >= this.members.length || this.members[known] !== member)
      this.numbers[member] = this.members.push(member) - 1;
    return this.numbers[member];
  }
}

class Packer {
  /** More than the largest body. */
  private static readonly ROOM = 16384;
  bytes = new Uint8Array(0);
  floats = new Float32Array(0);
  size: number;
  private cluster = 0;

  constructor(clusters: number) {
    this.size = clusters * CLUSTER_BYTES;
  }

  beginCluster(points: Float32Array, members: readonly number[], counts: readonly number[]): void {
    this.size = 16 * Math.ceil(this.size / 16);
    if (this.size + Packer.ROOM > this.bytes.length) {
      const grown = new Uint8Array(2 * this.size + Packer.ROOM);
      grown.set(this.bytes);
      [this.bytes, this.floats] = [grown, new Float32Array(grown.buffer)];
    }
    const header = CLUSTER_BYTES * this.cluster++;
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (const point of members) {
        low = Math.min(low, points[3 * point + axis]);
        high = Math.max(high, points[3 * point + axis]);
      }
      this.floats[header / 4 + axis] = (low + high) / 2;
      this.floats[header / 4 + 4 + axis] = (high - low) / 2;
    }
    new Uint32Array(this.bytes.buffer, header + 32, 8).set([this.size, ...counts]);
  }

  addPoints(points: Float32Array, members: readonly number[]): void {
    for (const point of members) {
      for (let axis = 0; axis < 3; axis++) this.floats[this.size / 4 + axis] = points[3 * point + axis];
      this.size += 12;
    }
  }

  addFour(a: number, b: number, c: number, d: number): void {
    this.bytes[this.size++] = a;
    this.bytes[this.size++] = b;
    this.bytes[this.size++] = c;
    this.bytes[this.size++] = d;
  }
}
