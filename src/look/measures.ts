import { SMALLEST_TYPE } from './text.js';

/** Sizes in pixels that suit a picture. All text stays legible when a 1080p picture is shown at half size. */
export interface Measures {
  /** 1 in a 1920 × 1080 picture. */
  readonly unit: number;
  readonly captionSize: number;
  readonly labelSize: number;
  /** Of notes and the numbers on axes. */
  readonly smallSize: number;
  readonly margin: number;
  readonly lineWidth: number;
}

export function measuresFor({ width, height }: { width: number; height: number }): Measures {
  // By area, so that turning a picture upright keeps its type size; a long thin one goes by its short side.
  const unit = Math.min(Math.sqrt((width * height) / (1920 * 1080)), Math.min(width, height) / 600);
  return {
    unit,
    captionSize: Math.max(SMALLEST_TYPE + 4, 38 * unit),
    labelSize: Math.max(SMALLEST_TYPE + 2, 30 * unit),
    smallSize: Math.max(SMALLEST_TYPE + 1, 26 * unit),
    margin: 30 * unit,
    lineWidth: Math.max(1, 1.6 * unit),
  };
}
