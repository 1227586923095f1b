import type { Film } from './film.js';
import { lightingAt } from './lighting.js';
import { frameAt, type Overrides } from './overrides.js';
import type { DrawMode, Figure, Lens, Rectangle, View } from './picture.js';
import { solidsOf } from './solids.js';

export interface ViewRequest {
  readonly lens: Lens;
  readonly area: Rectangle;
  readonly time: number;
  /** Which of the film's panes gives the runs and poses to show; by default the first. */
  readonly pane?: number;
  readonly mode?: DrawMode;
  /** In place of the film's own. */
  readonly overrides?: Overrides;
}

/** One view of a film through any lens, and the flat marks that belong to it. */
export function composeView(film: Film, request: ViewRequest): { view: View; overlay: Figure[] } {
  const { lens, area, time, mode = film.options.mode ?? 'shaded', overrides = film.overrides } = request;
  const { animation } = film.runs[0];
  const source = (film.options.colors ?? (animation.colorsHaveMeaning ? 'source' : 'parts')) === 'source';
  const solids = solidsOf(frameAt(animation, time, overrides), film.paints[0], source, film.theme);
  const pen = { edgeWidth: Math.max(1, film.height / 720), hiddenDash: [6, 4] } as const;
  const lighting = lightingAt(animation, lens, time);
  return { view: { area, lens, mode, lighting, pen, solids, lines: [] }, overlay: [] };
}
