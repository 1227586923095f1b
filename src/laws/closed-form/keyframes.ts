import { makeLaw } from '../law.js';
import { INTERPOLATION, interpolate } from './interpolation.js';

export const keyframes = makeLaw({
  name: 'keyframes',
  help: 'Passes through given values. A repeated time is a jump.',
  parameters: {
    keys: { type: 'keys', help: "pairs of [time, value], with times from the law's start" },
    ...INTERPOLATION,
  },
  create: ({ keys, ...options }, { start }) => interpolate(keys, options, start),
});
