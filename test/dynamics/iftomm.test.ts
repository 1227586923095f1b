import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { noSharedData, projectFile, sharedFile } from '../support/shared.js';
import { runFile } from './support.js';

interface Problem {
  t: number[];
  x: number[];
  y: number[];
  point: number[][];
  sliderX: number[];
  crankAngle: number[];
}

const CRANK_RADIUS = 0.08;
type Run = Awaited<ReturnType<typeof runFile>>;
const tipError = (run: Run, { t, x, y }: Problem, i: number) =>
  Math.hypot(run.at('tip.x', t[i]) - x[i], run.at('tip.y', t[i]) - y[i]);

describe.skipIf(noSharedData)('the IFToMM problems', () => {
  it.each<[string, string, typeof tipError]>([
    ['simple-pendulum', 'simplePendulumA01', tipError],
    ['double-four-bar', 'doubleFourBarA02', tipError],
    [
      'bricard',
      'bricardA04',
      (run, { t, point }, i) => Math.hypot(...run.vector('tip', t[i]).map((value, axis) => value - point[i][axis])),
    ],
    [
      'slider-crank',
      'spatialSliderCrank',
      (run, { t, sliderX, crankAngle }, i) =>
        Math.max(
          Math.abs(run.at('slider.x', t[i]) - sliderX[i]),
          CRANK_RADIUS * Math.abs(run.at('crank', t[i]) - crankAngle[i]),
        ),
    ],
  ])('%s is within 1 mm, and drifts under 1 mJ', async (example, key, errorAt) => {
    const problem: Problem = JSON.parse(readFileSync(sharedFile('reference/iftomm.json'), 'utf8'))[key];
    const run = await runFile(projectFile(`examples/dynamics/${example}.yaml`));
    const error = Math.max(...problem.t.map((_, i) => errorAt(run, problem, i)));
    expect(error).toBeLessThan(1e-3);
    expect(run.drift('energy')).toBeLessThan(1e-3);
  });
});
