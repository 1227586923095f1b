import type { Animation } from '../../core/animation.js';
import type { Manual } from '../../core/manual.js';
import { planPlayback } from '../../core/playback.js';
import type { Context } from '../../core/source.js';
import { type Film, pictureAt, prepareFilm } from '../../look/film.js';
import type { LookOptions } from '../../look/options.js';
import type { Picture } from '../../look/picture.js';

export type ManualLook = Pick<LookOptions, 'colors' | 'mode'>;
export type Size = readonly [width: number, height: number];

export const THUMBNAIL_SIZE: Size = [240, 180];

export interface Illustrations {
  slide(time: number, size: Size): Picture;
  /** In whichever of these sizes shows the parts largest. */
  exploded(sizes: readonly Size[]): Picture;
}

const scaleOf = ({ views }: Picture): number => views[0].lens.pixelsPerMetre;

/** Composes a manual's pictures. Sizes are told apart by identity, and each is prepared once. */
export function illustrate(manual: Manual, look: ManualLook, { warn }: Context): Illustrations {
  const filmOf = (animation: Animation, size: Size, still: boolean): Film => {
    // One frame a slide: anything between two of them is never shown.
    const playback = planPlayback(animation, { fps: 1 });
    return prepareFilm(
      { runs: [{ label: manual.title, animation }], playback, still, options: { ...look, size } },
      warn,
    );
  };
  const films = new Map<Size, Film>();
  return {
    slide(time, size) {
      // It is set up for all the slides at once, but drawn as stills, so that balloons keep clear of their own slide.
      const film = films.get(size) ?? { ...filmOf(manual.slides, size, false), still: true };
      films.set(size, film);
      return pictureAt(film, time);
    },
    exploded: (sizes) =>
      sizes
        .map((size) => pictureAt(filmOf(manual.exploded, size, true), manual.exploded.end))
        .reduce((best, one) => (scaleOf(one) > scaleOf(best) ? one : best)),
  };
}
