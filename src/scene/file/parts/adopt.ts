import type { Animation, Track } from '../../../core/animation.js';
import type { Anchor, Annotation } from '../../../core/annotations.js';
import { isKeys, type Keys } from '../../../core/keys.js';
import { memoize } from '../../../core/memoize.js';
import type { Part } from '../../../core/model.js';
import { forwardKinematics } from '../../../kinematics/forward.js';

/** Where and when an input is placed in a scene. */
export interface Placing {
  /** The placing part's id, which goes before every name of the input's. */
  readonly name: string;
  /** The part whose frame the input's world becomes. */
  readonly frame: string;
  /** The scene's time for one of the input's. */
  readonly timeOf: (time: number) => number;
}

/** Gives keys the scene's times. Keys that share their times go on doing so. */
export function retimer(placing: Placing): (keys: Keys) => Keys {
  const retime = memoize((times: Float64Array) => sceneTimes(times, placing));
  return (keys) => ({ ...keys, times: retime(keys.times) });
}

/** Copies that play in the input's own time share its arrays. */
export const sceneTimes = (times: Float64Array, { timeOf }: Placing): Float64Array =>
  timeOf(0) === 0 && timeOf(1) === 1 ? times : times.map(timeOf);

/** The animation with the scene's names and times, hanging from `frame`. */
export function adopt(animation: Animation, placing: Placing): Animation {
  const { name, frame, timeOf } = placing;
  const idOf = (id: string): string => `${name}/${id}`;
  const nameOf = (own: string): string => `${name}.${own}`;
  const shift = retimer(placing);
  // A pose in the input's world is one relative to the frame.
  const free = new Set(animation.tracks.filter(({ channel }) => channel === 'worldPose').map(({ part }) => part));
  const restPoses = free.size > 0 ? forwardKinematics(animation.model, () => undefined) : undefined;
  const adoptPart = (part: Part): Part => ({
    ...part,
    id: idOf(part.id),
    pose: (free.has(part.id) && restPoses?.get(part.id)) || part.pose,
    parent: part.parent === undefined || free.has(part.id) ? frame : idOf(part.parent),
    joints: part.joints?.map((joint) => ({
      ...joint,
      name: nameOf(joint.name),
      mimic: joint.mimic && { ...joint.mimic, joint: nameOf(joint.mimic.joint) },
    })),
  });
  const adoptTrack = (track: Track): Track[] => {
    const moved = { ...track, part: idOf(track.part), keys: shift(track.keys) };
    if (moved.shape !== undefined || !free.has(track.part)) return [moved];
    return moved.channel === 'pose'
      ? []
      : [{ ...moved, channel: moved.channel === 'worldPose' ? 'pose' : moved.channel }];
  };
  const shiftWithin = <T extends object>(values: T): T =>
    Object.fromEntries(Object.entries(values).map(([key, one]) => [key, isKeys(one) ? shift(one) : one])) as T;
  const adoptAnchor = (anchor: Anchor): Anchor => ({
    ...shiftWithin(anchor),
    part: anchor.part === undefined ? frame : idOf(anchor.part),
  });
  const adoptMark = (mark: Annotation): Annotation => ({
    ...shiftWithin(mark),
    start: mark.start === undefined ? undefined : timeOf(mark.start),
    end: mark.end === undefined ? undefined : timeOf(mark.end),
    ...('at' in mark && mark.at && { at: adoptAnchor(mark.at) }),
    ...('points' in mark && { points: mark.points.map(adoptAnchor) }),
    ...('signal' in mark && { signal: nameOf(mark.signal) }),
    ...(mark.type === 'section' && { parts: (mark.parts ?? animation.model.parts.map(({ id }) => id)).map(idOf) }),
  });

  return {
    ...animation,
    model: { ...animation.model, parts: animation.model.parts.map(adoptPart) },
    start: timeOf(animation.start),
    end: timeOf(animation.end),
    tracks: animation.tracks.flatMap(adoptTrack),
    signals: animation.signals.map((signal) => ({
      ...signal,
      name: nameOf(signal.name),
      keys: signal.keys && shift(signal.keys),
    })),
    // A ground belongs to the whole scene, which has a mark for it.
    annotations: animation.annotations.filter(({ type }) => type !== 'ground').map(adoptMark),
    steps: animation.steps.map((step) => ({
      ...step,
      parts: step.parts.map(idOf),
      start: timeOf(step.start),
      end: timeOf(step.end),
    })),
    markers: animation.markers.map((marker) => ({ ...marker, time: timeOf(marker.time) })),
    explodeOffsets: animation.explodeOffsets.map((offset) => ({ ...offset, part: idOf(offset.part) })),
    flexible: animation.flexible.map(idOf),
    gaps: animation.gaps.map((gap) => ({
      ...gap,
      // Hiding the whole input closes a gap in its shapes, but its motion may drive other parts.
      parts: (gap.parts ?? (gap.kind === 'shape' ? animation.model.parts.map(({ id }) => id) : undefined))?.map(idOf),
    })),
  };
}
