import { makeAnimation } from '../../core/animation.js';
import type { Manual, ShownPart, Slide } from '../../core/manual.js';
import { once } from '../../core/memoize.js';
import { ORIGIN, upVector } from '../../core/vectors.js';
import { fitLens } from '../../look/camera/lens.js';
import { inset } from '../../look/layout/rectangles.js';
import type { LookOptions } from '../../look/options.js';
import { shiftedState } from '../../look/overrides.js';
import type { Picture, Rectangle, View } from '../../look/picture.js';
import { standardLighting } from '../../look/style/lighting.js';
import { paintParts } from '../../look/style/paint.js';
import { drawParts } from '../../look/style/solids.js';
import { THEMES } from '../../look/style/theme.js';
import { restFrame } from '../../templates/placed-meshes.js';
import { slideFigures, turnArrow } from './slide-figures.js';

export type ManualLook = Pick<LookOptions, 'colors' | 'mode'>;

/** All are in pixels. Lines and balloons follow the font size, so that they can be read wherever the text can. */
export interface PictureSize {
  readonly width: number;
  readonly height: number;
  readonly fontSize: number;
  /** A true scale. Without it the slide fills the picture. */
  readonly pixelsPerMetre?: number;
}

export type Illustrations = (slide: Slide, size: PictureSize) => Picture;

/** `fade` is how far a colour is washed out. */
const ROLES: Readonly<Record<ShownPart['role'], { fade: number; opacity: number; highlight: number }>> = {
  plain: { fade: 0, opacity: 1, highlight: 0 },
  new: { fade: 0, opacity: 1, highlight: 1 },
  seat: { fade: 0.42, opacity: 1, highlight: 0 },
  earlier: { fade: 0.72, opacity: 1, highlight: 0 },
  ghost: { fade: 0.5, opacity: 0.25, highlight: 0 },
};
/** These are in font sizes. */
const [LINE_WIDTH, MARGIN, BALLOON_MARGIN, TURN_GAP] = [0.055, 0.4, 1.2, 4.5];
const NONE: ReadonlySet<string> = new Set();
const theme = THEMES.light;

/** The width over the height that a slide's picture would like. */
export const aspectOf = ({ extent: [width, height], before }: Slide): number =>
  before ? 1.2 * (aspectOf(before) + width / height) : width / height || 1;

/** Gives the function that composes a manual's pictures. An item has one colour in all of them. */
export function illustrate({ model, groups }: Manual, { colors, mode = 'shaded' }: ManualLook): Illustrations {
  const partsOf = once(() => {
    const paints = paintParts(makeAnimation(model));
    const all = new Map(restFrame(model).parts.map((state, i) => [state.part.id, { state, paint: paints[i] }]));
    // Copies of an item may be separate meshes in the file, but must look like their picture in the list.
    for (const { part } of groups.flatMap(({ items }) => items)) {
      const copies = part.parts.length === part.quantity ? part.parts.flatMap((id) => all.get(id) ?? []) : [];
      for (const copy of copies) copy.paint = copies[0].paint;
    }
    return all;
  });

  function viewOf(slide: Slide, area: Rectangle, { fontSize, pixelsPerMetre }: PictureSize): View {
    const margin = fontSize * (slide.isCloseUp ? 0 : slide.balloons?.length ? BALLOON_MARGIN : MARGIN);
    const fitted = fitLens(slide.axes, slide.target, slide.extent, area, inset(area, margin));
    const lens = { ...fitted, pixelsPerMetre: pixelsPerMetre ?? fitted.pixelsPerMetre };
    const lineWidth = Math.max(1, LINE_WIDTH * fontSize);
    const solids = slide.shown.flatMap(({ id, shift, role }) => {
      const { state, paint } = partsOf().get(id) ?? {};
      if (!state || !paint) return [];
      const { fade, opacity, highlight } = ROLES[role];
      const frame = { time: 0, parts: [{ ...(shift === ORIGIN ? state : shiftedState(state, shift)), highlight }] };
      // A hatch would bring a part forward again.
      const paints = [fade > 0 ? { color: paint.color } : paint];
      const sets = { backdrop: NONE, ghosted: NONE, selected: NONE, hiddenEdges: NONE };
      const styling = { theme, mode, paints, sourceColors: colors === 'source', edges: true, lineWidth, ...sets };
      return drawParts(frame, { ...styling, sectionOf: () => undefined, opacity, fade, muting: 0, tint: undefined })
        .solids;
    });
    const stroke = { color: theme.softInk, opacity: 1, width: 0.8 * lineWidth, dash: [5 * lineWidth, 3 * lineWidth] };
    return {
      area,
      lens,
      mode,
      lighting: standardLighting(slide.axes, upVector(model.up), { isFromBelow: slide.isFromBelow }),
      pen: { edgeWidth: lineWidth, hiddenDash: [4 * lineWidth, 3 * lineWidth] },
      solids,
      lines: (slide.guides ?? []).map((points) => ({
        points: Float64Array.from(points.flat()),
        stroke,
        hiddenOpacity: 0.25,
      })),
    };
  }

  return (slide, size) => {
    const { width, height, fontSize } = size;
    const whole = { x: 0, y: 0, width, height };
    if (!slide.before) {
      const view = viewOf(slide, whole, size);
      return {
        width,
        height,
        background: theme.background,
        views: [view],
        overlay: slideFigures(slide, view, fontSize),
      };
    }
    // Flat work is drawn larger with one view above the other.
    const isStacked = slide.extent[0] / slide.extent[1] > width / height;
    const half = Math.floor(((isStacked ? height : width) - TURN_GAP * fontSize) / 2);
    const halfAt = (i: number): Rectangle =>
      isStacked ? { ...whole, y: i * (height - half), height: half } : { ...whole, x: i * (width - half), width: half };
    const views = [slide.before, slide].map((one, i) => viewOf(one, halfAt(i), size));
    const pixelsPerMetre = Math.min(...views.map(({ lens }) => lens.pixelsPerMetre));
    return {
      width,
      height,
      background: theme.background,
      views: views.map((view) => ({ ...view, lens: { ...view.lens, pixelsPerMetre } })),
      overlay: turnArrow([width / 2, height / 2], fontSize, isStacked),
    };
  };
}
