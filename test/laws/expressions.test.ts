import { describe, expect, it } from 'vitest';
import { compileExpression } from '../../src/laws/expression/compile.js';
import { parseExpression } from '../../src/laws/expression/parse.js';
import { constantValue } from '../../src/laws/value.js';
import { largestGap } from '../support/scenes.js';

const NAMES = new Map(Object.entries({ x: [3], s: [4], v: [1, 2, 2], 'body.r[1]': [7], θ: [0.5] }));

function evaluate(text: string) {
  const find = (name: string) => {
    const numbers = NAMES.get(name);
    if (!numbers) throw new Error(`unknown ${name}`);
    return constantValue(numbers);
  };
  return compileExpression(parseExpression(text), { locals: [], find }).evaluate(0, []);
}

describe('expressions', () => {
  it.each<[string, number | number[]]>([
    ['1 + 2 * 3', 7],
    ['10 - 4 - 3', 3],
    ['12 / 2 / 3', 2],
    ['-x^2', -9],
    ['2^3^2', 512],
    ['2 ** -1', 0.5],
    ['2 * -x + 1', -5],
    ['not x > 4 and 1 < 2', 1],
    ['0 and 0 or 1', 1],
    ['20 mm + 1cm', 0.03],
    ['20 mm-3 mm', 0.017],
    ['20 mm/2', 0.01],
    ['20 mm/x', 0.02 / 3],
    ['2 km/s', 2000],
    ['2 km / s', 500],
    ['9.81 m/s^2 * 2 s', 19.62],
    ['5 kN m', 5000],
    ['2 s^-1', 2],
    ['sin(30 deg) + cos(60°)', 1],
    ['50 %', 0.5],
    ['x > 2 mm and x < 4', 1],
    ['mod(-1, 4)', 3],
    ['if(x == 3, 1, sqrt(-1))', 1],
    ['ease(2, 1, 3) + ramp(9, 1, 3)', 1.5],
    ['body.r[1] + θ', 7.5],
    ['norm(v)', 3],
    ['2 * v - [1, 0, x]', [1, 4, 1]],
    ['cross([1, 0, 0], v)', [0, -2, 2]],
  ])('%s', (text, expected) => {
    expect(largestGap(evaluate(text), [expected].flat())).toBeLessThan(1e-12);
  });

  it.each([
    ['1 +', /ends where a number or a name should be/],
    ['(1', /ends where "\)"/],
    ['x x', /found "x" where an operator/],
    ['2 mmm', /"mmm" is not a known unit\nDid you mean "mm"/],
    ['2 t', /could be a product or a mass/],
    ['sine(1)', /no function "sine"\nDid you mean "sin"/],
    ['atan2(1)', /takes 2 values, not 1/],
    ['v + [1, 2]', /cannot combine values of 3 and 2/],
    ['1 mm + 1 s', /mixes a length with a time/],
    ['constructor(1)', /no function "constructor"/],
    ['x; x', /";" has no meaning/],
    [`${'('.repeat(5000)}1`, /too long/],
  ])('refuses a faulty one (%#)', (text, message) => {
    expect(() => evaluate(text)).toThrow(message);
  });
});
