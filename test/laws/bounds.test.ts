import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { compileExpression } from '../../src/laws/expression/compile.js';
import { FUNCTIONS, OPERATORS } from '../../src/laws/expression/functions.js';
import { parseExpression, type Syntax } from '../../src/laws/expression/parse.js';
import { TIME } from '../../src/scene/file/values/names.js';

const VECTOR_FUNCTIONS = ['norm', 'dot', 'cross'];
const BINARY = [...OPERATORS.keys()].filter((name) => !['neg', 'not', '[]'].includes(name));

const NAMES = { locals: [], find: () => ({ ...TIME, dimension: undefined }) };

const partsOf = (syntax: Syntax): Syntax[] => [
  syntax,
  ...(syntax.kind === 'call' ? syntax.operands.flatMap(partsOf) : []),
];

function randomExpression(random: () => number, depth: number): string {
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
  const inner = () => randomExpression(random, depth - 1);
  if (depth === 0) return pick(['time', 'time', '(1 - time)', '2', '3', '(-1)', (4 * random()).toFixed(2)]);
  if (random() < 0.35)
    return pick([`(${inner()} ${pick(BINARY)} ${inner()})`, `(${inner()} * ${inner()})`, `(not ${inner()})`]);
  const [name, { operands }] = pick([...FUNCTIONS]);
  const operand = VECTOR_FUNCTIONS.includes(name) ? () => `[${inner()}, ${inner()}, ${inner()}]` : inner;
  const call = `${name}(${Array.from({ length: operands[0] }, operand).join(', ')})`;
  return name === 'cross' ? `dot(${call}, [1, 2, 4])` : call;
}

describe('the bounds of an expression', () => {
  it.each([1, 2, 3])('hold every sample and every chord, seed %i', (seed) => {
    const random = seededRandom(seed);
    const faults: string[] = [];
    for (let round = 0; round < 3000; round++) {
      const text = randomExpression(random, 1 + (round % 3));
      const term = compileExpression(parseExpression(text), NAMES);
      const [from, seconds] = [6 * random() - 3, 10 ** (1 - 3 * random())];
      const [{ range, slope }] = term.bounds(from, from + seconds, []);
      const samples = Array.from({ length: 21 }, (_, i) => term.evaluate(from + (seconds * i) / 20, [])[0]);
      const isDefined = (inner: Syntax) => {
        const { evaluate } = compileExpression(inner, NAMES);
        return samples.every((_, i) => evaluate(from + (seconds * i) / 20, []).every((one) => Math.abs(one) < 1e6));
      };
      if (!partsOf(parseExpression(text)).every(isDefined)) continue;
      const holds = ([low, high]: readonly number[], number: number) => {
        const rounding = 1e-6 * (1 + Math.abs(number));
        return number >= low - rounding && number <= high + rounding;
      };
      const chords = samples.slice(1).map((sample, i) => ((sample - samples[i]) * 20) / seconds);
      if (!samples.every((one) => holds(range, one)) || !chords.every((one) => holds(slope, one)))
        faults.push(`${text} from ${from} for ${seconds}`);
    }
    expect(faults).toEqual([]);
  });
});
