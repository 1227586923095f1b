import type { Color, Vec2 } from '../../core/vectors.js';
import type { Figure, Fill, Stroke } from '../../look/picture.js';

/** A picture as flat paths, to be painted in order. Nothing hidden is in it. */
export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly background: Color | undefined;
  readonly groups: readonly Group[];
  readonly overlay: readonly Figure[];
}

/** What is seen of one part in one view, or of the lines that belong to no part. */
export interface Group {
  readonly part: string | undefined;
  readonly sketches: readonly Sketch[];
}

/** The paths of one shape. */
export interface Sketch {
  /** Where the paths are measured from. */
  readonly origin: Vec2;
  /** Of all its paths together, so that they do not show through each other. */
  readonly opacity: number;
  /** Each is also outlined by `SEAM_WIDTH`, in its own colour. */
  readonly faces: readonly { readonly path: string; readonly color: Color }[];
  readonly hatches: readonly { readonly path: string; readonly fill: Fill }[];
  readonly lines: readonly { readonly path: string; readonly stroke: Stroke; readonly squareEnds: boolean }[];
}

/** In pixels. Without it, anti-aliasing lets the background through between two faces. */
export const SEAM_WIDTH = 0.8;
