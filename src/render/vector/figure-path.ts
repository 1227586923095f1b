import type { Figure, TextFigure } from '../../look/picture.js';
import { short } from './path-data.js';

/** SVG path data for a figure. Figures of one kind and count of points get the same commands, so they can be blended. */
export function figurePath(figure: Exclude<Figure, TextFigure>): string {
  if (figure.type === 'path') {
    const points = figure.points.filter(([x, y]) => Number.isFinite(x + y));
    return points.length === 0
      ? ''
      : `M${points.map(([x, y]) => `${short(x)} ${short(y)}`).join(' ')}${figure.closed ? 'z' : ''}`;
  }
  const radius = Math.max(0, figure.radius);
  if (figure.type === 'circle') {
    const [r, across] = [short(radius), short(2 * Number(short(radius)))];
    return `M${short(figure.centre[0] - radius)} ${short(figure.centre[1])}a${r} ${r} 0 0 1 ${across} 0a${r} ${r} 0 0 1 -${across} 0z`;
  }
  const { x, y, width, height } = figure.area;
  const round = Math.min(radius, width / 2, height / 2);
  const corner = (dx: number, dy: number): string =>
    round > 0 ? `a${short(round)} ${short(round)} 0 0 1 ${short(dx * round)} ${short(dy * round)}` : '';
  const [across, down] = [width - 2 * round, height - 2 * round];
  return (
    `M${short(x + round)} ${short(y)}h${short(across)}${corner(1, 1)}v${short(down)}${corner(-1, 1)}` +
    `h${short(-across)}${corner(-1, -1)}v${short(-down)}${corner(1, -1)}z`
  );
}
