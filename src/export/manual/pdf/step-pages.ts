// Steps lie in rows of one or two, and their pictures grow until the page is full.
import { maxOf, sumBy } from '../../../core/collections.js';
import type { ManualStep } from '../../../core/manual.js';
import { type Color, clamp } from '../../../core/vectors.js';
import type { TextBlock } from '../../../look/annotation/text.js';
import type { Rectangle } from '../../../look/picture.js';
import { aspectOf } from '../illustrations.js';
import { type Card, drawCard, measureCard } from './cards.js';
import { INK, MARGIN, MUTED, type PageFlow, RULE, wrapped } from './page-flow.js';

interface Cell {
  readonly step: ManualStep;
  readonly width: number;
  readonly blocks: readonly { readonly block: TextBlock; readonly color: Color }[];
  readonly cards: readonly Card[];
  /** The height of all that is above its picture. */
  readonly head: number;
  /** The least height that its picture may have, and the greatest that is of use. */
  readonly picture: readonly [number, number];
}

const [GAP, COLUMN_GAP, ROW_GAP] = [3, 18, 10];
const OVERVIEW = { width: 84, height: 63 };
const MAX_CARDS_WIDTH = 252;
const PICTURE_HEIGHT = { least: 135, tight: 140, usual: 215, most: 480 };
/** A picture that is wider than this for its height takes a row of its own. */
const WIDE = 1.9;
const BALLOON_FONT = 9.5;
const WARNING_COLOR: Color = [0.65, 0.2, 0.02];
const SUBASSEMBLY_RULE = { color: [0.55, 0.65, 0.76], opacity: 1, width: 2 } as const;

function measureCell(step: ManualStep, width: number, hasPhoto: boolean): Cell {
  const { number, title, within, text, warnings, items, slide, overview } = step;
  const blocks = [
    {
      block: wrapped(number === undefined ? title : `${number}. ${title}`, { size: 12, bold: true }, width),
      color: INK,
    },
    ...(within === undefined ? [] : [{ block: wrapped(within, { size: 8.5 }, width), color: MUTED }]),
    ...text.map((line) => ({ block: wrapped(line, { size: 9.5 }, width), color: INK })),
    ...warnings.map((line) => ({ block: wrapped(line, { size: 9.5, bold: true }, width), color: WARNING_COLOR })),
  ];
  const cards = items.map((item) => measureCard(item, cardsWidth(step, width), 'inStep'));
  const head =
    2 * GAP +
    sumBy(blocks, ({ block }) => block.height + GAP) +
    Math.max(
      sumBy(cards, ({ height }) => height + GAP),
      overview ? OVERVIEW.height + GAP : 0,
    );
  const natural = slide ? width / aspectOf(slide) : 0;
  const { least, usual, most } = PICTURE_HEIGHT;
  const picture: Cell['picture'] = hasPhoto
    ? [usual, most]
    : slide
      ? [clamp(0.8 * natural, least, usual), clamp(1.3 * natural, usual, most)]
      : [0, 0];
  return { step, width, blocks, cards, head, picture };
}

const cardsWidth = ({ overview }: ManualStep, width: number): number =>
  Math.min(MAX_CARDS_WIDTH, width - (overview ? OVERVIEW.width + GAP : 0));
const heightOf = (row: readonly Cell[], which: 0 | 1): number =>
  maxOf(row, ({ head, picture }) => head + picture[which]) + ROW_GAP;

/** Smaller pictures are better than a gap at the foot of a page. */
const tightHeightOf = (row: readonly Cell[]): number =>
  maxOf(row, ({ head, picture }) => head + Math.min(picture[0], PICTURE_HEIGHT.tight)) + ROW_GAP;

function rowsOf(flow: PageFlow, steps: readonly ManualStep[]): Cell[][] {
  const half = (flow.width - COLUMN_GAP) / 2;
  const isNarrow = (step: ManualStep | undefined): boolean =>
    step !== undefined &&
    step.photo === undefined &&
    (!step.slide?.arrows?.length || aspectOf(step.slide) < WIDE) &&
    heightOf([measureCell(step, half, false)], 0) < 0.7 * flow.pageHeight;
  const rows: Cell[][] = [];
  for (let i = 0; i < steps.length; i += rows[rows.length - 1].length) {
    const some = steps.slice(i, isNarrow(steps[i]) && isNarrow(steps[i + 1]) ? i + 2 : i + 1);
    rows.push(some.map((step) => measureCell(step, some.length > 1 ? half : flow.width, step.photo !== undefined)));
  }
  return rows;
}

