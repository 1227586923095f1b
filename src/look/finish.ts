import type { Color } from '../core/vectors.js';
import { luma, mix, saturate } from './color.js';
import type { DrawMode } from './picture.js';
import type { Theme } from './theme.js';

/** What a shape is to look like, before the choice of colours and weights that says so. */
export interface Emphasis {
  readonly color: Color;
  readonly opacity: number;
  /** From 0 to 1. */
  readonly highlight: number;
  readonly ghosted: boolean;
  readonly selected: boolean;
}

export interface Finish {
  readonly color: Color;
  readonly opacity: number;
  readonly edgeColor: Color;
  readonly edgeWeight: number;
}

const GHOST_OPACITY = 0.2;
const EDGE_DARKENING = 0.7;
/** A darker edge would not show on a colour below this brightness, so it gets a lighter one. */
const DARK_LUMA = 0.16;
const DARK_EDGE_LIGHTENING = 0.4;
const HIGHLIGHT_SATURATION = 0.45;
const HIGHLIGHT_EDGE_WEIGHT = 0.7;
const SELECTION_TINT = 0.3;

/** A highlight deepens a part's own colour and outlines it in the accent, so the part is still known by its colour. */
export function finishOf(emphasis: Emphasis, theme: Theme, mode: DrawMode): Finish {
  const { highlight, ghosted, selected } = emphasis;
  const vivid = highlight > 0 ? saturate(emphasis.color, 1 + HIGHLIGHT_SATURATION * highlight) : emphasis.color;
  const attention = selected ? 1 : highlight;
  return {
    color: selected ? mix(vivid, theme.accent, SELECTION_TINT) : vivid,
    opacity: Math.min(1, emphasis.opacity) * (ghosted ? GHOST_OPACITY : 1),
    edgeColor: mix(edgeColorOf(emphasis.color, theme, mode), theme.accent, attention),
    edgeWeight: 1 + HIGHLIGHT_EDGE_WEIGHT * attention,
  };
}

function edgeColorOf(color: Color, theme: Theme, mode: DrawMode): Color {
  // Without shaded faces, edges lie on the background.
  if (mode === 'wireframe' || mode === 'hidden-line') return mix(color, theme.ink, EDGE_DARKENING);
  return luma(color) < DARK_LUMA ? mix(color, [1, 1, 1], DARK_EDGE_LIGHTENING) : mix(color, theme.edge, EDGE_DARKENING);
}
