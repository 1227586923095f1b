import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  PlaneGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from 'three';
import { describe, expect, it } from 'vitest';
import type { Mesh } from '../../src/core/mesh.js';
import { seededRandom } from '../../src/core/random.js';
import { cross, dot, normalize, pointAt, subtract } from '../../src/core/vectors.js';
import { edgesOf } from '../../src/geometry/edges.js';
import { shadedMesh } from '../../src/geometry/shaded-mesh.js';

/** Every triangle with vertices of its own, as in STL. */
function soup(geometry: BufferGeometry, withNormals = false): Mesh {
  const { position, normal } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  const indices = new Uint32Array(position.count).map((_, i) => i);
  return {
    positions: new Float32Array(position.array),
    indices,
    normals: withNormals ? new Float32Array(normal.array) : undefined,
  };
}

const prism = (...outline: [number, number][]) =>
  soup(new ExtrudeGeometry(new Shape(outline.map(([x, y]) => new Vector2(x, y))), { depth: 5, bevelEnabled: false }));
const sharpCount = (mesh: Mesh) => edgesOf(mesh).sharp.length / 6;

describe('sharp edges', () => {
  it('never cross a flat face', () => {
    expect(sharpCount(soup(new BoxGeometry(1, 2, 3, 3, 3, 3)))).toBe(12 * 3);
    expect(edgesOf(soup(new BoxGeometry(1, 2, 3, 3, 3, 3))).smooth.length).toBe(0);
  });

  it.each([8, 9, 10, 12, 16, 24, 100])('leave out the facets of a cylinder with %i', (facets) => {
    const mesh = soup(new CylinderGeometry(1, 1, 3, facets));
    expect(sharpCount(mesh)).toBe(2 * facets);
    expect(edgesOf(mesh).smooth.length / 6).toBe(facets);
  });

  it('keep the flats of a nut, unless its normals say that it is round', () => {
    expect(sharpCount(soup(new CylinderGeometry(1, 1, 1, 6)))).toBe(18);
    expect(sharpCount(soup(new CylinderGeometry(1, 1, 1, 6), true))).toBe(12);
  });

  it('keep chamfers, and a gentle fold between flat faces', () => {
    expect(sharpCount(prism([1, 0], [9, 0], [10, 1], [10, 9], [9, 10], [1, 10], [0, 9], [0, 1]))).toBe(24);
    expect(sharpCount(prism([0, 0], [10, 0], [10, 3], [5, 4], [0, 3]))).toBe(15);
  });

  it('leave a coarse ball and a cone smooth', () => {
    expect(sharpCount(soup(new SphereGeometry(1, 8, 6)))).toBe(0);
    expect(sharpCount(soup(new ConeGeometry(1, 2, 12)))).toBe(12);
  });

  it('see through normals that are flat on a cylinder, or averaged over a cube', () => {
    const cylinder = new CylinderGeometry(1, 1, 3, 16).toNonIndexed();
    cylinder.computeVertexNormals();
    expect(sharpCount(soup(cylinder, true))).toBe(32);
    const cube = soup(new BoxGeometry(1, 1, 1));
    const averaged = { ...cube, normals: cube.positions.map((value) => value / Math.sqrt(0.75)) };
    expect(sharpCount(averaged)).toBe(12);
    expect(new Set(shadedMesh(averaged).normals.map(Math.abs))).toEqual(new Set([0, 1]));
  });

  it('stay out of a CAD face, however coarse', () => {
    const mesh = soup(new CylinderGeometry(1, 1, 1, 4));
    expect(sharpCount({ ...mesh, faces: new Uint32Array(16).map((_, t) => (t < 8 ? 0 : t >> 2)) })).toBe(8);
  });

  it("include open borders and the mesh's own lines, but no T-junction", () => {
    expect(sharpCount({ ...soup(new PlaneGeometry(1, 1, 2, 2)), lines: new Float32Array([0, 0, 0, 0, 0, 1]) })).toBe(9);
    const halves = [new PlaneGeometry(1, 3, 1, 1), new PlaneGeometry(1, 3, 1, 3).translate(1, 0, 0)].flatMap((half) => [
      ...soup(half).positions,
    ]);
    expect(
      sharpCount({ positions: new Float32Array(halves), indices: new Uint32Array(halves.length / 3).map((_, i) => i) }),
    ).toBe(8);
  });

  it('are none on a mesh with nothing in it', () => {
    expect(sharpCount({ positions: new Float32Array(0), indices: new Uint32Array(0) })).toBe(0);
    expect(sharpCount({ positions: new Float32Array(9), indices: new Uint32Array([0, 1, 2]) })).toBe(0);
  });
});

describe('a damaged mesh', () => {
  it.each([1, 2, 3, 4])('is mended to a closed, outward, smooth one, seed %i', (seed) => {
    const random = seededRandom(seed);
    const sound = soup(new CylinderGeometry(1, 1, 2, 14));
    const triangles = Array.from({ length: sound.indices.length / 3 }, (_, t) => [3 * t, 3 * t + 1, 3 * t + 2]);
    const junk = [[0, 0, 1], [0, 1, 9999], [0, 1, sound.indices.length], ...triangles.slice(3, 6)];
    const mesh = {
      positions: new Float32Array([...sound.positions.map((value) => value + 4e-7 * random()), Number.NaN, 0, 0]),
      indices: new Uint32Array(
        [...triangles, ...junk].flatMap((corners) => (random() < seed / 4 ? corners.toReversed() : corners)),
      ),
    };
    expect(sharpCount(mesh)).toBe(28);
    const { positions, indices, normals, closed } = shadedMesh(mesh);
    expect([closed, indices.length]).toEqual([true, sound.indices.length]);
    for (let corner = 0; corner < indices.length; corner += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => pointAt(positions, indices[corner + k]));
      const flat = normalize(cross(subtract(b, a), subtract(c, a)));
      expect(dot(flat, a)).toBeGreaterThan(0);
      const truth = Math.abs(flat[1]) > 0.5 ? flat : normalize([a[0], 0, a[2]]);
      expect(dot(pointAt(normals, indices[corner]), truth)).toBeCloseTo(1, 5);
    }
  });
});
