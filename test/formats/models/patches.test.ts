import { describe, expect, it } from 'vitest';
import { poseMatrix, translation } from '../../../src/core/pose.js';
import type { Vec3 } from '../../../src/core/vectors.js';
import { joinPatches } from '../../../src/formats/tree/join-patches.js';
import type { TreeNode } from '../../../src/formats/tree/tree.js';

/** A unit square, which is one CAD face or two. */
function square(name: string, at: Vec3, faces = [0, 0]): TreeNode {
  const mesh = {
    positions: Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
    faces: Uint32Array.from(faces),
  };
  return { name, matrix: poseMatrix(translation(at)), shapes: [{ mesh }], children: [] };
}

describe('components that are one face each', () => {
  const row = [square('a', [0, 0, 0]), square('c', [2, 0, 0]), square('b', [1, 0, 0])];

  it('become their assembly, each in its place, where all meet along edges', () => {
    const [{ name, shapes, children }] = joinPatches([{ name: 'Cover', shapes: [], children: row }]);
    expect([name, children]).toEqual(['Cover', []]);
    expect(shapes.map(({ matrix }) => matrix?.[12])).toEqual([0, 2, 1]);
  });

  it('leave alone what meets them at a point, and what has several faces', () => {
    const joined = joinPatches([...row, square('corner', [3, 1, 0]), square('sheet', [-1, 0, 0], [0, 1])]);
    expect(joined.map(({ name, shapes }) => `${name}: ${shapes.length}`)).toEqual([
      'corner: 1',
      'sheet: 1',
      'Surface 1: 3',
    ]);
  });
});
