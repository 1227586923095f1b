import { reachable } from '../../core/collections.js';
import type { Vec3 } from '../../core/vectors.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { meanPoint } from '../../geometry/triangles.js';
import type { Piece } from '../piece.js';

/** How the pieces stand on the ground and on each other. */
export interface Support {
  readonly neighbours: readonly (readonly number[])[];
  readonly grounded: ReadonlySet<number>;
  /** The middle of each connected cluster of ground pieces. */
  readonly feet: readonly Vec3[];
  /** How high the build must be before each piece can be attached: for one that hangs, that of what it hangs from. */
  readonly levels: readonly number[];
}

/** A piece stands on the ground if it comes within this fraction of the object's height of the lowest point. */
const GROUND_BAND = 0.005;
/** A face holds a piece if its area is at least this fraction of the square of the piece's radius. */
const MIN_HOLD = 1e-3;

export function findSupport(pieces: readonly Piece[], height: number): Support {
  const links = pieces.map(() => new Set<number>());
  const bodies = new DisjointSets(pieces.length);
  for (const [i, { matings, radius }] of pieces.entries()) {
    const widest = Math.max(...matings.map(({ area }) => area));
    for (const { piece } of matings.filter(({ area }) => area >= Math.min(widest, MIN_HOLD * radius ** 2))) {
      links[i].add(piece);
      links[piece].add(i);
      bodies.join(i, piece);
    }
  }
  const neighbours = links.map((others) => [...others]);
  // A body that floats apart from the rest is built from its own lowest point.
  const floors = new Map<number, number>();
  for (const [i, { bounds }] of pieces.entries())
    floors.set(bodies.find(i), Math.min(bounds.min[2], floors.get(bodies.find(i)) ?? Infinity));
  const clearanceOf = (i: number): number => pieces[i].bounds.min[2] - (floors.get(bodies.find(i)) ?? 0);
  const grounded = new Set([...pieces.keys()].filter((i) => clearanceOf(i) <= GROUND_BAND * height));
  return {
    neighbours,
    grounded,
    feet: feetOf(pieces, neighbours, grounded),
    levels: levelsOf(pieces, neighbours, grounded),
  };
}

function feetOf(pieces: readonly Piece[], neighbours: Support['neighbours'], grounded: ReadonlySet<number>): Vec3[] {
  const clusters = new DisjointSets(pieces.length);
  for (const i of grounded) for (const other of neighbours[i]) if (grounded.has(other)) clusters.join(i, other);
  return clusters.groups(grounded).map((cluster) => meanPoint(cluster.map((i) => pieces[i].centroid)));
}

function levelsOf(
  pieces: readonly Piece[],
  neighbours: Support['neighbours'],
  grounded: ReadonlySet<number>,
): number[] {
  const levels = pieces.map(({ centroid }, i) => (grounded.has(i) ? centroid[2] : Infinity));
  const queue = [...grounded];
  for (const i of queue) {
    for (const other of neighbours[i]) {
      const level = Math.max(levels[i], pieces[other].centroid[2]);
      if (level >= levels[other]) continue;
      levels[other] = level;
      queue.push(other);
    }
  }
  return levels;
}

/** Whether every other standing piece is still joined to the ground without this one. */
export function standsWithout(
  { neighbours, grounded }: Support,
  standing: ReadonlySet<number>,
  piece: number,
): boolean {
  const others = { has: (i: number) => i !== piece && standing.has(i) };
  return reachable([...grounded].filter(others.has), (i) => neighbours[i], others).size === standing.size - 1;
}
