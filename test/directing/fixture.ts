import { translation } from '../../src/core/pose.js';

const box = (id, [x, y, z], size) => ({
  id,
  type: 'template',
  template: 'box',
  size,
  pose: translation([x, y + size[1] / 2, z + size[2] / 2]),
});
const part = (id, name, ...boxes) => ({
  id,
  name,
  pose: translation([0, 0, 0]),
  shapes: boxes.map(([at, size], i) => box(`${i}`, at, size)),
});
const move = (parts, ...legs) => ({ parts, path: legs.map(([direction, distance]) => ({ direction, distance })) });
const step = (title, moves, rest = {}) => ({ title, parts: moves.flatMap(({ parts }) => parts), moves, ...rest });

/** A channel on a base; a two-part slide that goes into it along x; a lid; a tiny pin in front and one behind. */
export const model = {
  name: 'slide_unit',
  up: 'z',
  parts: [
    part(
      'base',
      'Base',
      [
        [0, 0, 0],
        [1, 0.6, 0.1],
      ],
      [
        [0, 0, 0.1],
        [1, 0.1, 0.3],
      ],
      [
        [0, 0.5, 0.1],
        [1, 0.1, 0.3],
      ],
    ),
    part('slide', 'Slide', [
      [0.1, 0.1, 0.1],
      [0.7, 0.4, 0.1],
    ]),
    part('rider', 'Rider', [
      [0.2, 0.2, 0.2],
      [0.2, 0.2, 0.1],
    ]),
    part('lid', 'Lid', [
      [0, 0, 0.4],
      [1, 0.6, 0.05],
    ]),
    part('front-pin', 'Pin', [
      [0.5, -0.02, 0.2],
      [0.01, 0.02, 0.01],
    ]),
    part('rear-pin', 'Pin', [
      [0.5, 0.6, 0.2],
      [0.01, 0.02, 0.01],
    ]),
  ],
};

export const plan = {
  version: 1,
  steps: [
    step('Base', [move(['base'])]),
    step('Lid', [move(['lid'], [[0, 0, 1], 0.1])]),
    step('Slide', [move(['slide'])], { within: 'Carriage' }),
    step('Rider', [move(['rider'], [[0, 0, 1], 0.2])], { within: 'Carriage' }),
    step('Carriage', [{ ...move(['slide', 'rider'], [[1, 0, 0], 0.95]), subassembly: 'Carriage' }]),
    step('Front pin', [move(['front-pin'], [[0, -1, 0], 0.02])]),
    step('Rear pin', [move(['rear-pin'], [[0, 1, 0], 0.02])]),
  ],
  items: ['Base', 'Lid', 'Slide', 'Rider', 'Pin'].map((name) => {
    const parts = model.parts.flatMap((one) => (one.name === name ? one.id : []));
    return { name, shortName: name, quantity: parts.length, parts };
  }),
  kept: [],
  forced: [],
  unresolved: [],
  flexible: [],
  allowances: [],
};
