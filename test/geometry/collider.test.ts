import { describe, expect, it } from 'vitest';
import type { Mesh } from '../../src/core/mesh.js';
import { IDENTITY_MATRIX } from '../../src/core/pose.js';
import { seededRandom } from '../../src/core/random.js';
import { add, cross, dot, normalize, scale, subtract, type Vec3 } from '../../src/core/vectors.js';
import { Collider } from '../../src/geometry/collision/collider.js';
import { makeSolid, placeSolid } from '../../src/geometry/solid.js';
import { box, meshOf, rod, tube } from '../planning/fixtures.js';

function colliderOf(...meshes: Mesh[]) {
  return new Collider(
    meshes.flatMap((mesh) => makeSolid([{ mesh, matrix: IDENTITY_MATRIX }]) ?? []).map((solid) => placeSolid(solid)),
  );
}

const blocks = (collider: Collider, direction: Vec3) =>
  collider.travel(0, 1, collider.directionOf(direction), { anyHit: true }) < Infinity;

/** When one convex polyhedron, sliding along `direction`, first meets another, by separating axes. */
function convexTravel(a: Mesh, b: Mesh, direction: Vec3) {
  const [cornersA, cornersB] = [a, b].map(({ positions, indices }) =>
    [...indices].map((i): Vec3 => [positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]]),
  );
  const edges = [...cornersA, ...cornersB].map((corner, i, all) => subtract(all[i % 3 === 2 ? i - 2 : i + 1], corner));
  let [enter, leave] = [-Infinity, Infinity];
  for (const axis of edges.flatMap((one) => edges.map((other) => normalize(cross(one, other))))) {
    const [alongA, alongB] = [cornersA, cornersB].map((corners) => corners.map((corner) => dot(corner, axis)));
    const speed = dot(direction, axis);
    if (speed <= 0) continue;
    enter = Math.max(enter, (Math.min(...alongB) - Math.max(...alongA)) / speed);
    leave = Math.min(leave, (Math.max(...alongB) - Math.min(...alongA)) / speed);
  }
  return enter < leave ? enter : Infinity;
}

describe('sweeps', () => {
  it.each([1, 2, 3])('agree with separating axes on thin random boxes, seed %d', (seed) => {
    const random = seededRandom(seed);
    const vector = (): Vec3 => [random() - 0.5, random() - 0.5, random() - 0.5];
    const slab = (at: Vec3) =>
      meshOf(
        box([-10, -4, 0], [10, 4, 0.05 + 3 * random() ** 3])
          .rotate([...scale(vector(), 360)])
          .translate([...at]),
      );
    const found = Array.from({ length: 12 }, () => {
      const direction = normalize(vector());
      const [a, b] = [slab([0, 0, 0]), slab(add(scale(direction, 40), scale(vector(), 25)))];
      const collider = colliderOf(a, b);
      const expected = convexTravel(a, b, direction);
      const travel = collider.travel(0, 1, collider.directionOf(direction));
      expect(travel).toEqual(expected === Infinity ? Infinity : expect.closeTo(expected, 3));
      expect(blocks(collider, scale(direction, -1))).toBe(false);
      return travel;
    });
    expect(new Set(found.map(Number.isFinite)).size).toBe(2);
  });

  it('see two foils that only cross edge to edge', () => {
    const collider = colliderOf(meshOf(box([-50, 0, 0], [50, 0.1, 10])), meshOf(box([7, -50, 20], [7.1, 50, 30])));
    expect(collider.travel(0, 1, collider.directionOf([0, 0, 1]))).toBeCloseTo(0.01, 6);
  });

  it('let a pin slide in a hole that is tessellated differently, but not sideways', () => {
    const collider = colliderOf(meshOf(rod(5, 0, 30, 23)), meshOf(tube(5, 9, 10, 20)));
    expect([blocks(collider, [0, 0, 1]), blocks(collider, [0, 0, -1]), blocks(collider, [1, 0, 0])]).toEqual([
      false,
      false,
      true,
    ]);
  });

  it('allow an overlap to stay, but not to deepen or to let a head through', () => {
    const collider = colliderOf(meshOf(rod(3, 0, 20).add(rod(4, 20, 21))), meshOf(tube(1, 12, 5, 20)));
    expect(collider.overlap(0, 1)).toBeCloseTo(0.002, 4);
    expect([blocks(collider, [0, 0, 1]), blocks(collider, [0, 0, -1]), blocks(collider, [1, 0, 0])]).toEqual([
      false,
      true,
      true,
    ]);
  });
});

describe('contacts', () => {
  it('tell faces that bear on each other from an overlap', () => {
    const collider = colliderOf(meshOf(box([0, 0, 0], [10, 20, 5])), meshOf(box([-50, -50, -5], [50, 50, 0])));
    expect([collider.touches(0, 1), collider.overlap(0, 1)]).toEqual([true, 0]);
  });

  it('find one body wholly inside another, and none between bodies that are apart', () => {
    const collider = colliderOf(
      meshOf(box([9, 9, 9], [11, 11, 11])),
      meshOf(box([0, 0, 0], [20, 20, 20])),
      meshOf(box([22, 0, 0], [30, 5, 5])),
    );
    expect(collider.overlap(0, 1)).toBeCloseTo(0.009, 5);
    expect([collider.touches(2, 0), collider.touches(2, 1)]).toEqual([false, false]);
  });
});
