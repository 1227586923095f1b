import type { Animation } from '../core/animation.js';
import type { Playback } from '../core/playback.js';
import type { LookOptions } from './options.js';
import type { Picture } from './picture.js';

/** One of the animations in a film. There are several only where runs are compared. */
export interface Run {
  readonly label: string;
  readonly animation: Animation;
}

export interface Shoot {
  readonly runs: readonly Run[];
  readonly playback: Playback;
  /** A single picture at `playback.stillTime`, framed for itself. */
  readonly still: boolean;
  readonly options: LookOptions;
}

/** Plain data from which any frame can be composed, in a worker or a page. */
export interface Film extends Shoot {
  readonly width: number;
  readonly height: number;
}

/** Makes the choices that hold for a whole video: colours, framing and layout. */
export function prepareFilm(_shoot: Shoot, _warn: (message: string) => void): Film {
  throw new Error('not built yet');
}

/** A pure function of the film and the source's time. */
export function pictureAt(_film: Film, _time: number): Picture {
  throw new Error('not built yet');
}
