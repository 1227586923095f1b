import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, it } from 'vitest';
import { manual } from '../../src/index.js';
import { blocksObj, STACK } from '../support/blocks.js';
import { scratchFolder } from '../support/run.js';

const SECRET = 'taken at 12.34 N 56.78 E';
/** A TIFF directory with one entry, orientation 6: turn a quarter clockwise. Then the private text. */
const EXIF = Buffer.concat([
  Buffer.from('4d4d002a00000008' + '0001' + '011200030000000100060000' + '00000000', 'hex'),
  Buffer.from(SECRET),
]);

const number = (value: number, bytes: number) => Buffer.from(value.toString(16).padStart(2 * bytes, '0'), 'hex');

function pngChunk(name: string, data: Buffer) {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([number(data.length, 4), body, number(crc32(body), 4)]);
}

const jpegSegment = (marker: number, data: Buffer) =>
  Buffer.concat([number(marker, 2), number(data.length + 2, 2), data]);

/** As stored, it is 40 × 20 with a red left half. */
function photo(extension: string) {
  const canvas = createCanvas(40, 20);
  const context = canvas.getContext('2d');
  context.fillRect(0, 0, 40, 20);
  context.fillStyle = 'red';
  context.fillRect(0, 0, 20, 20);
  const secret = Buffer.from(SECRET);
  const [bytes, at, extra] =
    extension === 'png'
      ? [canvas.toBuffer('image/png'), 33, [pngChunk('eXIf', EXIF), pngChunk('tEXt', Buffer.from(`Author\0${SECRET}`))]]
      : [
          canvas.toBuffer('image/jpeg'),
          2,
          [jpegSegment(0xffe1, Buffer.concat([Buffer.from('Exif\0\0'), EXIF])), jpegSegment(0xfffe, secret)],
        ];
  return Buffer.concat([bytes.subarray(0, at), ...extra, bytes.subarray(at), secret]);
}

it.each(['jpg', 'png'])('a %s photo reaches a manual upright, with nothing but its pixels', async (extension) => {
  const folder = scratchFolder({
    'a.obj': blocksObj({ bed: STACK.bed, cap: STACK.cap }),
    'plan.yaml': `steps: [{ parts: [bed], photo: p.${extension} }]`,
    [`p.${extension}`]: photo(extension),
  });
  const outputs = ['m.html', 'm.md', 'm.pdf'].map((name) => join(folder, name));
  await manual(join(folder, 'a.obj'), outputs, { unit: 'mm', plan: join(folder, 'plan.yaml') });

  const name = readdirSync(join(folder, 'm-images')).find((one) => one.startsWith('photo-')) ?? '';
  const copy = readFileSync(join(folder, 'm-images', name));
  expect(copy.includes(SECRET)).toBe(false);
  expect(readFileSync(outputs[0], 'utf8')).toContain(copy.toString('base64'));
  const pdf = readFileSync(outputs[2], 'latin1');
  expect(pdf).not.toContain(SECRET);
  expect(pdf).toMatch(/\/Width 20\s+\/Height 40/);
  for (const output of outputs) expect(readFileSync(output, 'latin1')).not.toContain(folder);

  const context = createCanvas(20, 40).getContext('2d');
  context.drawImage(await loadImage(copy), 0, 0);
  const isRedAt = (y: number) => context.getImageData(10, y, 1, 1).data[0] > 200;
  expect([isRedAt(5), isRedAt(35)]).toEqual([true, false]);
});
