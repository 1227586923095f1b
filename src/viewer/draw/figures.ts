import type { Color } from '../../core/vectors.js';
import type { Figure, Fill, Stroke } from '../../look/picture.js';

/** Text is laid out for DejaVu Sans, and Verdana has nearly the same widths. */
const FONTS = '"DejaVu Sans", Verdana, sans-serif';

export const cssColor = (color: Color, opacity = 1): string =>
  `rgb(${color.map((channel) => Math.round(channel * 255)).join(' ')} / ${opacity})`;

export function drawFigures(context: CanvasRenderingContext2D, figures: readonly Figure[]): void {
  context.lineJoin = 'round';
  for (const figure of figures) {
    if (figure.type === 'text') {
      context.font = `${figure.bold ? 'bold ' : ''}${figure.size}px ${FONTS}`;
      context.textAlign = figure.align;
      context.fillStyle = cssColor(figure.fill.color, figure.fill.opacity);
      context.fillText(figure.text, ...figure.at);
      continue;
    }
    context.beginPath();
    if (figure.type === 'circle') context.arc(...figure.centre, Math.max(0, figure.radius), 0, 2 * Math.PI);
    else if (figure.type === 'box') {
      const { x, y, width, height } = figure.area;
      context.roundRect(x, y, width, height, Math.max(0, figure.radius));
    } else {
      for (const point of figure.points) context.lineTo(...point);
      if (figure.closed) context.closePath();
    }
    finishPath(context, figure.fill, figure.stroke);
  }
}

function finishPath(context: CanvasRenderingContext2D, fill: Fill | undefined, stroke: Stroke | undefined): void {
  if (fill) {
    context.fillStyle = cssColor(fill.color, fill.opacity);
    context.fill();
  }
  if (!stroke) return;
  context.strokeStyle = cssColor(stroke.color, stroke.opacity);
  context.lineWidth = stroke.width;
  context.lineCap = stroke.dash ? 'butt' : 'round';
  context.setLineDash([...(stroke.dash ?? [])]);
  context.stroke();
}