/** `photos` are the steps' own, as PNG or JPEG. */
export function writeSteps(
  flow: PageFlow,
  heading: string,
  steps: readonly ManualStep[],
  photos: ReadonlyMap<ManualStep, Uint8Array>,
): void {
  const rows = rowsOf(flow, steps);
  flow.heading(heading, 16, rows.length > 0 ? tightHeightOf(rows[0]) : 0);
  while (rows.length > 0) {
    flow.need(tightHeightOf(rows[0]));
    if (tightHeightOf(rows[0]) > flow.pageHeight) {
      writeLongStep(flow, (rows.shift() ?? [])[0], photos);
      continue;
    }
    const spareWith = (count: number): number => flow.room - sumBy(rows.slice(0, count), (row) => heightOf(row, 0));
    const fitsTightly = (count: number): boolean => sumBy(rows.slice(0, count), tightHeightOf) <= flow.room;
    let count = 1;
    while (count < rows.length && fitsTightly(count + 1) && spareWith(count + 1) > -spareWith(count)) count++;
    const spare = spareWith(count);
    const page = rows.splice(0, count);
    const limitOf = (row: readonly Cell[]): number => (spare < 0 ? tightHeightOf(row) : heightOf(row, 1));
    const range = sumBy(page, (row) => limitOf(row) - heightOf(row, 0));
    // The last page is filled only as far as its pictures gain from it.
    const share = range === 0 ? 0 : rows.length > 0 ? spare / range : Math.min(1, spare / range);
    for (const row of page) {
      const { x, y, height } = flow.take(heightOf(row, 0) + share * (limitOf(row) - heightOf(row, 0)));
      for (const [i, cell] of row.entries())
        drawCell(
          flow,
          cell,
          { x: x + i * (cell.width + COLUMN_GAP), y, width: cell.width, height: height - ROW_GAP },
          photos.get(cell.step),
        );
    }
  }
}

/** A step whose text is longer than a page runs on to the next. */
function writeLongStep(flow: PageFlow, cell: Cell, photos: ReadonlyMap<ManualStep, Uint8Array>): void {
  for (const { block, color } of cell.blocks) flow.write(block.lines.join('\n'), block, color);
  for (const card of cell.cards)
    drawCard(flow, card, {
      ...flow.take(card.height + GAP),
      width: cardsWidth(cell.step, cell.width),
      height: card.height,
    });
  if (cell.picture[0] > 0) drawPictures(flow, cell.step, flow.take(PICTURE_HEIGHT.usual), photos.get(cell.step));
}

function drawCell(
  flow: PageFlow,
  { step, blocks, cards, head }: Cell,
  area: Rectangle,
  photo: Uint8Array | undefined,
): void {
  const { x, width } = area;
  flow.page.figures.push({
    type: 'path',
    points: [
      [x, area.y],
      [x + width, area.y],
    ],
    stroke: step.within === undefined ? RULE : SUBASSEMBLY_RULE,
  });
  let y = area.y + 2 * GAP;
  for (const { block, color } of blocks) {
    flow.place(block, [x, y], color);
    y += block.height + GAP;
  }
  if (step.overview) flow.draw(step.overview, { x: x + width - OVERVIEW.width, y, ...OVERVIEW }, 5.5);
  for (const card of cards) {
    drawCard(flow, card, { x, y, width: cardsWidth(step, width), height: card.height });
    y += card.height + GAP;
  }
  drawPictures(flow, step, { x, y: area.y + head, width, height: area.height - head }, photo);
}

function drawPictures(flow: PageFlow, { slide }: ManualStep, area: Rectangle, photo: Uint8Array | undefined): void {
  const width = slide && photo ? (area.width - COLUMN_GAP) / 2 : area.width;
  if (slide) flow.draw(slide, { ...area, width }, BALLOON_FONT);
  if (photo) flow.page.photos.push({ bytes: photo, area: { ...area, x: MARGIN + area.width - width, width } });
}
