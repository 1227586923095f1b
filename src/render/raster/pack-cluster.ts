// Writes the body of each kind of cluster, in the layout that `PackedMesh` gives.
import { type EdgedSurface, EdgeKind } from '../../geometry/edges.js';
import { dotAt, nextCorner, triangleOf } from '../../geometry/surface.js';
import { coneOf, mainAxis, NO_CONE } from './clusters.js';
import type { Flat } from './flats.js';
import type { Numbering, Packer } from './packer.js';
import { toByte } from './pens.js';
import type { Quads } from './quads.js';

export interface Source {
  readonly surface: EdgedSurface;
  readonly colors: Float32Array | undefined;
  readonly quads: Quads;
  readonly points: Numbering;
  readonly planes: Numbering;
}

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

/** A triangle, a quad or a flat. */
interface Polygon {
  /** The triangle whose plane stands for it. */
  readonly leader: number;
  readonly sides: readonly number[];
}

export function packTriangles(packer: Packer, source: Source, group: Uint32Array): void {
  const { surface, colors } = source;
  const polygons = Array.from(group, (leader) => ({ leader, sides: sidesOf(source, leader) }));
  const edges = beginCluster(packer, source, polygons, 0);
  for (const { sides } of polygons) {
    const pointOf = (k: number): number => source.points.of(surface.triangles[sides[k] ?? sides[2]]);
    packer.addFour(pointOf(0), pointOf(1), pointOf(2), pointOf(3));
    addNormals(packer, surface, sides[0], sides[1], nextCorner(sides[1]));
  }
  addEdges(packer, source, edges);
  if (!colors) return;
  for (const corner of polygons.flatMap(({ sides }) => sides)) {
    const at = 3 * surface.vertices[corner];
    packer.addFour(toByte(colors[at]), toByte(colors[at + 1]), toByte(colors[at + 2]), 255);
  }
}

export function packFlat(packer: Packer, source: Source, { triangles, outline, span }: Flat): void {
  const { surface, points } = source;
  const leader = triangles.reduce((a, b) => (surface.areas[b] > surface.areas[a] ? b : a));
  const edges = beginCluster(packer, source, [{ leader, sides: outline }], outline.length);
  const [a, b, c] = span.map((point) => points.of(point));
  packer.addFour(a, b, c, c);
  addNormals(packer, surface, 3 * leader, 3 * leader, 3 * leader);
  addEdges(packer, source, edges);
  for (const side of outline) {
    packer.bytes[packer.size++] = points.of(surface.triangles[side]);
    packer.bytes[packer.size++] = points.of(surface.triangles[nextCorner(side)]);
  }
}

/** Writes the header, planes and points. Gives a side, its plane and its neighbour's plane for each edge. */
function beginCluster(packer: Packer, source: Source, polygons: readonly Polygon[], outline: number): number[] {
  const { surface, colors, quads, points, planes } = source;
  const { triangles, across, kinds, normals } = surface;
  const twoSided = surface.twoSided[polygons[0].leader];
  const edges: number[] = [];
  points.restart();
  planes.restart();
  for (const { leader } of polygons) planes.of(leader);
  polygons.forEach(({ sides }, plane) => {
    for (const side of sides) {
      points.of(triangles[side]);
      if (kinds[side] === EdgeKind.none) continue;
      edges.push(side, plane, across[side] < 0 ? plane : planes.of(quads.leaders[triangleOf(across[side])]));
    }
  });
  const planeGroups = Math.ceil(planes.members.length / 4);
  packer.beginCluster(surface.points, points.members, twoSided ? NO_CONE : coneOf(normals, planes.members), [
    planeGroups,
    points.members.length,
    polygons.length,
    edges.length / 3,
    twoSided,
    colors ? 1 : 0,
    outline,
  ]);
  const { floats } = packer;
  planes.members.forEach((t, number) => {
    const at = packer.size / 4 + 16 * (number >> 2) + (number & 3);
    for (let axis = 0; axis < 3; axis++) floats[at + 4 * axis] = normals[3 * t + axis];
    floats[at + 12] = -dotAt(normals, t, surface.points, triangles[3 * t]);
  });
  packer.size += 64 * planeGroups;
  packer.addPoints(surface.points, points.members);
  return edges;
}

function addNormals(packer: Packer, { cornerNormals, normals }: EdgedSurface, a: number, b: number, c: number): void {
  for (let axis = 0; axis < 3; axis++) {
    packer.addFour(
      Math.round(127 * cornerNormals[3 * a + axis]),
      Math.round(127 * cornerNormals[3 * b + axis]),
      Math.round(127 * cornerNormals[3 * c + axis]),
      axis === 0 ? mainAxis(normals, triangleOf(a)) : 0,
    );
  }
}

function addEdges(packer: Packer, { surface, points }: Source, edges: readonly number[]): void {
  const { triangles, kinds, twoSided } = surface;
  for (let i = 0; i < edges.length; i += 3) {
    const side = edges[i];
    const rules = EDGE_RULES[kinds[side]];
    packer.addFour(points.of(triangles[side]), points.of(triangles[nextCorner(side)]), edges[i + 1], edges[i + 2]);
    packer.addFour(rules[twoSided[triangleOf(side)]], rules[1], rules[2], 0);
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

export function packLines(packer: Packer, ends: Float32Array): void {
  const points = Array.from({ length: 2 * Math.floor(ends.length / 6) }, (_, i) => i);
  packer.beginCluster(ends, points, NO_CONE, [0, points.length, 0, points.length / 2, 1, 0]);
  packer.addPoints(ends, points);
  for (let i = 0; i < points.length; i += 2) {
    packer.addFour(i, i + 1, 0, 0);
    packer.addFour(ALWAYS, ALWAYS, NEVER, 0);
  }
}
