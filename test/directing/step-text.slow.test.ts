import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { makeAnimation } from '../../src/core/animation.js';
import type { Model } from '../../src/core/model.js';
import { ENGLISH } from '../../src/directing/manual/english.js';
import { readWording } from '../../src/directing/manual/read-wording.js';
import { Wording } from '../../src/directing/manual/wording.js';
import { check, plan } from '../../src/index.js';
import { startSession } from '../../src/node/session.js';
import { makeManual } from '../../src/scene/motion/generate-motion.js';
import { boltedPlates, box, modelOf, part, rod, snapRing, tube } from '../planning/fixtures.js';
import { bayonet, capScrew, twoSidedDeck } from '../planning/known-answers.js';
import { scratchFolder } from '../support/run.js';

const EXAMPLES = join(import.meta.dirname, '../../examples/wording');
const sessionWith = (options = {}) => startSession({ cache: false, onWarning() {}, ...options });
const manualOf = (model: Model, options = {}, wording = new Wording()) =>
  makeManual(model, sessionWith(options), { wording });
const textsOf = ({ steps }) => steps.map(({ text }) => text.join(' '));
const inMillimetres = (point) => point.map((x) => Math.round(1000 * x) + 0);

const PLACES = [-20, 20];
const holes = (shape, radius) =>
  PLACES.reduce((left, x) => left.subtract(rod(radius, -8, 20).translate([x, 0, 0])), shape);
/** A cover that two M6 screws hold over a gem in a pocket, and a peg beside it. */
const casket = () =>
  modelOf(
    part(
      'base',
      holes(box([-60, -30, -15], [60, 30, 0]), 2.5)
        .subtract(box([-5, -5, -6], [5, 5, 1]))
        .subtract(rod(3, -10, 1).translate([50, 0, 0])),
    ),
    part('gem', box([-5, -5, -6], [5, 5, -1])),
    part('cover', holes(box([-30, -15, 0], [30, 15, 4]), 3.3)),
    part('peg', rod(3, -10, 15), [50, 0, 0]),
    ...PLACES.map((x, i) => part(`screw ${i + 1}`, capScrew(10), [x, 0, 4])),
  );

describe('a step', () => {
  it('says what goes where, from which side and with what', async () => {
    const texts = textsOf(await manualOf(casket())).map((text) => text.replace(/ \(\d\)/g, ''));
    expect(texts[0]).toBe('Start with the base.');
    expect(texts).toContain('Slide the peg into the base, from above.');
    expect(texts).toContain('Place the cover on the base, from above. Line up the holes.');
    expect(texts).toContain('Fix the cover to the base with both screws, from above. Use the 5 mm hex key.');
  });

  it('puts a nut on its bolt, and a ring on its shaft', async () => {
    expect(textsOf(await manualOf(boltedPlates())).join('\n')).toMatch(
      /Slide both screws \(\d\) through .*\n(.*\n)*.*Screw both nuts \(\d\) on to both screws/,
    );
    expect(textsOf(await manualOf(snapRing())).at(-1)).toMatch(/^Clip the .*ring \(3\) on to the shaft \(1\)/);
  });

  it('says how far a bayonet turns', async () => {
    expect(textsOf(await manualOf(bayonet())).at(-1)).toMatch(/from above\. Then turn by \d+°\./);
  });

  it('names the tight fit, and not a loose one on the same axis', async () => {
    const model = modelOf(
      part('post', box([-30, -30, -5], [30, 30, 0]).add(rod(4, 0, 40))),
      part('sleeve', tube(4, 8, 0, 20)),
      part('cap', tube(8, 11, 14, 20).add(tube(4.3, 11, 20, 38))),
    );
    expect(textsOf(await manualOf(model)).at(-1)).toBe('Slide the cap (3) on to the sleeve (2), from above.');
  });

  it('has an arrow from each screw to its hole, and from each hole to its partner', async () => {
    const { steps } = await manualOf(casket());
    const tipsOf = (title) =>
      steps
        .find((step) => title.test(step.title))
        .slide.arrows.map((arrow) => inMillimetres(arrow.at(-1)))
        .sort(([a], [b]) => a - b);
    expect(tipsOf(/screw/i)).toEqual(PLACES.map((x) => [x, 0, 4]));
    expect(tipsOf(/Cover/)).toEqual(PLACES.map((x) => [x, 0, 0]));
    expect(tipsOf(/Peg/)).toEqual([[50, 0, 0]]);
  });

  it('keeps its view, unless the plan file gives it another', async () => {
    const backsOf = ({ steps }) => steps.map(({ slide }) => slide.axes.back.map((x) => Math.round(x * 100) / 100 + 0));
    expect(new Set(backsOf(await manualOf(casket())).map(String)).size).toBe(1);
    const folder = scratchFolder({ 'plan.yaml': 'steps: [{ parts: [base] }, { parts: [peg], view: Front }]' });
    const made = await manualOf(casket(), { plan: join(folder, 'plan.yaml') });
    expect(backsOf(made)[made.steps.findIndex(({ title }) => title === 'Peg')]).toEqual([0, -1, 0]);
  });

  it('follows a picture of the work before and after it is turned over', async () => {
    const turns = (await manualOf(twoSidedDeck())).steps.filter(({ title }) => title === 'Turn over');
    expect(turns).toHaveLength(1);
    const [{ slide }] = turns;
    expect(slide.axes.up[2] * slide.before.axes.up[2]).toBeLessThan(0);
  });
});

