import { type Bounds, boundsSize, EMPTY_BOUNDS, isEmpty, pointBounds, unite } from '../core/bounds.js';
import type { PlacedMesh } from '../core/placed-meshes.js';
import { transformPoint } from '../core/pose.js';
import { distance, pointAt, scale, subtract, type Vec3 } from '../core/vectors.js';

/** Of a cell. Irrational, so that faces at round coordinates do not lie on the borders between cells. */
const GRID_SHIFT = Math.SQRT2 - 1;
/** Of a cell: close enough that a surface leaves a sample in nearly every cell that it crosses. */
const SAMPLE_SPACING = 0.7;

/**
 * Which bodies touch, or nearly: their surfaces pass through the same cell of a grid that has `resolution` cells
 * along the longest side of them all. It is quick and rough, for choosing colours and not for finding collisions.
 *
 * Returns each body's neighbours.
 */
export function findTouching(bodies: readonly (readonly PlacedMesh[])[], resolution = 96): Set<number>[] {
  const neighbours = bodies.map(() => new Set<number>());
  const grid = gridAround(
    bodies.flat().reduce((all, { mesh, matrix }) => unite(all, pointBounds(mesh.positions, matrix)), EMPTY_BOUNDS),
    resolution,
  );
  if (!grid) return neighbours;

  // Each cell holds a linked list of the bodies in it, the latest first. Entry 0 ends a list.
  const [columns, rows, layers] = grid.counts;
  const latest = new Int32Array(columns * rows * layers);
  const bodyOf = [-1];
  const earlier = [0];
  for (const [body, solids] of bodies.entries()) {
    const visit = (x: number, y: number, z: number): void => {
      const cell = Math.floor(x) + columns * (Math.floor(y) + rows * Math.floor(z));
      if (bodyOf[latest[cell]] === body) return;
      for (let entry = latest[cell]; entry > 0; entry = earlier[entry]) {
        neighbours[body].add(bodyOf[entry]);
        neighbours[bodyOf[entry]].add(body);
      }
      earlier.push(latest[cell]);
      latest[cell] = bodyOf.push(body) - 1;
    };
    for (const { mesh, matrix } of solids) {
      const vertices = Array.from({ length: mesh.positions.length / 3 }, (_, i) =>
        scale(subtract(transformPoint(matrix, pointAt(mesh.positions, i)), grid.corner), 1 / grid.cell),
      );
      const { indices } = mesh;
      for (let i = 0; i < indices.length; i += 3) {
        sampleTriangle(vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]], visit);
      }
    }
  }
  return neighbours;
}

function gridAround(bounds: Bounds, resolution: number): { corner: Vec3; cell: number; counts: number[] } | undefined {
  const cell = Math.max(...boundsSize(bounds)) / resolution;
  if (isEmpty(bounds) || !(cell > 0 && cell < Infinity)) return undefined;
  return {
    corner: subtract(bounds.min, scale([1, 1, 1], GRID_SHIFT * cell)),
    cell,
    counts: boundsSize(bounds).map((side) => Math.ceil(side / cell) + 2),
  };
}

/** Goes in rows parallel to the shortest side, so that a long thin triangle costs its length and not its square. */
function sampleTriangle(a: Vec3, b: Vec3, c: Vec3, visit: (x: number, y: number, z: number) => void): void {
  const [ab, bc, ca] = [distance(a, b), distance(b, c), distance(c, a)];
  const [apex, left, right] = bc <= ab && bc <= ca ? [a, b, c] : ca <= ab ? [b, c, a] : [c, a, b];
  const rows = Math.ceil(Math.max(ab, bc, ca) / SAMPLE_SPACING);
  const base = Math.min(ab, bc, ca) / SAMPLE_SPACING;
  for (let row = 0; row < rows; row++) {
    const down = (row + 0.5) / rows;
    const columns = Math.ceil(base * down);
    for (let column = 0; column < columns; column++) {
      const toRight = (down * (column + 0.5)) / columns;
      const toLeft = down - toRight;
      visit(
        apex[0] * (1 - down) + left[0] * toLeft + right[0] * toRight,
        apex[1] * (1 - down) + left[1] * toLeft + right[1] * toRight,
        apex[2] * (1 - down) + left[2] * toLeft + right[2] * toRight,
      );
    }
  }
}
