import { vectorAt } from '../core/keys.js';
import type { Frame } from '../core/sample.js';
import { backdropOf } from './action.js';
import { opacityAt } from './anchors.js';
import { calloutFigures, layOutCallouts, type PlacedCallout } from './callouts.js';
import { mix } from './color.js';
import type { Film } from './film.js';
import { groundLines } from './ground.js';
import { type Pane, stageIn } from './layout.js';
import { setLettering } from './lettering.js';
import { lightingAt } from './lighting.js';
import { markFigures, markLines, type Sheet, sectionsIn } from './marks.js';
import { type Measures, measuresFor } from './measures.js';
import { memoize } from './memo.js';
import { usesSourceColors } from './options.js';
import { frameAt, type Overrides, withChildren } from './overrides.js';
import type { Layer } from './panes.js';
import type { DrawMode, Figure, Lens, Line, Rectangle, Solid, View } from './picture.js';
import { inset } from './rectangles.js';
import { reuseSolid } from './reuse.js';
import { shotAt, shotLens } from './shot.js';
import { drawParts, type Styling } from './solids.js';
import { curveColor } from './theme.js';

export interface ViewRequest {
  readonly lens: Lens;
  readonly area: Rectangle;
  readonly time: number;
  /** Which of the film's panes gives the runs and poses to show; by default the first. */
  readonly pane?: number;
  readonly mode?: DrawMode;
  readonly edges?: boolean;
  /** In place of the film's own. */
  readonly overrides?: Overrides;
}

export interface ComposedView {
  readonly view: View;
  readonly overlay: Figure[];
}

/** What a pane keeps between frames. It saves work and never changes a picture. */
interface Memory {
  readonly solids: Map<string, Solid>;
  readonly callouts: Map<string, readonly PlacedCallout[]>;
}

/** In line widths. */
const HIDDEN_DASH = [4, 3];
/** Poses that agree to this share of the model's size are the same. */
const SAME_POSE = 1e-6;
const REMEMBERED_LAYOUTS = 8;

const memoryOf = memoize((_film: Film) =>
  memoize((_pane: Pane): Memory => ({ solids: new Map(), callouts: new Map() })),
);

/** One of the film's panes, made to fill any area and to keep clear of the text that such an area would have. */
export function refitPane(film: Film, index: number, area: Rectangle): Pane {
  const { top, bottom } = setLettering(film, area, measuresFor(area));
  return { ...film.panes[index], area, ...stageIn(inset(area, { top, bottom }), film.hasCallouts) };
}

export const paneLens = (film: Film, { shot, area, stage }: Pane, time: number): Lens =>
  shotLens(film.shots[shot], time, area, stage, film.options);

/** One view of a film through any lens, and the flat marks that belong to it. */
export function composeView(film: Film, request: ViewRequest): ComposedView {
  const { lens, area, time, pane: index = 0 } = request;
  const pane = film.hasCallouts ? refitPane(film, index, area) : film.panes[index];
  const bearing = ({ back, up, pixelsPerMetre }: Lens): string =>
    String([...back, ...up, pixelsPerMetre].map((value) => value.toPrecision(4)));
  const isOwnLens = bearing(lens) === bearing(paneLens(film, pane, time));
  return composePane(film, pane, { ...request, pane: index }, measuresFor(area), isOwnLens ? undefined : bearing(lens));
}

