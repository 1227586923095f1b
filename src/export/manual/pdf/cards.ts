// A line of a parts list: its number, its picture, its name and its count.
import { sumBy } from '../../../core/collections.js';
import type { StepItem } from '../../../core/manual.js';
import type { Color, Vec2 } from '../../../core/vectors.js';
import { type TextBlock, textLine } from '../../../look/annotation/text.js';
import type { Rectangle } from '../../../look/picture.js';
import { WHITE } from '../../../look/style/color.js';
import { INK, MUTED, type PageFlow, RULE, wrapped } from './page-flow.js';

export interface Card {
  readonly item: StepItem;
  readonly picture: Vec2;
  readonly blocks: readonly { readonly block: TextBlock; readonly color: Color }[];
  readonly height: number;
}

const PADDING = 3;
const NUMBER_WIDTH = 20;
const PICTURES = { inList: [66, 52], inStep: [40, 30] } as const;

/** Cards grow with their names, since the end of a name is often what tells two parts apart. */
export function measureCard(item: StepItem, width: number, place: keyof typeof PICTURES): Card {
  const picture = PICTURES[place];
  const room = width - NUMBER_WIDTH - picture[0] - 3 * PADDING;
  const { name, shortName, details } = item.part;
  const blocks = [
    { block: wrapped(place === 'inList' ? name : shortName, { size: 9 }, room), color: INK },
    { block: wrapped(item.amount, { size: 9, bold: true }, room), color: INK },
    ...(place === 'inList' ? details : []).map((line) => ({ block: wrapped(line, { size: 8 }, room), color: MUTED })),
  ];
  return {
    item,
    picture,
    blocks,
    height:
      Math.max(
        picture[1],
        sumBy(blocks, ({ block }) => block.height),
      ) +
      2 * PADDING,
  };
}

export function drawCard(flow: PageFlow, { item: { part }, picture, blocks }: Card, area: Rectangle): void {
  const middle = area.y + area.height / 2;
  flow.page.figures.push({ type: 'box', area, radius: 4, stroke: RULE });
  drawNumber(flow, part.number, [area.x + PADDING + NUMBER_WIDTH / 2 - 1, middle]);
  const x = area.x + PADDING + NUMBER_WIDTH;
  if (part.slide) flow.draw(part.slide, { x, y: middle - picture[1] / 2, width: picture[0], height: picture[1] }, 4);
  let y = middle - sumBy(blocks, ({ block }) => block.height) / 2;
  for (const { block, color } of blocks) {
    flow.place(block, [x + picture[0] + PADDING, y], color);
    y += block.height;
  }
}

export function drawNumber(flow: PageFlow, number: number, centre: Vec2): void {
  flow.page.figures.push(
    { type: 'circle', centre, radius: 8, fill: { color: INK, opacity: 1 } },
    textLine(String(number), centre, { size: number < 100 ? 9 : 6.5, bold: true }, { align: 'center', color: WHITE }),
  );
}
