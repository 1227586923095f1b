import { expect, it } from 'vitest';
import { unboxNumbers } from '../../src/node/unbox-numbers.js';

it('keeps every value, and what is shared stays shared', () => {
  const vector = [-0, Number.NaN, Infinity];
  const value = { a: vector, list: [vector, ['x', 1], null], bytes: new Float32Array(2), map: new Map([[1, [2]]]) };
  const cyclic = Object.assign(value, { self: value });
  const result = unboxNumbers(structuredClone(cyclic));
  expect(result).toStrictEqual(cyclic);
  expect(result.list[0]).toBe(result.a);
  expect(result.self).toBe(result);
});
