import type { View } from '../../look/picture.js';

/** The same view with `factor` times as many pixels each way. */
export function magnifyView(view: View, factor: number): View {
  if (factor === 1) return view;
  const { area, lens, pen, lines } = view;
  return {
    ...view,
    area: { x: area.x * factor, y: area.y * factor, width: area.width * factor, height: area.height * factor },
    lens: { ...lens, pixelsPerMetre: lens.pixelsPerMetre * factor },
    pen: { edgeWidth: pen.edgeWidth * factor, hiddenDash: [pen.hiddenDash[0] * factor, pen.hiddenDash[1] * factor] },
    lines: lines.map(({ stroke, ...line }) => ({
      ...line,
      stroke: { ...stroke, width: stroke.width * factor, dash: stroke.dash?.map((part) => part * factor) },
    })),
  };
}
