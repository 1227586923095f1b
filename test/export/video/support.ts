import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { makeAnimation } from '../../../src/core/animation.js';
import { makeKeys, poseValues } from '../../../src/core/keys.js';
import type { Part } from '../../../src/core/model.js';
import { translation } from '../../../src/core/pose.js';
import type { Color } from '../../../src/core/vectors.js';
import { type RenderOptions, render } from '../../../src/index.js';

export const isMissing = (program: string, flag: string) => spawnSync(program, [flag]).status !== 0;
/** ffmpeg is the outside judge of the videos. */
export const noFfmpeg = isMissing('ffmpeg', '-version');

const block = (id: string, y: number, color: Color): Part => ({
  id,
  name: id,
  color,
  pose: translation([0, y, 0]),
  shapes: [{ id: 'box', type: 'template', template: 'box', size: [1, 1, 1] }],
});

/** For a second a red block slides over a green one; then both rest for half a second. */
export const BLOCKS = makeAnimation(
  { name: 'blocks', up: 'y', parts: [block('red', 1, [0.9, 0.1, 0.1]), block('green', 0, [0.1, 0.7, 0.2])] },
  {
    end: 1.5,
    tracks: [
      {
        part: 'red',
        channel: 'pose',
        keys: makeKeys([
          [0, poseValues(translation([-1, 1, 0]))],
          [1, poseValues(translation([1, 1, 0]))],
        ]),
      },
    ],
  },
);

/** Writes 16 frames of the blocks, and gives the warnings. */
export async function renderBlocks(path: string, options: RenderOptions = {}) {
  const warnings: string[] = [];
  await render(BLOCKS, path, {
    size: [192, 108],
    fps: 10,
    text: false,
    ...options,
    onWarning: (text) => warnings.push(text),
  });
  return warnings;
}

export function probe(path: string) {
  const printed = execFileSync('ffprobe', [
    '-v',
    'error',
    '-count_frames',
    '-show_streams',
    '-show_format',
    '-of',
    'json',
    path,
  ]);
  const { streams, format } = JSON.parse(printed.toString());
  return { ...streams[0], frames: Number(streams[0].nb_read_frames), seconds: Number(format.duration) };
}

/** The RGBA of every frame, one after another. */
export function decode(path: string, before: string[] = []): Uint8Array {
  const after = [
    '-sws_flags',
    'accurate_rnd+full_chroma_int',
    '-fps_mode',
    'passthrough',
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgba',
    '-',
  ];
  return execFileSync('ffmpeg', ['-v', 'error', ...before, '-i', path, ...after], { maxBuffer: 1 << 28 });
}

export async function readPng(path: string) {
  const image = await loadImage(readFileSync(path));
  const context = createCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

export function meanGap(a: ArrayLike<number>, b: ArrayLike<number>, counts = (_: number) => true) {
  let [sum, count] = [a.length === b.length ? 0 : Infinity, 0];
  for (let i = 0; i < a.length; i++) {
    if (!counts(i)) continue;
    sum += Math.abs(a[i] - b[i]);
    count++;
  }
  return sum / count;
}
