import { type Animation, makeAnimation, type Track } from '../../../core/animation.js';
import { type Keys, keyWidth, makeKeys, poseAt, sampleKeys, vectorAt } from '../../../core/keys.js';
import type { Part, Shape } from '../../../core/model.js';
import {
  composePoses,
  decomposeMatrix,
  IDENTITY_POSE,
  invertMatrix,
  invertPose,
  multiplyMatrices,
  NO_ROTATION,
  type Pose,
  poseMatrix,
  transformPoint,
} from '../../../core/pose.js';
import { type ShapeState, sample } from '../../../core/sample.js';
import { ORIGIN, type Quat, subtract, UNIT_SIZE, type Vec3 } from '../../../core/vectors.js';

export interface Placement {
  readonly translation: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
}

/** How a node is placed in its parent over time. It is smooth between the keys of `sources`, and still without any. */
export interface Motion {
  readonly sources: readonly Keys[];
  at(time: number): Placement;
}

/** A part with its own tracks and those of its shapes. */
export interface Limb {
  readonly part: Part;
  readonly parent: Limb | undefined;
  readonly tracks: readonly Track[];
}

export function limbsOf({ model, tracks }: Animation): Limb[] {
  const tracksOf = new Map<string, Track[]>(model.parts.map((part) => [part.id, []]));
  for (const track of tracks) tracksOf.get(track.part)?.push(track);
  const limbs = new Map<string | undefined, Limb>();
  for (const part of model.parts) {
    limbs.set(part.id, { part, parent: limbs.get(part.parent), tracks: tracksOf.get(part.id) ?? [] });
  }
  return [...limbs.values()];
}

export const keysOf = (limb: Limb, channel: Track['channel'], shape?: Shape): Keys | undefined =>
  limb.tracks.findLast((track) => track.channel === channel && track.shape === shape?.id)?.keys;

const present = (keys: readonly (Keys | undefined)[]): Keys[] => keys.filter((one) => one !== undefined);

const poseKeysOf = (limb: Limb): Keys | undefined => keysOf(limb, 'worldPose') ?? keysOf(limb, 'pose');

/** The ancestors that place a part's parent in the world, from the parent upward. None where its own pose is local. */
function placingAncestors(limb: Limb): Limb[] {
  const ancestors: Limb[] = [];
  if (!keysOf(limb, 'worldPose')) return ancestors;
  for (let above = limb.parent; above; above = above.parent) {
    ancestors.push(above);
    if (keysOf(above, 'worldPose')) break;
  }
  return ancestors;
}

/** The keys that move a part within its parent. */
export const poseSources = (limb: Limb): Keys[] => present([limb, ...placingAncestors(limb)].map(poseKeysOf));

/** As the part's own tracks have it: in its parent, or in the world. */
function statedAt(limb: Limb, time: number): { pose: Pose; scale: Vec3 } {
  const keys = poseKeysOf(limb);
  return {
    pose: keys ? poseAt(keys, time) : limb.part.pose,
    scale: vectorAt<Vec3>(keysOf(limb, 'scale') ?? limb.part.scale ?? UNIT_SIZE, time),
  };
}

/** A node always inherits from its parent, so a pose in world space must undo what the ancestors do. */
function localAt(limb: Limb, ancestors: readonly Limb[], time: number): { pose: Pose; scale: Vec3 } {
  const own = statedAt(limb, time);
  if (ancestors.length === 0) return own;
  const above = ancestors.map((ancestor) => statedAt(ancestor, time)).reverse();
  if (above.every(({ scale }) => scale.every((factor) => factor === 1))) {
    const parent = above.map(({ pose }) => pose).reduce(composePoses);
    return { pose: composePoses(invertPose(parent), own.pose), scale: own.scale };
  }
  const parent = above.map(({ pose, scale }) => poseMatrix(pose, scale)).reduce(multiplyMatrices);
  return decomposeMatrix(multiplyMatrices(invertMatrix(parent), poseMatrix(own.pose, own.scale)));
}

