import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { castOf } from '../../src/directing/actors.js';
import { findExplosion } from '../../src/directing/explode/explosion.js';
import { directManual } from '../../src/directing/manual/manual.js';
import { Wording } from '../../src/directing/manual/wording.js';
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
  items: plain.items.map((item) => (item.name === 'Lid' ? { ...item, name: HOSTILE, shortName: HOSTILE } : item)),
  flexible: ['rider'],
  steps: [...plain.steps, glue],
};

const session = startSession({ cache: false });
const cast = castOf(model);
const explosion = await findExplosion(model, plan, cast, session.host);
const manual = directManual(await makeStoryboard(model, plan, cast, session.host), explosion, {
  wording: new Wording(),
});
const listed = manual.groups.flatMap(({ items }) => items);
const stepAt = (number) => manual.steps.find((step) => step.number === number);

async function written(name, content = manual, target = {}) {
  const path = join(scratchFolder(), name);
  await manualWriterFor(path)(content, illustrate(content, {}), { path, ...target }, session);
  return { text: readFileSync(path, 'utf8'), folder: join(path, '..') };
}

describe('a manual', () => {
  it('uses up its parts list exactly', () => {
    const items = manual.steps.flatMap((step) => step.items);
    const used = listed.map(({ part }) =>
      items.reduce((sum, item) => sum + (item.part === part ? item.quantity : 0), 0),
    );
    expect(used).toEqual([1, 1, 1, 1, 2, 2]);
    expect(listed.map(({ quantity }) => quantity)).toEqual(used);
  });

  it('shows a subassembly whole before its first step, and alone while it is built', () => {
    const shown = ({ slide }) => slide.shown.map(({ id }) => id).sort();
    expect(manual.steps[2]).toMatchObject({ title: 'Subassembly A: Carriage', items: [] });
    expect(shown(manual.steps[2])).toEqual(['rider', 'slide']);
    expect(shown(stepAt(4))).toEqual(['rider', 'slide']);
    expect(shown(stepAt(5))).toEqual(['base', 'lid', 'rider', 'slide']);
  });

  it('gives a tiny part a close-up, and an overview that rings its place', () => {
    const { slide, overview } = stepAt(6);
    expect(Math.max(...slide.extent)).toBeLessThan(0.2);
    expect(Math.max(...overview.extent)).toBeGreaterThan(1);
    expect(overview.rings[0].point.map((x) => Number(x.toFixed(3)))).toEqual([0.505, -0.01, 0.205]);
    expect(stepAt(2).overview).toBeUndefined();
  });

  it("is one HTML file in which users' words stay text", async () => {
    const { text } = await written('m.html');
    expect(text).not.toContain('<script');
    expect(text.match(/<section/g)).toHaveLength(8);
    for (const words of ['revision B', 'Wait an hour.', '2 ml', 'Brush', 'must bend to go in: the rider (4)'])
      expect(text).toContain(words);
  });

  it('is Markdown whose pictures are named after what they show', async () => {
    const { text, folder } = await written('my manual.md');
    const linked = [...text.matchAll(/\]\(my%20manual-images\/(.*?)\)/g)].map((match) => match[1]);
    expect([...new Set(linked)].sort()).toEqual(readdirSync(join(folder, 'my manual-images')).sort());
    expect(linked).toContain('step-rear-pin.png');
    expect(text).toContain('&lt;/script&gt; \\| \\*x\\*');
  });

  it.each([
    ['a4', /MediaBox \[0 0 595(\.\d+)? 84[12](\.\d+)?\]/],
    ['letter', /MediaBox \[0 0 612 792\]/],
  ])('is a PDF on %s paper', async (paper, size) => {
    expect((await written('m.pdf', { ...manual, steps: [] }, { paper })).text).toMatch(size);
  });

  it.skipIf(spawnSync('pdftotext', ['-v']).error)('is a PDF whose parts list has long names in full', async () => {
    const name = 'Deep groove ball bearing with two shields FAG6005 DIN625';
    const long = {
      ...manual,
      groups: [{ heading: 'Parts', items: [{ ...listed[0], part: { ...listed[0].part, name } }] }],
      steps: [],
    };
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
    await expect(written('m.html', { ...manual, groups: [], steps: [{ ...stepAt(8), photo }] })).rejects.toThrow(
      'neither a PNG nor a JPEG',
    );
  });
});
