import { join } from 'node:path';
import { expect, it } from 'vitest';
import { render } from '../../src/index.js';
import { scratchFolder } from '../support/run.js';

/** A Nushu letter, which none of the fonts that we draw with has on any system. */
const RARE = '\u{1b170}';

async function warningsFor(title: string, output: string) {
  const folder = scratchFolder({ 'a.yaml': 'version: 1\nparts: { p: { shape: { type: box, size: [1, 1, 1] } } }' });
  const warnings: string[] = [];
  const onWarning = (message: string) => warnings.push(message);
  await render(join(folder, 'a.yaml'), join(folder, output), { size: [160, 120], at: 0, title, onWarning });
  return warnings;
}

it.each(['a.png', 'a.pdf'])('names the letters that no font has in %s, and only those', async (output) => {
  expect(await warningsFor(`Вал ترس ${RARE}`, output)).toEqual([expect.stringContaining(`the letters ${RARE}, so`)]);
});

it('leaves the letters of an SVG to the program that opens it', async () => {
  expect(await warningsFor(RARE, 'a.svg')).toEqual([]);
});
