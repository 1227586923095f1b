import { checkAnimation } from '../../src/check/check-animation.js';
import { type Animation, makeAnimation, type Track } from '../../src/core/animation.js';
import { makeKeys, poseValues } from '../../src/core/keys.js';
import type { Part, Shape } from '../../src/core/model.js';
import { IDENTITY_POSE, type Pose, translation } from '../../src/core/pose.js';
import type { Vec3 } from '../../src/core/vectors.js';
import { startSession } from '../../src/node/session.js';

/** Templates start at their origin along x; these are centred on it. */
export function solid(template: string, size: Vec3, parameters = {}, x = 0): Shape {
  return {
    type: 'template',
    id: `${template}${x}`,
    template,
    size,
    parameters,
    pose: translation([x - size[0] / 2, 0, 0]),
  };
}

export const part = (id: string, shapes: Shape[], more: Partial<Part> = {}): Part => ({
  id,
  name: id,
  pose: IDENTITY_POSE,
  shapes,
  ...more,
});

export const block = (id: string, size: Vec3, at: Vec3 = [0, 0, 0], more: Partial<Part> = {}) =>
  part(id, [solid('box', size)], { pose: translation(at), ...more });

/** Through these places, at times 0, 1, 2 and so on. */
export function path(id: string, ...places: (Vec3 | Pose)[]): Track {
  const poses = places.map((place) => ('position' in place ? place : translation(place)));
  return { part: id, channel: 'pose', keys: makeKeys(poses.map((pose, time) => [time, poseValues(pose)])) };
}

export function rig(parts: Part[], tracks: Track[], more: Partial<Animation> = {}) {
  const end = Math.max(0, ...tracks.flatMap((track) => [...track.keys.times]));
  return makeAnimation({ name: 'rig', up: 'z', parts }, { tracks, end, ...more });
}

export const checked = (animation: Animation) => checkAnimation(animation, startSession({}));
