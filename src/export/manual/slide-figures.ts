// The arrows, balloons and other marks that lie over a slide.

import type { Slide } from '../../core/manual.js';
import { memoize } from '../../core/memoize.js';
import type { Mesh } from '../../core/mesh.js';
import { transformPoint } from '../../core/pose.js';
import type { Vec2, Vec3 } from '../../core/vectors.js';
import { placeCallouts } from '../../look/annotation/callout-layout.js';
import { coverOf } from '../../look/annotation/model-cover.js';
import { arrowFigures, haloed, leaderFigures, type MarkStyle } from '../../look/annotation/symbols.js';
import { textLine } from '../../look/annotation/text.js';
import { extremePoints } from '../../look/camera/hulls.js';
import { project } from '../../look/camera/lens.js';
import { centreOf, inset } from '../../look/layout/rectangles.js';
import type { Figure, View } from '../../look/picture.js';
import { THEMES } from '../../look/style/theme.js';

const { accent, ink, softInk, rule, background } = THEMES.light;
/** These are in font sizes. */
const [ARROW_WIDTH, LEADER_WIDTH, BALLOON, MIN_RING, BADGE] = [0.05, 0.06, 1.65, 0.7, 2.6];
/** The last part of an arrow, which has its head, is solid for this many line widths. */
const SOLID_END = 15;

const styleOf = (color: typeof ink, lineWidth: number): MarkStyle => ({
  fill: { color, opacity: 1 },
  halo: background,
  lineWidth,
});
const outlineOf = memoize(({ positions }: Mesh) => extremePoints(positions));

export function slideFigures(slide: Slide, view: View, fontSize: number): Figure[] {
  const { lens, area } = view;
  const pixelOf = (point: Vec3): Vec2 => project(lens, area, point) ?? centreOf(area);
  const arrows = (slide.arrows ?? []).map((points) => points.map(pixelOf));
  const style = styleOf(accent, ARROW_WIDTH * fontSize);
  const rings = (slide.rings ?? []).map(
    ({ point, radius }): Figure => ({
      type: 'circle',
      centre: pixelOf(point),
      radius: Math.max(MIN_RING * fontSize, 1.2 * radius * lens.pixelsPerMetre),
      stroke: { color: accent, opacity: 1, width: 3 * style.lineWidth },
    }),
  );
  const frame: Figure = { type: 'box', area: inset(area, 1), radius: 0, stroke: { color: rule, opacity: 1, width: 2 } };
  const badge =
    slide.badge &&
    textLine(
      slide.badge,
      [area.width - fontSize / 2, BADGE * fontSize * 0.7],
      { size: BADGE * fontSize, bold: true },
      { align: 'right', color: ink },
    );
  return [
    ...(slide.isCloseUp || slide.rings ? [frame] : []),
    ...arrows.flatMap((points) => pathArrow(points, style)),
    ...rings,
    ...balloonFigures(slide, view, arrows, fontSize),
    ...(badge ? [badge] : []),
  ];
}

/** A dashed line with a head at its last point. */
function pathArrow(points: readonly Vec2[], style: MarkStyle): Figure[] {
  const { fill, lineWidth } = style;
  const tip = points[points.length - 1];
  const lengthFrom = ([x, y]: Vec2): number => Math.hypot(tip[0] - x, tip[1] - y);
  const solid = SOLID_END * lineWidth;
  const last = Math.max(
    0,
    points.findLastIndex((point) => lengthFrom(point) > solid),
  );
  const share = Math.min(1, solid / lengthFrom(points[last]));
  const neck: Vec2 = [tip[0] + share * (points[last][0] - tip[0]), tip[1] + share * (points[last][1] - tip[1])];
  const stroke = { ...fill, width: 2 * lineWidth, dash: [7 * lineWidth, 4 * lineWidth] };
  return [
    ...haloed([{ type: 'path', points: [...points.slice(0, last + 1), neck], stroke }], style),
    ...arrowFigures(neck, tip, style),
  ];
}

/** A new part's balloon is dark. That of an earlier part is light, as the part is. */
function balloonFigures(
  { balloons = [], isCloseUp, shown }: Slide,
  { lens, area, solids }: View,
  arrows: readonly Vec2[][],
  size: number,
): Figure[] {
  if (balloons.length === 0) return [];
  const pixelOf = (point: Vec3): Vec2 => project(lens, area, point) ?? centreOf(area);
  // Earlier parts fill a close-up, so there a balloon can only keep off the new ones.
  const fresh = new Set(shown.flatMap(({ id, role }) => (role === 'new' ? id : [])));
  const outlines = solids
    .filter(({ part }) => !isCloseUp || fresh.has(part))
    .map(({ mesh, matrix }) => outlineOf(mesh).map((point) => pixelOf(transformPoint(matrix, point))));
  const callouts = balloons.map(({ text, point }) => ({
    width: size * Math.max(BALLOON, 0.7 * text.length + 0.3),
    height: BALLOON * size,
    anchor: pixelOf(point),
    start: 0,
    end: 1,
  }));
  const boxes = placeCallouts(callouts, inset(area, size / 4), size, coverOf([...outlines, ...arrows], area));
  const colorOf = (i: number): typeof ink => (balloons[i].isNew === false ? softInk : ink);
  const leaders = boxes.flatMap((box, i) =>
    leaderFigures(centreOf(box), callouts[i].anchor, styleOf(colorOf(i), LEADER_WIDTH * size)),
  );
  const texts = boxes.flatMap((box, i): Figure[] => {
    const { text, isNew = false } = balloons[i];
    const [fill, stroke] = [
      { color: isNew ? ink : background, opacity: 1 },
      { color: colorOf(i), opacity: 1, width: LEADER_WIDTH * size },
    ];
    return [
      { type: 'box', area: box, radius: box.height / 2, fill, stroke },
      textLine(text, centreOf(box), { size, bold: isNew }, { align: 'center', color: isNew ? background : ink }),
    ];
  });
  return [...leaders, ...texts];
}

/** An arc with a head, which says that the work is turned. */
export function turnArrow([x, y]: Vec2, fontSize: number, isDownwards: boolean): Figure[] {
  const radius = 1.7 * fontSize;
  const at = (share: number): Vec2 => {
    const [along, across] = [-radius * Math.cos(Math.PI * share), radius * (0.5 - Math.sin(Math.PI * share))];
    return isDownwards ? [x - across, y + along] : [x + along, y + across];
  };
  const style = styleOf(accent, 0.09 * fontSize);
  const points = Array.from({ length: 17 }, (_, i) => at((0.8 * i) / 16));
  return [
    { type: 'path', points, stroke: { ...style.fill, width: 2.2 * style.lineWidth } },
    ...arrowFigures(at(0.76), at(1.03), style),
  ];
}
