import { InputError } from '../../core/errors.js';
import { applyPose, turnAbout } from '../../core/pose.js';
import { pointAt } from '../../core/vectors.js';
import { FROM, makeLaw } from '../law.js';

export const circular = makeLaw({
  name: 'circular',
  help: 'Carries a point round an axis, by the right-hand rule. Give `rate` or `angle`.',
  parameters: {
    from: FROM,
    centre: { type: 'value', default: [0, 0, 0], help: 'a point of the axis' },
    axis: { type: 'direction', optional: true, help: 'by default up' },
    rate: { type: 'number', unit: 'rad/s', optional: true },
    angle: { type: 'number', unit: 'rad', optional: true, help: 'the whole turn, from start to end' },
  },
  create({ from, centre, axis, rate, angle }, { previous, duration, up }) {
    if (centre.length !== 3) throw new InputError('a circular law drives a vector of 3 numbers');
    if ((rate === undefined) === (angle === undefined)) {
      throw new InputError('a circular law needs either "rate" or "angle"');
    }
    const turn = (time: number): number =>
      angle === undefined ? (rate ?? 0) * time : angle * (time < duration ? time / duration : 1);
    return {
      duration: angle === undefined ? undefined : duration,
      at: (time) => applyPose(turnAbout(pointAt(centre, 0), axis ?? up, turn(time)), pointAt(from ?? previous, 0)),
    };
  },
});
