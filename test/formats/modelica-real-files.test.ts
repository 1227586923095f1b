import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { inspect } from '../../src/node/jobs/inspect.js';
import { load } from '../../src/node/jobs/load.js';
import { inspectAnimation } from '../../src/scene/inspect.js';
import { noSharedData, sharedFile } from '../support/shared.js';

const file = (path: string) => sharedFile(`modelica/${path}`);
const worstGap = (a: readonly number[], b: readonly number[]) =>
  Math.max(...a.map((value, i) => Math.abs(value - b[i])));

interface Frame {
  origin: number[];
  xAxis: number[];
  yAxis: number[];
  zAxis: number[];
}
interface Expected {
  result: string;
  frames: {
    time: number;
    shapes: Record<
      string,
      Frame & { type: string; size: number[]; extra: number; color?: number[]; specular?: number }
    >;
    surfaces?: Record<string, Frame>;
    vectors?: Record<string, { origin: number[]; world: number[]; quantity: number }>;
  }[];
}

const matrixOf = ({ xAxis, yAxis, zAxis, origin }: Frame) => [...xAxis, 0, ...yAxis, 0, ...zAxis, 0, ...origin, 1];

/** Compares the input's shapes with the expected ones, and gives how many shapes there are of each. */
async function compare(name: string, input?: string) {
  const expected: Expected = JSON.parse(readFileSync(file(`expected/${name}.expected.json`), 'utf8'));
  const animation = await load(file(input ?? expected.result));
  let found = 0;
  for (const frame of expected.frames) {
    const { parts } = inspectAnimation({ animation }, frame.time, []);
    const shapes = new Map(parts.flatMap((part) => part.shapes).map((shape) => [shape.id, shape]));
    found = 0;
    for (const [id, want] of Object.entries(frame.shapes)) {
      const shape = shapes.get(id);
      if (!shape) continue;
      found++;
      expect(shape.type, id).toBe(want.type);
      const { matrix, size, extra = Number.NaN, color = [], specular } = shape;
      expect(worstGap([...matrixOf(want), ...want.size, want.extra], [...matrix, ...size, extra]), id).toBeLessThan(
        1e-5,
      );
      const material = [...color.map((value) => 255 * value), specular];
      if (want.color) expect(worstGap([...want.color, want.specular ?? 0], material), id).toBeLessThan(1e-5);
    }
    for (const [id, want] of Object.entries(frame.surfaces ?? {})) {
      expect(worstGap(matrixOf(want), shapes.get(id)?.matrix ?? []), id).toBeLessThan(1e-5);
    }
    for (const [id, { origin, world, quantity }] of Object.entries(frame.vectors ?? {})) {
      const { matrix = [], size = [] } = shapes.get(id) ?? {};
      // The model's own defaultN_to_m and defaultNm_to_m.
      const perMetre = quantity === 1 ? 1200 : 120;
      const arrow = matrix.slice(0, 3).map((value) => value * size[0]);
      const tip = arrow.map((value, axis) => value + matrix[12 + axis]);
      expect(worstGap([...origin, ...world.map((value) => value / perMetre)], [...tip, ...arrow]), id).toBeLessThan(
        1e-5,
      );
    }
  }
  return { found, wanted: Object.keys(expected.frames[0].shapes).length, warnings: animation.warnings };
}

describe.skipIf(noSharedData)('real Modelica results', () => {
  it.each([
    ['AllShapes'],
    ['DoublePendulum'],
    ['DoublePendulum', 'openmodelica/DoublePendulum_visual.xml'],
    ['DoublePendulum_Dymola-2012'],
    ['DoublePendulum_Dymola-2012', 'dymola/DoublePendulum_Dymola-2012-SaveAs.mat'],
    ['EngineV6'],
    ['EngineV6_analytic'],
    ['ForceAndTorque'],
    ['FullRobot'],
    ['Surfaces'],
    ['ThreeSprings'],
  ] as [string, string?][])('match what is expected of %s %s', async (name, input) => {
    const { found, wanted, warnings } = await compare(name, input);
    expect(found).toBe(wanted);
    expect(warnings.filter((warning) => !warning.startsWith('the surface surface '))).toEqual([]);
  });

  it.each([
    ['ThreeSprings', 'ThreeSpringsProtected', 22],
    ['ThreeSprings', 'ThreeSpringsDefault', 7],
  ])('rebuild %s from %s, which has no scene file', async (name, variant, count) => {
    const { found, warnings } = await compare(name, `openmodelica-variants/${variant}_res.mat`);
    expect(found).toBe(count);
    expect(warnings).toEqual([expect.stringMatching(/guessed.*-d=visxml/)]);
  });

  it('place a link from a CSV as its joint angles say', async () => {
    const path = file('openmodelica-variants/DoublePendulumEvaluated_res.csv');
    const { parts, signals } = await inspect(path, { at: 2.4, signal: ['revolute?.phi'] });
    const [first, both] = [signals['revolute1.phi'], signals['revolute1.phi'] + signals['revolute2.phi']];
    const { matrix = [] } = parts.find(({ id }) => id === 'boxBody2.frameTranslation')?.shapes[0] ?? {};
    const expected = [Math.cos(both), Math.sin(both), 0.5 * Math.cos(first), 0.5 * Math.sin(first)];
    expect(worstGap(expected, [matrix[0], matrix[1], matrix[12], matrix[13]])).toBeLessThan(1e-9);
  });

  it('give the samples of a killed run', async () => {
    const { end, warnings } = await inspect(file('openmodelica-variants/DoublePendulumKilled_res.mat'));
    expect(end).toBeGreaterThan(0);
    expect(warnings[0]).toMatch(/interrupted.*5700 samples/);
  });

  it('refuse a CSV that lacks its parameters', async () => {
    await expect(load(file('openmodelica/DoublePendulum_res.csv'))).rejects.toThrow(/lacks 73 of the 268/);
  });
});
