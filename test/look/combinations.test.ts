import { describe, expect, it } from 'vitest';
import type { Animation } from '../../src/core/animation.js';
import type { Annotation } from '../../src/core/annotations.js';
import { InputError } from '../../src/core/errors.js';
import { makeKeys } from '../../src/core/keys.js';
import { translation } from '../../src/core/pose.js';
import { seededRandom } from '../../src/core/random.js';
import { pictureAt } from '../../src/look/film.js';
import { animationOf, block, filmOf, frameOf, inkBox, isWithin, poseTrack, slider, textsOf } from './support.js';

const at = { part: 'slider', point: [0, 0, 0] } as const;
const annotations: Annotation[] = [
  { type: 'caption', text: 'Step 1 of 2: slider', note: 'Grease it first.' },
  { type: 'label', text: 'The slider', at },
  { type: 'arrow', at, vector: [0, 0, 0], text: 'F' },
  { type: 'value', signal: 'x' },
  { type: 'trail', at, seconds: 1 },
  { type: 'ground', height: 0 },
];
const { signals } = slider(1);
const like = (parts: Animation['model']['parts'], rest: Partial<Animation> = {}) =>
  animationOf(parts, { end: 4, timeIsReal: true, signals, ...rest });
const blowsUp = poseTrack('slider', 4, (time) => translation([time > 2 ? NaN : time, 0, 0]));

const INPUTS: Animation[] = [
  slider(3, true, { annotations }),
  slider(40, false),
  like([block('slider', [0, 0, 0], [0, 0, 0])]),
  like([block('slider', [1e6, 0, 0], [1e-4, 1e-4, 0])]),
  like([block('slider', [0, 0, 0])], { end: 0 }),
  like([block('slider', [0, 0, 0])], { annotations, tracks: [blowsUp] }),
  slider(1, true, {
    signals: [
      {
        name: 'x',
        keys: makeKeys([
          [0, NaN],
          [1, 1e300],
          [2, Infinity],
          [4, 0],
        ]),
      },
    ],
  }),
];
const CHOICES: Record<string, unknown[]> = {
  size: ['16x16', '200x120', '333x777', '4000x300', '1280x720'],
  view: ['top', 'iso,front,top'],
  perspective: [true],
  title: ['A rather long title for such a small machine'],
  plot: ['x', ['x', 'x']],
  compare: ['side', 'ghost'],
  strobe: [3],
  strip: [4],
  contactSheet: [true],
  crop: [true],
  trail: ['slider'],
  follow: ['slider'],
  section: ['x', 'z=-100'],
  explode: [1],
  zoom: [3],
};

/** The paths to all numbers that are not finite, but for the distance of an orthographic lens. */
function badNumbers(value: unknown, path = ''): string[] {
  if (typeof value === 'number')
    return Number.isFinite(value) || (value > 0 && path.endsWith('distance')) ? [] : [path];
  if (typeof value !== 'object' || value === null || path.endsWith('mesh')) return [];
  return Object.entries(value).flatMap(([name, item]) => badNumbers(item, `${path}.${name}`));
}

describe('any options on awkward inputs', () => {
  it.each(Array.from({ length: 70 }, (_, seed) => seed))('give a sound picture or a reason (seed %i)', (seed) => {
    const random = seededRandom(seed);
    const pick = <T>(choices: T[]): T => choices[Math.floor(random() * choices.length)];
    const options = Object.fromEntries(
      Object.entries(CHOICES).flatMap(([name, choices]) => (random() < 0.3 ? [[name, pick(choices)]] : [])),
    );
    const runs = [INPUTS[seed % INPUTS.length], ...(options.compare ? [pick(INPUTS)] : [])];
    const still = random() < 0.5;
    const what = JSON.stringify({ input: seed % INPUTS.length, still, options });
    let film: ReturnType<typeof filmOf>;
    try {
      film = filmOf(runs, options, { still });
    } catch (error) {
      expect(error, what).toBeInstanceOf(InputError);
      expect(String(error), what).toMatch(/no room|do not fit|single instant/);
      return;
    }
    const picture = pictureAt(film, film.playback.stillTime);
    expect(badNumbers(picture).slice(0, 3), what).toEqual([]);
    for (const { area } of picture.views) {
      expect(isWithin(area, frameOf(picture)) && Object.values(area).every(Number.isInteger), what).toBe(true);
    }
    if (options.size === '16x16') return;
    expect(
      textsOf(picture)
        .filter((text) => !isWithin(inkBox(text), frameOf(picture)))
        .map(({ text }) => text),
      what,
    ).toEqual([]);
  });
});
