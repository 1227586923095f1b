import { InputError } from '../core/errors.js';
import { type Keys, numberAt } from '../core/keys.js';
import { type Color, clamp, type Vec2 } from '../core/vectors.js';
import { type Axis, fixedAxis, roomyAxis } from './axis.js';
import type { Chart, Curve } from './curves.js';
import type { Shoot } from './film.js';
import { type LegendEntry, legendFigures } from './legend.js';
import type { Measures } from './measures.js';
import { formatNumber } from './numbers.js';
import type { Figure, Rectangle, Stroke } from './picture.js';
import { unitText, VALUE_RESOLUTION } from './quantities.js';
import { inset } from './rectangles.js';
import { LINE_HEIGHT, shorten, textLine, textWidth } from './text.js';
import { curveColor, type Theme } from './theme.js';

interface Panel {
  readonly chart: Chart;
  readonly frame: Rectangle;
  readonly values: Axis;
}

/** Charts stacked on one time axis. */
export interface Plots {
  readonly panels: readonly Panel[];
  readonly times: Axis;
  /** Everything that does not move. */
  readonly figures: readonly Figure[];
}

/** Tell apart the signals of one run where colour already tells the runs; in line widths. */
const DASHES = [undefined, [6, 4], [1.5, 3], [10, 3, 2, 3], [12, 6], [3, 3]];
const CURVE_WEIGHT = 1.6;
/** In type sizes. */
const HEADING_HEIGHT = 2;
const LOWEST_FRAME = 2;
const TICK_SPACING: Vec2 = [4.5, 2.2];

const fraction = ({ low, high }: Axis, value: number): number => (value - low) / (high - low);
const pixelOf = ({ frame, values }: Panel, times: Axis, [time, value]: Vec2): Vec2 => [
  frame.x + frame.width * fraction(times, time),
  frame.y + frame.height * (1 - fraction(values, value)),
];

export function layOutPlots(
  shoot: Shoot,
  charts: readonly Chart[],
  area: Rectangle,
  measures: Measures,
  theme: Theme,
): Plots {
  const { from, to } = shoot.playback;
  const size = measures.smallSize;
  const inner = inset(area, {
    left: 0.5 * measures.margin,
    right: 1.3 * measures.margin,
    bottom: 0.6 * measures.margin + 2.6 * size,
  });
  const slot = inner.height / charts.length;
  const height = slot - HEADING_HEIGHT * size;
  if (!(to > from)) throw new InputError('--plot needs a span of time, but this input is a single instant');
  if (height < LOWEST_FRAME * size) {
    throw new InputError(
      `there is no room for ${charts.length} curve panel${charts.length > 1 ? 's' : ''} in this picture`,
      {
        advice: 'Give a larger --size, or let curves share a panel: --plot A,B.',
      },
    );
  }

  const samples = charts.map(({ curves }) => curves.map(({ keys }) => outlineOf(keys, from, to, inner.width)));
  const axes = samples.map((outlines) => {
    const values = outlines.flat().flatMap(([, value]) => (Number.isFinite(value) ? value : []));
    const [least, most] = [
      values.reduce((a, b) => Math.min(a, b), Infinity),
      values.reduce((a, b) => Math.max(a, b), -Infinity),
    ];
    return roomyAxis(least, most, Math.min(6, height / (TICK_SPACING[1] * size)));
  });
  const gutter =
    Math.max(...axes.flatMap(({ ticks }) => ticks.map(({ text }) => textWidth(text, { size })))) + 0.5 * size;
  const width = Math.max(1, inner.width - gutter);
  const times = fixedAxis(from, to, Math.min(8, width / (TICK_SPACING[0] * size)));
  const panels = charts.map((chart, i) => {
    const frame = { x: inner.x + gutter, y: inner.y + i * slot + HEADING_HEIGHT * size, width, height };
    return { chart, frame, values: axes[i] };
  });

  const figures = panels.flatMap((panel, i) => {
    const strokes = panel.chart.curves.map((curve) => strokeOf(curve, shoot, measures, theme));
    const curves = samples[i].flatMap((outline, k) =>
      finiteStretches(outline).map(
        (points): Figure => ({
          type: 'path',
          points: points.map((point) => pixelOf(panel, times, point)),
          stroke: strokes[k],
        }),
      ),
    );
    return [...gridFigures(panel, times, measures, theme), ...headingFigures(panel, shoot, measures, theme), ...curves];
  });
  return { panels, times, figures: [...figures, ...timeLabels(panels[panels.length - 1], times, measures, theme)] };
}

