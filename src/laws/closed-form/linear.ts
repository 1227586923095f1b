import { InputError } from '../../core/errors.js';
import { FROM, makeLaw } from '../law.js';
import { addScaled, blend } from '../value.js';

export const linear = makeLaw({
  name: 'linear',
  help: 'Changes at a steady rate. Give `to` or `rate`.',
  parameters: {
    from: FROM,
    to: { type: 'value', optional: true, help: 'the value at the end' },
    rate: { type: 'value', perSecond: 1, optional: true, help: 'the change per second' },
  },
  create({ from, to, rate }, { previous, duration }) {
    if (rate && !to) return { at: (time) => addScaled(from ?? previous, rate, time) };
    if (to && !rate)
      return { duration, at: (time) => blend(from ?? previous, to, time < duration ? time / duration : 1) };
    throw new InputError('a linear law needs either "to" or "rate"');
  },
});
