import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { type RenderOptions, render } from '../../src/index.js';
import { agreement, decodePixels } from '../support/agreement.js';
import { scratchFolder } from '../support/run.js';

const noPoppler = spawnSync('pdftoppm', ['-v']).error !== undefined;
const WIDTH = 600;
const ARM = `version: 1
duration: 2
parts:
  base: { shape: { type: box, size: [0.5, 0.4, 0.2] } }
  arm: { axis: y, angle: -70 deg/s * t, shape: { type: box, size: [1.2, 0.2, 0.2], position: [0.6, -0.3, 0] } }`;

describe.each<RenderOptions>([{ strobe: 4 }, { strip: 3 }])('the figure %j', (options) => {
  async function agreementWithPng(extension: string, pictureOf: (path: string) => Uint8Array) {
    const scene = join(scratchFolder({ 'arm.yaml': ARM }), 'arm.yaml');
    const [png, vector] = [`${scene}.png`, scene + extension];
    await render(scene, [png, vector], { ...options, size: [WIDTH, 400], text: false });
    return agreement(await decodePixels(readFileSync(png)), await decodePixels(pictureOf(vector)), WIDTH).covered;
  }

  it('is the same in SVG as in PNG', async () => {
    expect(await agreementWithPng('.svg', (path) => readFileSync(path))).toBeGreaterThan(0.98);
  });

  it.skipIf(noPoppler)('is the same in PDF as in PNG', async () => {
    const pictureOf = (path: string) => execFileSync('pdftoppm', ['-png', '-r', '96', path]);
    expect(await agreementWithPng('.pdf', pictureOf)).toBeGreaterThan(0.98);
  });
});