const colorOf = ({ run, rank }: Curve, { runs }: Shoot, theme: Theme): Color =>
  curveColor(theme, runs.length > 1 ? run : rank);

function strokeOf(curve: Curve, shoot: Shoot, { lineWidth }: Measures, theme: Theme): Stroke {
  const dash = shoot.runs.length > 1 ? DASHES[curve.rank]?.map((part) => part * lineWidth) : undefined;
  return { color: colorOf(curve, shoot, theme), opacity: 1, width: CURVE_WEIGHT * lineWidth, dash };
}

/** The points of a curve, thinned to the lowest and the highest in each column of pixels, so that no peak is lost. */
export function outlineOf(keys: Keys, from: number, to: number, columns: number): Vec2[] {
  const { times, values } = keys;
  const isConstant = times.length === 1;
  const [start, end] = isConstant ? [from, to] : [Math.max(from, times[0]), Math.min(to, times[times.length - 1])];
  if (start > end) return [];
  const columnOf = (key: number): number => Math.floor(((times[key] - from) / (to - from)) * columns);
  const points: Vec2[] = [[start, numberAt(keys, start)]];
  for (let key = 0; key < times.length && times[key] <= end; key++) {
    if (times[key] <= start) continue;
    const first = key;
    let [lowest, highest] = [key, key];
    for (; key + 1 < times.length && times[key + 1] <= end && columnOf(key + 1) === columnOf(first); key++) {
      if (values[key + 1] < values[lowest]) lowest = key + 1;
      if (values[key + 1] > values[highest]) highest = key + 1;
    }
    if (keys.stepped) points.push([times[first], values[first - 1]]);
    for (const kept of new Set([first, Math.min(lowest, highest), Math.max(lowest, highest), key]))
      points.push([times[kept], values[kept]]);
  }
  return [...points, [end, numberAt(keys, end)]];
}

/** A value that is not a number leaves a gap. */
function finiteStretches(points: readonly Vec2[]): Vec2[][] {
  const stretches: Vec2[][] = [[]];
  for (const point of points) {
    if (Number.isFinite(point[1])) stretches[stretches.length - 1].push(point);
    else stretches.push([]);
  }
  return stretches.filter((stretch) => stretch.length > 1);
}

function gridFigures(panel: Panel, times: Axis, { smallSize: size, lineWidth }: Measures, theme: Theme): Figure[] {
  const { frame, values } = panel;
  const line = (color: Color, ...points: Vec2[]): Figure => ({
    type: 'path',
    points: points.map((point) => pixelOf(panel, times, point)),
    stroke: { color, opacity: 1, width: Math.max(1, 0.7 * lineWidth) },
  });
  return [
    ...times.ticks.map(({ value }) => line(theme.rule, [value, values.low], [value, values.high])),
    ...values.ticks.flatMap(({ value, text }) => [
      line(theme.rule, [times.low, value], [times.high, value]),
      textLine(
        text,
        [frame.x - 0.4 * size, pixelOf(panel, times, [times.low, value])[1]],
        { size },
        { align: 'right', color: theme.softInk },
      ),
    ]),
    line(theme.softInk, [times.low, values.high], [times.low, values.low], [times.high, values.low]),
  ];
}

