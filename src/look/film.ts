import type { Animation } from '../core/animation.js';
import { type Bounds, boundsCentre, corners, EMPTY_BOUNDS, isEmpty, unite } from '../core/bounds.js';
import { visibleBounds } from '../core/placed-meshes.js';
import type { Playback } from '../core/playback.js';
import { sample } from '../core/sample.js';
import { dot, subtract, type Vec3 } from '../core/vectors.js';
import { composeView } from './compose-view.js';
import { eyeDistance, fitLens } from './lens.js';
import type { LookOptions } from './options.js';
import type { Overrides } from './overrides.js';
import { type Paint, paintParts } from './paint.js';
import type { Figure, Lens, Picture, Rectangle } from './picture.js';
import { inset } from './rectangles.js';
import { THEMES, type Theme } from './theme.js';
import { DEFAULT_VIEW, viewAxes } from './view-directions.js';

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
  readonly theme: Theme;
  /** For each run, a paint for each part in the model's order. */
  readonly paints: readonly (readonly Paint[])[];
  /** What the options hide, ghost, cut and explode. */
  readonly overrides: Overrides;
  readonly bounds: Bounds;
}

/** Makes the choices that hold for a whole video: colours, framing and layout. */
export function prepareFilm(shoot: Shoot, _warn: (message: string) => void): Film {
  const { runs, playback, options, still } = shoot;
  const [width, height] = options.size ?? [1920, 1080];
  const { from, to, stillTime } = playback;
  const times = still ? [stillTime] : Array.from({ length: 25 }, (_, i) => from + ((to - from) * i) / 24);
  const bounds = times
    .map((time) => visibleBounds(sample(runs[0].animation, time).parts.filter(({ part }) => !part.backdrop)))
    .reduce(unite, EMPTY_BOUNDS);
  const paints = runs.map(({ animation }) => paintParts(animation));
  return { ...shoot, width, height, theme: THEMES[options.theme ?? 'light'], paints, overrides: {}, bounds };
}

/** The film's own camera at `time`, fitted to any area. */
export function lensAt(film: Film, area: Rectangle, _time: number, _pane = 0): Lens {
  const axes = viewAxes(film.options.view?.[0] ?? DEFAULT_VIEW, film.runs[0].animation.model.up);
  const target = boundsCentre(film.bounds);
  const span = (axis: Vec3): number =>
    isEmpty(film.bounds) ? 1 : 2 * Math.max(...corners(film.bounds).map((at) => dot(subtract(at, target), axis)));
  const lens = fitLens(axes, target, [span(axes.right), span(axes.up)], area, inset(area, area.height * 0.05));
  return film.options.perspective ? { ...lens, distance: eyeDistance(lens.pixelsPerMetre, area) } : lens;
}

/** The title, captions, clock and values at `time`, laid out for any area. */
export function textAt(_film: Film, _area: Rectangle, _time: number): Figure[] {
  return [];
}

/** A pure function of the film and the source's time. */
export function pictureAt(film: Film, time: number): Picture {
  const { width, height } = film;
  const area = { x: 0, y: 0, width, height };
  const { view, overlay } = composeView(film, { lens: lensAt(film, area, time), area, time });
  const background = film.options.transparent ? undefined : film.theme.background;
  return { width, height, background, views: [view], overlay };
}
