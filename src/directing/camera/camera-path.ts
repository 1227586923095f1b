import { Quaternion } from 'three';
import type { Camera } from '../../core/cameras.js';
import { makeKeys } from '../../core/keys.js';
import type { Interval } from '../../core/numbers.js';
import { easeInOut } from '../../core/numbers.js';
import { toQuat } from '../../core/pose.js';
import { distance, lerp, type UpAxis, type Vec2 } from '../../core/vectors.js';
import { KEYS_PER_EASE, shares, within } from '../easing.js';
import { heightFor, type StepFraming } from './framings.js';
import { turnedAxes } from './turned-view.js';

export interface CameraMove {
  readonly span: Interval;
  readonly to: StepFraming;
}

/** A camera move takes `min` seconds, more for each half turn, doubling of the zoom and picture panned, up to `max`. */
const SECONDS = { min: 0.6, perHalfTurn: 1.1, perDoubling: 0.15, perPicture: 0.2, max: 1.7 };
/** Turning the work right over takes this many seconds more, and widens the view by this fraction on the way. */
const TURN_OVER = { seconds: 1, widening: 0.45 };
/** On a long pan the view widens by this fraction of the distance, so that the viewer stays oriented. */
const DRAW_BACK = 0.35;

const shortestTurn = (from: number, to: number): number => to - from - 360 * Math.round((to - from) / 360);

const halfTurnsOfWork = (from: StepFraming, to: StepFraming): number =>
  new Quaternion(...from.turn).angleTo(new Quaternion(...to.turn)) / Math.PI;

/** How long an unhurried move between two framings takes. */
export function moveSeconds(from: StepFraming, to: StepFraming): number {
  if (from === to) return 0;
  const [before, after] = [heightFor(from.extent), heightFor(to.extent)];
  const turn = Math.hypot(shortestTurn(from.angles[0], to.angles[0]), to.angles[1] - from.angles[1]);
  const zoom = Math.abs(Math.log2(after / before));
  const pan = distance(from.target, to.target) / Math.max(before, after);
  const seconds =
    SECONDS.min + (SECONDS.perHalfTurn * turn) / 180 + SECONDS.perDoubling * zoom + SECONDS.perPicture * pan;
  return Math.min(SECONDS.max, seconds) + TURN_OVER.seconds * halfTurnsOfWork(from, to);
}

function between(from: StepFraming, to: StepFraming, amount: number): StepFraming {
  if (amount === 0 || amount === 1) return amount === 0 ? from : to;
  const [before, after] = [heightFor(from.extent), heightFor(to.extent)];
  // Zooming by equal factors looks even; panning in step with the height keeps the closer subject in the picture.
  const height = before * (after / before) ** amount;
  const share = Math.abs(after - before) > 1e-6 * before ? (height - before) / (after - before) : amount;
  const pan = Math.max(0, distance(from.target, to.target) - Math.abs(after - before));
  const widening =
    1 +
    ((DRAW_BACK * pan) / height + TURN_OVER.widening * Math.sqrt(halfTurnsOfWork(from, to))) *
      Math.sin(Math.PI * amount);
  const mix = (a: Vec2, b: Vec2, axis: number): number => (a[axis] + share * (b[axis] - a[axis])) * widening;
  return {
    angles: [
      from.angles[0] + amount * shortestTurn(from.angles[0], to.angles[0]),
      from.angles[1] + amount * (to.angles[1] - from.angles[1]),
    ],
    turn: toQuat(new Quaternion(...from.turn).slerp(new Quaternion(...to.turn), amount)),
    target: lerp(from.target, to.target, share),
    extent: [mix(from.extent, to.extent, 0), mix(from.extent, to.extent, 1)],
  };
}

/** A camera that starts on `first` and holds between its moves. */
export function cameraThrough(first: StepFraming, moves: readonly CameraMove[], up: UpAxis): Camera {
  const keys: [number, StepFraming][] = [[0, first]];
  for (const { span, to } of moves) {
    const from = keys[keys.length - 1][1];
    if (from === to) continue;
    for (const share of shares(2 * KEYS_PER_EASE))
      keys.push([within(span, share), between(from, to, easeInOut(share))]);
  }
  return {
    name: 'steps',
    target: makeKeys(keys.map(([time, framing]) => [time, framing.target])),
    direction: makeKeys(keys.map(([time, { angles, turn }]) => [time, turnedAxes(angles, up, turn).back])),
    up: makeKeys(keys.map(([time, { angles, turn }]) => [time, turnedAxes(angles, up, turn).up])),
    extent: makeKeys(keys.map(([time, framing]) => [time, framing.extent])),
  };
}