function timeLabels(panel: Panel, times: Axis, { smallSize: size }: Measures, theme: Theme): Figure[] {
  const { frame } = panel;
  const y = frame.y + frame.height + 1.05 * size;
  const style = { align: 'center', color: theme.softInk } as const;
  return [
    ...times.ticks.map(({ value, text }) => textLine(text, [pixelOf(panel, times, [value, 0])[0], y], { size }, style)),
    textLine('time (s)', [frame.x + frame.width / 2, y + LINE_HEIGHT * size], { size }, style),
  ];
}

const headingHeight = ({ frame }: Panel, size: number): number => frame.y - 0.9 * size;

/** Only a chart of one signal has room for its current values. */
const readoutsOf = ({ chart }: Panel): readonly Curve[] =>
  chart.names.length === 1 && chart.curves.length <= 3 ? chart.curves : [];

function readoutText({ values }: Panel, value: number): string {
  const largest = Math.max(Math.abs(values.low), Math.abs(values.high));
  return formatNumber(value, (values.high - values.low) * VALUE_RESOLUTION, largest);
}

function readoutWidth(panel: Panel, size: number): number {
  return (
    Math.max(...[panel.values.low, panel.values.high].map((value) => textWidth(readoutText(panel, value), { size }))) +
    0.8 * size
  );
}

function headingFigures(panel: Panel, shoot: Shoot, measures: Measures, theme: Theme): Figure[] {
  const { chart, frame } = panel;
  const font = { size: measures.smallSize };
  const unit = unitText(chart.unit) && ` (${unitText(chart.unit)})`;
  const at: Vec2 = [frame.x, headingHeight(panel, font.size)];
  const room = frame.width - readoutsOf(panel).length * readoutWidth(panel, font.size);
  if (chart.names.length === 1) {
    const name = shorten(chart.names[0], font, room - textWidth(unit, font));
    return [textLine(name + unit, at, font, { align: 'left', color: theme.ink })];
  }
  const entries = chart.names.map((name, rank): LegendEntry => {
    const stroke = strokeOf({ ...chart.curves[0], rank }, shoot, measures, theme);
    return { text: name, stroke: shoot.runs.length > 1 ? { ...stroke, color: theme.ink } : stroke };
  });
  const unitAt: Vec2 = [frame.x + frame.width, at[1]];
  return [
    ...legendFigures(entries, at, room - textWidth(unit, font), font, theme),
    textLine(unit.trim(), unitAt, font, { align: 'right', color: theme.ink }),
  ];
}

/** A line across each panel at `time`, with a dot on each curve. */
export function cursorFigures(plots: Plots, shoot: Shoot, time: number, measures: Measures, theme: Theme): Figure[] {
  const { times } = plots;
  const { lineWidth, smallSize: size } = measures;
  const now = clamp(time, times.low, times.high);
  return plots.panels.flatMap((panel) => {
    const { frame, chart, values } = panel;
    const ends = [values.low, values.high].map((value) => pixelOf(panel, times, [now, value]));
    const cursor: Figure = { type: 'path', points: ends, stroke: { color: theme.ink, opacity: 0.6, width: lineWidth } };
    const dots = chart.curves.flatMap((curve): Figure[] => {
      const value = numberAt(curve.keys, now);
      const fill = { color: colorOf(curve, shoot, theme), opacity: 1 };
      const stroke = { color: theme.background, opacity: 1, width: lineWidth };
      const isShown = value >= values.low && value <= values.high;
      return isShown
        ? [{ type: 'circle', centre: pixelOf(panel, times, [now, value]), radius: 4.5 * lineWidth, fill, stroke }]
        : [];
    });
    const readouts = readoutsOf(panel).map((curve, i, all) => {
      const x = frame.x + frame.width - (all.length - 1 - i) * readoutWidth(panel, size);
      const style = { align: 'right', color: colorOf(curve, shoot, theme) } as const;
      return textLine(readoutText(panel, numberAt(curve.keys, now)), [x, headingHeight(panel, size)], { size }, style);
    });
    return [cursor, ...dots, ...readouts];
  });
}
