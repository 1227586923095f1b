import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { InputError } from '../../../src/core/errors.js';
import { seededRandom } from '../../../src/core/random.js';
import { sample } from '../../../src/core/sample.js';
import { compile } from '../../support/scenes.js';
import { projectFile } from '../../support/shared.js';

const ROUNDS = Number(process.env.MUTATION_ROUNDS ?? 30);
const SAMPLES = [
  'starter',
  'scenes/rings',
  'scenes/copier',
  'scenes/gear-train',
  'laws/collision',
  'laws/pilot-ejection',
];
const OTHER_LAWS = `
version: 1
variables:
  a: { law: keyframes, keys: [[0, 0], [0.1, 1]], interpolation: spline, repeat: true }
  b: [{ law: gravity, from: 1, floor: 0, end: 0.1 }, { law: noise, amplitude: 1, frequency: 2 }]
  c: { law: recurrence, initial: { n: 0 }, next: { n: n + a }, rate: 20 }
  d: { law: circular, from: [1, 0, 0], rate: 1, axis: y }
parts:
  bolt: { copies: 2, shape: bolt M8x30, position: [index, 0, 0], scale: 1, opacity: { law: oscillation, amplitude: 1, period: 1 } }
  dust: { shape: { type: sphere, diameter: 1 }, particles: { count: 5, duration: 1, from: d, drag: 1, floor: 0 } }
explosions: [{ parts: bolt-*, speed: 1, floor: 0, start: 0.1 }]
lights: [{ direction: [1, 1, 1], color: white }]
marks: [{ type: section, normal: x, parts: [bolt-1] }]
cameras: { c: { ride: bolt-1, follow: dust, position: [0, 0, 1] } }`;
// biome-ignore format: a table
const ODD_VALUES = [
  null, '', 0, -1, 0.5, 1e300, -1e-300, true, [], {}, [[]], [0, 0, 0], [1, 2], 'x', 'time', '0/0', '1/t', '3 kg', 'toString',
  { law: 'linear', rate: 1 }, { law: 'constant' }, { type: 'box' },
];

function changeText(text: string, random: () => number): string {
  const at = Math.floor(random() * text.length);
  const inserted = ['', ...'-:{}[],#*&"\n\t0e.\0'][Math.floor(random() * 18)];
  return text.slice(0, at) + inserted + text.slice(at + Math.floor(8 * random() ** 3));
}

function changeData(text: string, random: () => number): string {
  const data = parse(text);
  const places = (node: unknown): [Record<string, unknown>, string][] =>
    typeof node === 'object' && node !== null
      ? Object.entries(node).flatMap(([key, value]) => [[node as Record<string, unknown>, key], ...places(value)])
      : [];
  const all = places(data);
  const [parent, key] = all[Math.floor(random() * all.length)];
  parent[key] = ODD_VALUES[Math.floor(random() * (ODD_VALUES.length + 2))];
  return JSON.stringify(data);
}

describe('a damaged scene gives a sound result or our own error', () => {
  const texts = [...SAMPLES.map((name) => readFileSync(projectFile(`examples/${name}.yaml`), 'utf8')), OTHER_LAWS];

  it.each(texts.map((_, seed) => seed))('seed %d', async (seed) => {
    const random = seededRandom(seed);
    await compile(texts[seed], { until: 0.2 });
    for (let round = 0; round < ROUNDS; round++) {
      const text = (round % 3 === 0 ? changeText : changeData)(texts[seed], random);
      const outcome = await compile(text, { until: 0.2 }).catch((error: Error) => error);
      if (outcome instanceof Error) {
        expect(outcome, `${outcome.stack}\n${text}`).toBeInstanceOf(InputError);
        expect(outcome.message, text).toMatch(/scene\.yaml/);
        continue;
      }
      const { animation } = outcome;
      const numbers = [
        ...sample(animation, 0.15).parts.flatMap(({ matrix, shapes }) => [
          ...matrix,
          ...shapes.flatMap(({ size }) => size),
        ]),
        ...animation.signals.flatMap(({ keys }) => [...(keys?.values ?? [])]),
      ];
      expect(numbers.every(Number.isFinite), text).toBe(true);
    }
  });
});
