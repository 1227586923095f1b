import { easeInOut } from '../../core/numbers.js';
import { FROM, makeLaw } from '../law.js';
import { blend } from '../value.js';

export const EASINGS = {
  both: easeInOut,
  in: (share: number): number => 1 - Math.cos((Math.PI * share) / 2),
  out: (share: number): number => Math.sin((Math.PI * share) / 2),
};

export const ease = makeLaw({
  name: 'ease',
  help: 'Goes to a value along a cosine, gathering speed and losing it again.',
  parameters: {
    from: FROM,
    to: { type: 'value', help: 'the value at the end' },
    side: { type: 'choice', choices: ['both', 'in', 'out'], default: 'both', help: '`in` only gathers speed' },
  },
  create: ({ from, to, side }, { previous, duration }) => ({
    duration,
    at: (time) => blend(from ?? previous, to, time < duration ? EASINGS[side](time / duration) : 1),
  }),
});
