import { expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { distanceToCone } from '../../src/geometry/non-negative-least-squares.js';

it('gives the distance from a point to a quadrant', () => {
  const quadrant = [
    [1, 0],
    [0, 1],
    [1, 1],
    [1, 1],
  ];
  expect(
    [
      [2, 3],
      [-2, 3],
      [-3, -4],
    ].map((point) => distanceToCone(quadrant, point)),
  ).toEqual([0, 2, 5].map((one) => expect.closeTo(one, 6)));
});

it.each([1, 2, 3, 4])(
  'agrees with descent along one column at a time, on repeated and opposite columns, seed %d',
  (seed) => {
    const random = seededRandom(seed);
    const vector = () => Array.from({ length: 6 }, () => random() - 0.5);
    const inner = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    for (let trial = 0; trial < 10; trial++) {
      const some = Array.from({ length: 2 + trial }, vector);
      const [columns, target] = [[...some, some[0], some[1].map((value) => -value)], vector()];
      const weights = columns.map(() => 0);
      let left = target;
      for (let round = 0; round < 3000; round++) {
        for (const [i, column] of columns.entries()) {
          const change = Math.max(-weights[i], inner(column, left) / inner(column, column));
          weights[i] += change;
          left = left.map((value, row) => value - change * column[row]);
        }
      }
      expect(distanceToCone(columns, target)).toBeCloseTo(Math.sqrt(inner(left, left)), 3);
    }
  },
);
