import type { Color, Vec2 } from '../../core/vectors.js';
import type { Writer } from './engine.js';

/** Which of a solid's edges are drawn: the EDGES_ constants of assembly/structs.ts. */
export const EdgeRule = { none: 0, seen: 1, all: 2, outline: 3 } as const;

export interface Ink {
  readonly color: Color;
  readonly width: number;
  readonly opacity: number;
  /** Where a solid hides the line. */
  readonly hiddenOpacity: number;
  readonly hiddenDash?: Vec2;
  readonly rule: number;
}

export const PEN_BYTES = 32;
/** The tile's margin has room for no more. */
const WIDEST_LINE = 32;

export const toByte = (fraction: number): number => Math.round(255 * Math.min(1, Math.max(0, fraction)));

export const packColor = ([red, green, blue]: Color, alpha: number): number =>
  (toByte(red) | (toByte(green) << 8) | (toByte(blue) << 16) | (toByte(alpha) << 24)) >>> 0;

/** How far from its middle a line marks pixels. One thinner than a pixel is drawn paler instead. */
export const reachOf = (width: number): number => (width > 1 ? Math.min(WIDEST_LINE, width) : 1) / 2 + 0.5;

/** Writes a `Pen`. The line is still seen `slack` pixels behind a surface. */
export function writePen(writer: Writer, ink: Ink, slack: number): void {
  const strength = Math.min(1, ink.width);
  const [drawn, skipped] = ink.hiddenDash ?? [0, 0];
  writer.word(packColor(ink.color, 0)).float(reachOf(ink.width));
  writer.float(toByte(strength * ink.opacity)).float(toByte(strength * ink.hiddenOpacity));
  writer
    .float(drawn)
    .float(drawn + skipped)
    .float(slack)
    .word(ink.rule);
}
