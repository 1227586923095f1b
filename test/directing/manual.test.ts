import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sample } from '../../src/core/sample.js';
import { castOf } from '../../src/directing/actors.js';
import { directExplosion } from '../../src/directing/explode/explode.js';
import { findExplosion } from '../../src/directing/explode/explosion.js';
import { directManual } from '../../src/directing/manual/manual.js';
import { listParts } from '../../src/directing/manual/parts-list.js';
import { makeStoryboard } from '../../src/directing/storyboard.js';
import { manualWriterFor } from '../../src/export/manual/formats.js';
import { illustrate } from '../../src/export/manual/illustrations.js';
import { startSession } from '../../src/node/session.js';
import { scratchFolder } from '../support/run.js';
import { model, plan as plain } from './fixture.js';

const HOSTILE = '=1+1 <script>alert(1)</script> | *x*';
const glue = {
  title: 'Glue',
  parts: [],
  moves: [],
  note: 'Wait an hour.',
  tools: ['Brush'],
  extras: [{ name: 'Glue', quantity: 2, unit: 'ml' }],
};
const plan = {
  ...plain,
  title: HOSTILE,
  revision: 'B',
  names: { lid: HOSTILE },
  flexible: ['rider'],
  steps: [...plain.steps, glue],
};

const session = startSession({ cache: false });
const cast = castOf(model);
const list = listParts(model, plan);
const exploded = directExplosion(model, plan, cast, await findExplosion(model, plan, cast, session.host), list);
const manual = directManual(await makeStoryboard(model, plan, cast, session.host), list, exploded);

async function written(name, content = manual) {
  const path = join(scratchFolder(), name);
  await manualWriterFor(path)(content, illustrate(content, {}, session), path, session);
  return { text: readFileSync(path, 'utf8'), folder: join(path, '..') };
}

describe('a manual', () => {
  it('uses up its parts list exactly', () => {
    const items = manual.steps.flatMap((step) => step.items);
    const used = manual.parts.map((part) =>
      items.reduce((sum, item) => sum + (item.part === part ? item.quantity : 0), 0),
    );
    expect(used).toEqual([1, 1, 1, 1, 2, 2]);
    expect(manual.parts.map(({ quantity }) => quantity)).toEqual(used);
  });

  it('lists what is kept whole as one item', async () => {
    const parts = ['slide', 'rider'];
    const steps = plain.steps
      .filter(({ within }) => !within)
      .map((step) => ({ ...step, moves: step.moves.map(({ parts, path }) => ({ parts, path })) }));
    const whole = { ...plain, steps, kept: [{ name: 'Carriage', parts, reason: 'asked for' }] };
    const made = directManual(
      await makeStoryboard(model, whole, cast, session.host),
      listParts(model, whole),
      exploded,
    );
    expect(made.steps[2].items).toMatchObject([
      { quantity: 1, part: { name: 'Carriage', parts, size: '700 × 400 × 200 mm' } },
    ]);
  });

  it('shows a subassembly alone while it is built', () => {
    const shown = (step) =>
      sample(manual.slides, manual.steps[step].slide).parts.flatMap(({ part, visible }) => (visible ? part.id : []));
    expect(shown(3)).toEqual(['slide', 'rider']);
    expect(shown(4)).toEqual(['base', 'slide', 'rider', 'lid']);
  });

  it("is one HTML file in which users' words stay text", async () => {
    const { text } = await written('m.html');
    expect(text).not.toContain('<script');
    expect(text.match(/<section/g)).toHaveLength(8);
    for (const words of ['revision B', 'Wait an hour.', '2 ml', 'Brush', 'must bend to go in: Rider (4)', 'from above'])
      expect(text).toContain(words);
  });

  it('is Markdown whose pictures are named after what they show', async () => {
    const { text, folder } = await written('my manual.md');
    const linked = [...text.matchAll(/\]\(my%20manual-images\/(.*?)\)/g)].map((match) => match[1]);
    expect([...new Set(linked)].sort()).toEqual(readdirSync(join(folder, 'my manual-images')).sort());
    expect(linked).toContain('step-rear-pin.png');
    expect(text).toContain('&lt;/script&gt; \\| \\*x\\*');
  });

  it('draws the exploded view in the shape that shows it largest', () => {
    const pictures = illustrate(manual, {}, session);
    const [strip, sheet] = [
      [1600, 200],
      [700, 600],
    ];
    for (const sizes of [
      [strip, sheet],
      [sheet, strip],
    ])
      expect(pictures.exploded(sizes).width).toBe(700);
  });

  it.skipIf(spawnSync('pdftotext', ['-v']).error)('is a PDF whose parts list has long names in full', async () => {
    const name = 'Deep groove ball bearing with two shields FAG6005 DIN625';
    const long = { ...manual, parts: [{ ...manual.parts[0], name }], steps: [] };
    const { folder } = await written('m.pdf', long);
    const text = spawnSync('pdftotext', [join(folder, 'm.pdf'), '-'], { encoding: 'utf8' }).stdout;
    expect(text.replace(/\s+/g, ' ')).toContain(name);
  });

  it('is a parts list that a spreadsheet does not run', async () => {
    const { text } = await written('parts.csv');
    expect(text).toMatch(/^5,Pin,2,,"?front-pin; rear-pin/m);
    expect(text).toMatch(/^2,"?'=1\+1/m);
  });

  it('takes only pictures as photos', async () => {
    const photo = join(scratchFolder({ 'secret.png': 'password' }), 'secret.png');
    await expect(written('m.html', { ...manual, parts: [], steps: [{ ...manual.steps[7], photo }] })).rejects.toThrow(
      'neither a PNG nor a JPEG',
    );
  });
});
