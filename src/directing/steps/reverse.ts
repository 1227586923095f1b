import type { Animation } from '../../core/animation.js';
import { type Animated, isKeys, type Keys, keyWidth } from '../../core/keys.js';

/** Plays a directed assembly backwards. It starts at 0, and none of its keys is stepped. */
export function reverseAnimation(animation: Animation): Animation {
  const flip = (time: number): number => animation.end - time;
  const reverseKeys = (keys: Keys): Keys => {
    const [width, last] = [keyWidth(keys), keys.times.length - 1];
    const values = keys.values.map((_, i) => keys.values[(last - Math.floor(i / width)) * width + (i % width)]);
    return { times: keys.times.map(flip).reverse(), values };
  };
  const reverse = <T extends number | readonly number[]>(value: Animated<T> | undefined): Animated<T> | undefined =>
    isKeys(value) ? reverseKeys(value) : value;
  // What began with the assembly must still show in the very last frame.
  const flipStart = (start: number | undefined): number | undefined => (start ? flip(start) : undefined);

  return {
    ...animation,
    tracks: animation.tracks.map((track) => ({ ...track, keys: reverseKeys(track.keys) })),
    cameras: animation.cameras.map((camera) => ({
      ...camera,
      target: reverse(camera.target),
      direction: reverse(camera.direction),
      up: reverse(camera.up),
      extent: reverse(camera.extent),
    })),
    annotations: animation.annotations.map((mark) => ({
      ...mark,
      start: flip(mark.end ?? animation.end),
      end: flipStart(mark.start),
      opacity: reverse(mark.opacity),
    })),
    steps: animation.steps.map((step) => ({ ...step, start: flip(step.end), end: flip(step.start) })).reverse(),
  };
}
