import { InputError } from '../../core/errors.js';
import { clock, product, scaled } from '../bounds/bound.js';
import { exp, sin } from '../bounds/functions.js';
import { CENTRE, makeLaw } from '../law.js';
import { addScaled } from '../value.js';

export const oscillation = makeLaw({
  name: 'oscillation',
  help: 'A sine wave: centre + amplitude · exp(−decay · t) · sin(2π · frequency · t + phase). Give `frequency` or `period`.',
  parameters: {
    amplitude: { type: 'value' },
    centre: CENTRE,
    frequency: { type: 'number', unit: 'Hz', optional: true, positive: true },
    period: { type: 'number', unit: 's', optional: true, positive: true },
    phase: { type: 'number', unit: 'rad', default: 0 },
    decay: { type: 'number', unit: '1/s', default: 0 },
  },
  create({ amplitude, centre, frequency, period, phase, decay }, { previous }) {
    if ((frequency === undefined) === (period === undefined)) {
      throw new InputError('an oscillation needs either "frequency" or "period"');
    }
    const rate = 2 * Math.PI * (frequency ?? 1 / (period ?? 1));
    const wave = (time: number): number => Math.exp(-decay * time) * Math.sin(rate * time + phase);
    return {
      at: (time) => addScaled(centre ?? previous, amplitude, wave(time)),
      bounds(from, to) {
        const time = clock(from, to);
        const swing = product(exp(scaled(time, -decay)), sin(scaled(time, rate, phase)));
        return (centre ?? previous).map((middle, i) => scaled(swing, amplitude[i], middle));
      },
    };
  },
});
