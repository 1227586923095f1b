import { maxOf } from '../../../core/collections.js';
import type { Manual } from '../../../core/manual.js';
import type { Vec2 } from '../../../core/vectors.js';
import { textLine } from '../../../look/annotation/text.js';
import { drawCard, drawNumber, measureCard } from './cards.js';
import { INK, MUTED, type PageFlow, wrapped } from './page-flow.js';

const GAP = 5;
const COLUMNS = 2;
const POINTS_PER_METRE = 72 / 0.0254;
/** The scale bar is this many marks of 10 mm long. */
const BAR_MARKS = 5;
/** A part at its true size has a cell of at least this width, and is left out if it is higher than this. */
const [MIN_CELL, MAX_TRUE_HEIGHT] = [112, 200];

export function writePartsList(flow: PageFlow, { labels, groups }: Manual): void {
  const width = (flow.width - (COLUMNS - 1) * GAP) / COLUMNS;
  flow.heading(labels.parts, 16, 100);
  for (const { heading, items } of groups) {
    flow.heading(heading, 11, 70);
    const cards = items.map((item) => measureCard(item, width, 'inList'));
    for (let first = 0; first < cards.length; first += COLUMNS) {
      const row = cards.slice(first, first + COLUMNS);
      const height = maxOf(row, (card) => card.height);
      const { x, y } = flow.take(height + GAP);
      for (const [i, card] of row.entries()) drawCard(flow, card, { x: x + i * (width + GAP), y, width, height });
    }
  }
}

/** A fitter lays a screw on its picture to find which one it is. */
export function writeTrueSizes(flow: PageFlow, { labels, groups }: Manual): void {
  const cells = groups
    .flatMap(({ items }) => items)
    .flatMap(({ part }) => {
      if (!part.trueSize) return [];
      const [width, height] = part.trueSize.extent.map((side) => side * POINTS_PER_METRE + 6);
      const cell = Math.max(MIN_CELL, width);
      const label = wrapped(part.name, { size: 8 }, cell - 20);
      return width <= flow.width && height <= MAX_TRUE_HEIGHT
        ? { part, slide: part.trueSize, width, height, cell, label }
        : [];
    });
  const rows: (typeof cells)[] = [];
  let used = Infinity;
  for (const one of cells) {
    if (used + one.cell > flow.width) [used, rows[rows.length]] = [0, []];
    rows[rows.length - 1].push(one);
    used += one.cell + 2 * GAP;
  }
  let barPage: unknown;
  for (const [i, row] of rows.entries()) {
    const [height, labelHeight] = [
      maxOf(row, (one) => one.height),
      maxOf(row, ({ label }) => Math.max(18, label.height)),
    ];
    if (i === 0) flow.heading(labels.trueSize, 11, 30 + height + labelHeight + 2 * GAP);
    flow.need(height + labelHeight + 2 * GAP);
    if (flow.page !== barPage) writeScaleBar(flow, labels.trueSizeNote);
    barPage = flow.page;
    let { x, y } = flow.take(height + labelHeight + 2 * GAP);
    for (const one of row) {
      flow.draw(
        one.slide,
        { x, y: y + height - one.height, width: one.width, height: one.height },
        6,
        POINTS_PER_METRE,
      );
      drawNumber(flow, one.part.number, [x + 9, y + height + 10]);
      flow.place(one.label, [x + 20, y + height + 4]);
      x += one.cell + 2 * GAP;
    }
  }
}

function writeScaleBar(flow: PageFlow, note: string): void {
  const { x, y } = flow.take(30);
  const marks = Array.from({ length: BAR_MARKS + 1 }, (_, i) => x + 4 + 0.01 * i * POINTS_PER_METRE);
  const line = (...points: Vec2[]): void =>
    void flow.page.figures.push({ type: 'path', points, stroke: { color: INK, opacity: 1, width: 0.7 } });
  line([marks[0], y + 9], [marks[BAR_MARKS], y + 9]);
  for (const [i, at] of marks.entries()) {
    line([at, y + 3], [at, y + 9]);
    flow.page.figures.push(textLine(String(10 * i), [at, y + 16], { size: 7 }, { align: 'center', color: INK }));
  }
  const left = marks[BAR_MARKS] + 16;
  flow.place(wrapped(note, { size: 9 }, flow.width + x - left), [left, y], MUTED);
}
