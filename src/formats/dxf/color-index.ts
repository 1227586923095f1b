import type { Color } from '../../core/vectors.js';

const NAMED: readonly Color[] = [
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
  [0, 1, 1],
  [0, 0, 1],
  [1, 0, 1],
  [1, 1, 1],
  [0.5, 0.5, 0.5],
  [0.75, 0.75, 0.75],
];
const BRIGHTNESS = [255, 189, 129, 104, 79];
const GREYS = [51, 80, 105, 130, 190, 255];

/** AutoCAD's colours 1 to 255. From 10 to 249 they are 24 hues, each full and pale at five levels of brightness. */
export function indexedColor(index: number): Color | undefined {
  if (!Number.isInteger(index) || index < 1 || index > 255) return undefined;
  if (index < 10) return NAMED[index - 1];
  if (index >= 250) return [GREYS[index - 250] / 255, GREYS[index - 250] / 255, GREYS[index - 250] / 255];
  const hue = (Math.floor(index / 10) - 1) / 4;
  const saturation = index % 2 === 0 ? 1 : 1 / 3;
  const channel = (start: number): number => {
    const sector = (start + hue) % 6;
    const fade = Math.max(0, Math.min(sector, 4 - sector, 1));
    return (BRIGHTNESS[(index % 10) >> 1] / 255) * (1 - saturation * fade);
  };
  return [channel(5), channel(3), channel(1)];
}

export const trueColor = (rgb: number): Color => [
  ((rgb >> 16) & 255) / 255,
  ((rgb >> 8) & 255) / 255,
  (rgb & 255) / 255,
];
