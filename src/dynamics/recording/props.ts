import { Quaternion, Vector3 } from 'three';
import type { Track } from '../../core/animation.js';
import type { Keys } from '../../core/keys.js';
import type { Part } from '../../core/model.js';
import { IDENTITY_POSE } from '../../core/pose.js';
import { type Color, length, pointAt, scale, subtract, type Vec3 } from '../../core/vectors.js';
import type { ScheduledEvent } from '../schedule.js';
import { LOAD } from './load-recorder.js';

/** What shows an event in the picture: a template laid along a line that follows from the event's load. */
export interface Prop {
  readonly part: Part;
  readonly key: string;
  line(load: Float64Array | Float32Array): { readonly from: Vec3; readonly along: Vec3 };
  size(length: number): Vec3;
}

export interface PropStyle {
  /** The size of the mechanism. */
  readonly size: number;
  /** Metres of arrow for each newton; without it, no arrows are drawn. */
  readonly arrowScale?: number;
}

const ARROW_COLOR: Color = [0.84, 0.2, 0.16];
const SPRING_COLOR: Color = [0.45, 0.49, 0.55];
/** As shares of the mechanism's size. */
const [ARROW_HEAD, LONGEST_ARROW, COIL, WIRE] = [0.05, 1, 0.07, 0.009];
const SHAPE = 'shape';

const vectorIn = (load: Float64Array | Float32Array, column: number): Vec3 => pointAt(load.subarray(column), 0);

export function propsFor(events: readonly ScheduledEvent[], { size, arrowScale }: PropStyle): Prop[] {
  return events.flatMap(({ key, name, kind }): Prop[] => {
    const part = (template: string, color: Color, parameters = {}): Part => ({
      id: `${name}.${template}`,
      name,
      pose: IDENTITY_POSE,
      hidden: true,
      color,
      shapes: [{ id: SHAPE, type: 'template', template, size: [size, size, size], parameters }],
    });
    if (kind.drawn === 'spring') {
      const line: Prop['line'] = (load) => ({
        from: vectorIn(load, LOAD.point),
        along: subtract(vectorIn(load, LOAD.far), vectorIn(load, LOAD.point)),
      });
      return [
        {
          key,
          part: part('spring', SPRING_COLOR, { turns: 12 }),
          line,
          size: (long) => [long, COIL * size, WIRE * size],
        },
      ];
    }
    if (arrowScale === undefined || !(kind.reports ?? ['force']).includes('force')) return [];
    const line: Prop['line'] = (load) => {
      const force = vectorIn(load, LOAD.force);
      return {
        from: vectorIn(load, LOAD.point),
        along: scale(force, Math.min(arrowScale, (LONGEST_ARROW * size) / length(force))),
      };
    };
    const head = (long: number): number => Math.min(ARROW_HEAD * size, long / 3);
    return [{ key, part: part('arrow', ARROW_COLOR), line, size: (long) => [long, head(long), head(long)] }];
  });
}

/** `loads` are whole rows of the prop's event. */
export function propTracks({ part: { id }, line, size }: Prop, { times, values }: Keys): Track[] {
  const [poses, sizes] = [new Float64Array(7 * times.length), new Float64Array(3 * times.length)];
  const visible = new Float64Array(times.length);
  // Turning on from the last direction, not from a fixed one, keeps a coil from twirling.
  const [rotation, pointing] = [new Quaternion(), new Vector3(1, 0, 0)];
  for (let row = 0; row < times.length; row++) {
    const load = values.subarray(row * LOAD.width);
    const { from, along } = line(load);
    if (length(along) > 0) {
      const next = new Vector3(...along).normalize();
      rotation.premultiply(new Quaternion().setFromUnitVectors(pointing, next)).normalize();
      pointing.copy(next);
    }
    poses.set([...from, ...rotation.toArray()], 7 * row);
    sizes.set(size(length(along)), 3 * row);
    visible[row] = length(along) > 0 ? load[LOAD.active] : 0;
  }
  return [
    { part: id, channel: 'pose', keys: { times, values: poses } },
    { part: id, channel: 'visible', keys: { times, values: visible } },
    { part: id, shape: SHAPE, channel: 'size', keys: { times, values: sizes } },
  ];
}
