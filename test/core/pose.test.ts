import { expect, it } from 'vitest';
import { decomposeMatrix, poseMatrix, rotationAbout } from '../../src/core/pose.js';
import { normalize, type Vec3 } from '../../src/core/vectors.js';

const pose = { position: [1, 2, 3], rotation: rotationAbout(normalize([1, -2, 3]), 1.1) } as const;
const sizes = Array.from({ length: 8 }, (_, i): Vec3 => [i & 1 ? 2 : 0, i & 2 ? 3 : 0, i & 4 ? 4 : 0]);

it.each(sizes)('splits a matrix that scales by %d, %d and %d into a pose and that scale', (...size) => {
  const matrix = poseMatrix(pose, size);
  const parts = decomposeMatrix(matrix);
  expect(parts.scale).toEqual(size.map((one) => expect.closeTo(one, 12)));
  expect(poseMatrix(parts.pose, parts.scale)).toEqual(matrix.map((one) => expect.closeTo(one, 12)));
});
