import { InputError } from '../../core/errors.js';
import { applyPose, turnAbout } from '../../core/pose.js';
import { lerp, pointAt, subtract, type Vec3 } from '../../core/vectors.js';
import { scaled, sum } from '../bounds/bound.js';
import { cos, sin } from '../bounds/functions.js';
import { sampledBounds } from '../bounds/sampled.js';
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
    const turnedBy = (turned: number): Vec3 =>
      applyPose(turnAbout(pointAt(centre, 0), axis ?? up, turned), pointAt(from ?? previous, 0));
    const [first, middle] = [turnedBy(0), lerp(turnedBy(0), turnedBy(Math.PI), 0.5)];
    const [along, across] = [subtract(first, middle), subtract(turnedBy(Math.PI / 2), middle)];
    return {
      duration: angle === undefined ? undefined : duration,
      at: (time) => turnedBy(turn(time)),
      bounds(start, end) {
        const [turned] = sampledBounds((time) => [turn(time)], start, end);
        return middle.map((one, i) => sum(scaled(cos(turned), along[i], one), scaled(sin(turned), across[i])));
      },
    };
  },
});