describe('service instructions', () => {
  it('take off only what is in the way, and put it back', async () => {
    const made = await manualOf(casket(), { replace: ['gem'] });
    expect(made.steps.map(({ title }) => title.replace(/Socket.*/, 'screws'))).toEqual([
      'Take off: screws',
      'Take off: Cover',
      'Take off: Gem',
      'Gem',
      'Cover',
      'screws',
    ]);
    expect(textsOf(made)[0]).toMatch(/^Unscrew both screws \(\d\)\. Use the 5 mm hex key\.$/);
    expect(textsOf(made)[3]).toContain('Use a new part.');
    expect(made.groups.flatMap(({ items }) => items.map(({ part }) => part.parts)).flat()).not.toContain('peg');
  });

  it('take two steps for a part that is free', async () => {
    expect((await manualOf(casket(), { replace: ['peg'] })).steps).toHaveLength(2);
  });

  it('take a wheel off a shaft before the shaft comes out, though it touches another part', async () => {
    const model = modelOf(
      part('wall', box([-40, -40, 0], [40, 40, 5]).subtract(rod(4, -1, 6))),
      part('motor', rod(15, -30, 0).add(rod(4, 0, 30))),
      part('collar', tube(4.5, 7, 5, 10)),
      part('wheel', tube(4, 12, 10, 16)),
    );
    const { steps } = await manualOf(model, { replace: ['motor'] });
    const titles = steps.map(({ title }) => title);
    expect(titles.indexOf('Take off: Wheel')).toBeGreaterThanOrEqual(0);
    expect(titles.indexOf('Take off: Wheel')).toBeLessThan(titles.indexOf('Take off: Motor'));
  });

  it('move nothing through anything else', async () => {
    expect(await check(makeAnimation(casket()), { replace: ['gem'] })).toMatchObject({ ok: true, collisions: [] });
  });

  it('refuse a name that no part has, and are no plan file', async () => {
    await expect(manualOf(casket(), { replace: ['covr'] })).rejects.toThrow(/covr.*cover/s);
    await expect(plan(makeAnimation(casket()), { replace: ['gem'] })).rejects.toThrow('replace');
  });
});

describe('a table of words', () => {
  const read = (text: string) => readWording(join(scratchFolder({ 'w.yaml': text }), 'w.yaml'), sessionWith());

  it('is given whole in English, for a translator to start from', async () => {
    const head = '# The words of a manual. Translate the values, keep the words in braces, and use --wording FILE.\n';
    const terms =
      '# Your words for tools and for kinds of part, such as "hex key: Innensechskantschlüssel".\nterms: {}\n';
    await expect(head + stringify(ENGLISH, { lineWidth: 0 }) + terms).toMatchFileSnapshot(
      join(EXAMPLES, 'english.yaml'),
    );
  });

  it('replaces every English word, in the German example', async () => {
    const file = join(EXAMPLES, 'german.yaml');
    for (const key of Object.keys(ENGLISH)) expect(readFileSync(file, 'utf8')).toMatch(new RegExp(`^${key}:`, 'm'));
    const made = await manualOf(casket(), {}, await readWording(file, sessionWith()));
    expect(made.tools).toEqual(['5 mm Innensechskantschlüssel']);
    expect(made.steps.map(({ title }) => title)).toContain('Zylinderschraube M6 × 10 (2 Stück)');
    expect(textsOf(made).join(' ')).not.toMatch(/\b(the|from|with|to)\b/);
  });

  it.each([
    ['strat: Los', /w\.yaml, line 1.*there is no key "strat".*"start"/s],
    ['tools: x\nstart: Nimm {teile}.', /w\.yaml, line 2.*"start" has no \{teile\}/s],
    ['start: Los.', /"start" lacks \{parts\}/],
    ['- start', /not a table of words/],
  ])('refuses %j', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});
