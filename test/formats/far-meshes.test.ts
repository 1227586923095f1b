import { describe, expect, it } from 'vitest';
import { blocksObj } from '../support/blocks.js';
import { matFile, sceneXml, shapeXml } from '../support/modelica.js';
import { animengine, scratchFolder } from '../support/run.js';

const LOW = [612_345.3, 5_432_109.1, 2] as const;
const HIGH = [612_346.5, 5_432_110.3, 3.2] as const;
const run = (files: Record<string, string | Uint8Array>, ...args: string[]) =>
  animengine(args, { cwd: scratchFolder({ 'pier.obj': blocksObj({ pier: [LOW, HIGH] }), ...files }) });

async function expectBounds(files: Record<string, string | Uint8Array>, low: readonly number[], side: number) {
  const { stdout, stderr } = await run(files, 'inspect', Object.keys(files)[0], '--at', '0', '--json');
  expect(stdout, stderr).not.toBe('');
  const { min, max } = JSON.parse(stdout).bounds;
  for (const axis of [0, 1, 2]) {
    expect(min[axis]).toBeCloseTo(low[axis], 5);
    expect(max[axis] - min[axis]).toBeCloseTo(side, 5);
  }
}

describe('a mesh at survey coordinates', () => {
  it('keeps its shape in a URDF link, with a scale and an origin', () => {
    const visual = `<origin xyz="10 0 0" rpy="0 0 ${Math.PI / 2}"/><geometry><mesh filename="pier.obj" scale="2 2 2"/></geometry>`;
    const files = { 'r.urdf': `<robot name="r"><link name="a"><visual>${visual}</visual></link></robot>` };
    return expectBounds(files, [10 - 2 * HIGH[1], 2 * LOW[0], 2 * LOW[2]], 2.4);
  });

  it('keeps its shape in a Modelica result, with a size', () => {
    const shape = shapeXml('pier', 'pier.obj', { length: 2, width: 2, height: 2, extra: 1 });
    const files = { 'm_res.mat': matFile([0, 1], { x: [0, 1] }), 'm_visual.xml': sceneXml(shape) };
    return expectBounds(
      files,
      LOW.map((one) => 2 * one),
      2.4,
    );
  });

  it.each([
    ['part', 'up: y\nparts: { pier: { file: pier.obj, unit: m } }'],
    ['link', 'dynamics: { links: { pier: { file: pier.obj, unit: m, joint: fixed } } }'],
  ])('keeps its shape as a %s of a scene', (_, body) =>
    expectBounds({ 's.yaml': `version: 1\nduration: 0.1 s\n${body}` }, LOW, 1.2),
  );

  it('gets no verdict in MJCF, as MuJoCo rounds it', async () => {
    const xml = `<mujoco><asset><mesh name="pier" file="pier.obj"/></asset>
      <worldbody><body name="deck"><geom type="mesh" mesh="pier"/></body></worldbody></mujoco>`;
    const { code, stderr } = await run({ 'm.xml': xml }, 'check', 'm.xml');
    expect(stderr).toContain('near its origin');
    expect(code).toBe(2);
  });
});