/** `otherLens` names the request's lens if that is not the film's own, for which labels are laid out. */
export function composePane(
  film: Film,
  pane: Pane,
  request: ViewRequest & { pane: number },
  measures: Measures,
  otherLens?: string,
): ComposedView {
  const { lens, area, time, mode = film.options.mode ?? 'shaded', overrides = film.overrides } = request;
  const { theme } = film;
  const { lineWidth } = measures;
  const memory = memoryOf(film)(film.panes[request.pane]);
  const sheet: Sheet = { lens, area, theme, lineWidth };
  const subject = film.subjects[pane.layers[0].run];
  const frame = frameAt(subject.animation, time, overrides);

  const solids: Solid[] = [];
  const lines: Line[] = groundOf(film, pane, time, lineWidth);
  const poses = new Map<string, Solid>();
  for (const [i, layer] of pane.layers.entries()) {
    if (layer.time !== undefined && layer.time >= time) continue;
    const own = film.subjects[layer.run];
    const ownFrame = i === 0 ? frame : frameAt(own.animation, layer.time ?? time, overrides);
    const keyPrefix = i === 0 ? '' : `${i}\n`;
    const drawn = drawParts(ownFrame, { ...stylingOf(film, layer, ownFrame, request), mode, lineWidth, keyPrefix });
    for (const solid of drawn.solids) {
      const key = solid.key.slice(keyPrefix.length);
      // What stands still would fight with its own ghost.
      if (i > 0 && coincide(solid, poses.get(key), film.modelSize)) continue;
      if (pane.layers.length > 1) poses.set(key, solid);
      solids.push(reuseSolid(memory.solids, solid));
    }
    for (const line of drawn.lines) lines.push(line);
    if (layer.time === undefined) lines.push(...markLines(own, ownFrame, sheet));
  }

  const overlay = markFigures(subject.marks, frame, sheet);
  if (film.hasCallouts) {
    const key = String([otherLens, area.x, area.y, area.width, area.height, overrides.explode]);
    const [from, to] = film.still ? [time, time] : [film.playback.from, film.playback.to];
    const lensAt = (when: number): Lens => (otherLens ? lens : paneLens(film, pane, when));
    const setting = { area, room: pane.room, size: measures.labelSize, from, to, overrides, lensAt };
    const callouts = memory.callouts.get(`${key} ${from}`) ?? layOutCallouts(subject, setting);
    if (memory.callouts.size > REMEMBERED_LAYOUTS) memory.callouts.clear();
    memory.callouts.set(`${key} ${from}`, callouts);
    overlay.push(...calloutFigures(subject.animation, callouts, frame, sheet));
  }

  const pen = { edgeWidth: lineWidth, hiddenDash: [HIDDEN_DASH[0] * lineWidth, HIDDEN_DASH[1] * lineWidth] } as const;
  const lighting = lightingAt(subject.animation, lens, time);
  return { view: { area, lens, mode, lighting, pen, solids, lines }, overlay };
}

function stylingOf(
  film: Film,
  layer: Layer,
  frame: Frame,
  request: ViewRequest,
): Omit<Styling, 'mode' | 'lineWidth' | 'keyPrefix'> {
  const { theme, options } = film;
  const { overrides = film.overrides, edges = options.edges ?? true } = request;
  const subject = film.subjects[layer.run];
  const { model } = subject.animation;
  const markedSection = sectionsIn(subject, frame);
  return {
    theme,
    edges,
    paints: film.paints[layer.run],
    sourceColors: usesSourceColors(subject.animation, options),
    backdrop: backdropOf(model),
    ghosted: withChildren(model, overrides.ghosted),
    selected: withChildren(model, overrides.selected),
    hiddenEdges: withChildren(model, overrides.hiddenEdges),
    sectionOf: (part) => overrides.section ?? markedSection(part),
    opacity: layer.opacity,
    tint: layer.tinted ? curveColor(theme, layer.run) : undefined,
  };
}

function coincide(a: Solid, b: Solid | undefined, modelSize: number): boolean {
  if (!b || a.copies || a.mesh.positions.length !== b.mesh.positions.length) return false;
  const isClose = (value: number, other: number, size: number): boolean => Math.abs(value - other) <= SAME_POSE * size;
  if (!a.matrix.every((value, i) => isClose(value, b.matrix[i], i < 12 ? 1 : modelSize))) return false;
  return a.mesh === b.mesh || a.mesh.positions.every((value, i) => value === b.mesh.positions[i]);
}

function groundOf(film: Film, pane: Pane, time: number, lineWidth: number): Line[] {
  const { animation, marks } = film.subjects[pane.layers[0].run];
  const grounds = marks.filter((mark) => mark.type === 'ground');
  const ground = grounds.length > 0 ? grounds.find((mark) => opacityAt(mark, time) > 0) : film.ground;
  if (!ground) return [];
  const color = ground.color ?? mix(film.theme.rule, film.theme.softInk, 0.15);
  const stroke = { color, opacity: opacityAt(ground, time), width: Math.max(1, 0.8 * lineWidth) };
  const centre = vectorAt(shotAt(film.shots[pane.shot], time).target, time);
  return groundLines(film.grid, ground.height, centre, animation.model.up, stroke);
}