/** 1 while something can be seen, and 0 while it is hidden or wholly faded out. */
function presence(limb: Limb, shape?: Shape): { keys: Keys | undefined; at(time: number): boolean } {
  const [visible, opacity] = [keysOf(limb, 'visible', shape), keysOf(limb, 'opacity', shape)];
  const shownAt = (time: number): boolean =>
    (visible ? sampleKeys(visible, time)[0] >= 0.5 : !(shape ?? limb.part).hidden) &&
    (!opacity || sampleKeys(opacity, time)[0] > 0);
  if (!visible && !opacity) return { keys: undefined, at: shownAt };
  const times = [...new Set(present([visible, opacity]).flatMap((keys) => [...keys.times]))].sort((a, b) => a - b);
  const spans = times.map((time, i) => [time, Number(shownAt((time + (times[i + 1] ?? time)) / 2))] as const);
  const keys = makeKeys([[times[0], Number(shownAt(-Infinity))], ...spans], true);
  return { keys, at: (time) => sampleKeys(keys, time)[0] > 0 };
}

/** The node's origin lies at `pivot` in the part's frame. */
export function partMotion(limb: Limb, pivot: Vec3): Motion {
  const ancestors = placingAncestors(limb);
  const scales = [limb, ...ancestors].map((one) => keysOf(one, 'scale'));
  const shown = presence(limb);
  return {
    sources: present([...poseSources(limb), ...scales, shown.keys]),
    at(time) {
      const { pose, scale: size } = localAt(limb, ancestors, time);
      const translation = pivot === ORIGIN ? pose.position : transformPoint(poseMatrix(pose, size), pivot);
      return { translation, rotation: pose.rotation, scale: shown.at(time) ? size : ORIGIN };
    },
  };
}

/** The same motion, measured from a point of the parent. */
export function measuredFrom(point: Vec3, { sources, at }: Motion): Motion {
  return {
    sources,
    at(time) {
      const { translation, rotation, scale } = at(time);
      return { translation: subtract(translation, point), rotation, scale };
    },
  };
}

/** A shape's state in its part's frame. */
export function shapeSampler(limb: Limb, shape: Shape): (time: number) => ShapeState {
  const part = { id: limb.part.id, name: '', pose: IDENTITY_POSE, shapes: [shape] };
  const tracks = limb.tracks.filter((track) => track.shape === shape.id);
  const alone = makeAnimation({ name: '', up: 'y', parts: [part] }, { tracks });
  return (time) => sample(alone, time).parts[0].shapes[0];
}

/** `scaleAt` says how the mesh that was chosen for the shape is stretched. */
export function shapeMotion(limb: Limb, shape: Shape, scaleAt: (time: number) => Vec3): Motion {
  const pose = keysOf(limb, 'pose', shape);
  const shown = presence(limb, shape);
  return {
    sources: present([pose, keysOf(limb, 'size', shape), shown.keys]),
    at(time) {
      const { position, rotation } = pose ? poseAt(pose, time) : (shape.pose ?? IDENTITY_POSE);
      return { translation: position, rotation, scale: shown.at(time) ? scaleAt(time) : ORIGIN };
    },
  };
}

/** One member of a swarm, which is scaled to zero while it is absent. Undefined if it is never there. */
export function particleMotion(points: Keys, particle: number): Motion | undefined {
  const width = keyWidth(points);
  const places = Array.from(points.times, (time, i) => {
    const start = i * width + 3 * particle;
    return [time, Array.from(points.values.subarray(start, start + 3))] as const;
  });
  const exists = (i: number): boolean => !Number.isNaN(places[Math.min(i, places.length - 1)][1][0]);
  const shown = makeKeys(
    places.map(([time], i) => [time, Number(exists(i) && (points.stepped || exists(i + 1)))]),
    true,
  );
  const known = places.filter((_, i) => exists(i));
  if (known.length === 0) return undefined;
  const path = makeKeys(known, points.stepped);
  return {
    sources: [path, shown],
    at: (time) => ({
      translation: vectorAt<Vec3>(path, time),
      rotation: NO_ROTATION,
      scale: sampleKeys(shown, time)[0] > 0 ? UNIT_SIZE : ORIGIN,
    }),
  };
}
