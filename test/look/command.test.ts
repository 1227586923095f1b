import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { describe, expect, it } from 'vitest';
import { animengine, scratchFolder } from '../support/run.js';
import { noSharedData, projectFile, sharedFile } from '../support/shared.js';

/** The size of a still, and the box round what is drawn on its transparent ground. */
async function renderStill(...args: string[]) {
  const path = join(scratchFolder(), 'still.png');
  const { code, stderr } = await animengine(['render', ...args, '--transparent', '-o', path]);
  expect(code, stderr).toBe(0);
  const image = await loadImage(readFileSync(path));
  const { width, height } = image;
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (data[4 * i + 3] === 0) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
  }
  return { width, height, margins: [left, top, width - right, height - bottom] };
}

describe('figures from the command line', () => {
  it('crops a strobe to a thin, even margin', async () => {
    const arm = [projectFile('examples/robots/arm.urdf'), '--data', projectFile('examples/robots/pick.csv')];
    const { width, margins } = await renderStill(...arm, '--strobe', '4', '--crop', '--size', '900x360', '--no-text');
    expect(width).toBeLessThan(600);
    expect(Math.min(...margins)).toBeGreaterThan(5);
    expect(Math.max(...margins)).toBeLessThan(25);
  });

  it.skipIf(noSharedData)('fits two results and their curves into the picture', async () => {
    const results = ['openmodelica/DoublePendulum_res.mat', 'dymola/DoublePendulum_Dymola-2012.mat'];
    const inputs = results.map((name) => sharedFile(`modelica/${name}`));
    const { margins } = await renderStill(
      ...inputs,
      '--compare',
      'side',
      '--plot',
      'revolute1.w:rpm',
      '--size',
      '640x360',
    );
    expect(Math.min(...margins)).toBeGreaterThan(0);
  });
});
