// Pages that are filled from the top down. All lengths are in points.
import type { Slide } from '../../../core/manual.js';
import type { Color, Vec2 } from '../../../core/vectors.js';
import { type Font, fitText, type TextBlock, textLines } from '../../../look/annotation/text.js';
import type { Figure, Picture, Rectangle } from '../../../look/picture.js';
import type { PdfPage } from '../../vector/pdf.js';
import type { Illustrations } from '../illustrations.js';

const PAPERS = { a4: [595.28, 841.89], letter: [612, 792] } as const;
export type Paper = keyof typeof PAPERS;

export const MARGIN = 36;
const FOOTER = 14;
/** Pictures are composed at this many pixels to a point, since their smallest line and text are in pixels. */
const PIXELS = 3;
export const INK: Color = [0.11, 0.14, 0.19];
export const MUTED: Color = [0.32, 0.38, 0.43];
export const RULE = { color: [0.82, 0.85, 0.88], opacity: 1, width: 0.6 } as const;

interface ManualPage extends PdfPage {
  readonly pictures: { picture: Picture; area: Rectangle }[];
  readonly photos: { bytes: Uint8Array; area: Rectangle }[];
  readonly figures: Figure[];
}

/** Text is never made smaller to save a line, so that all paragraphs have one size. */
/** Text is fitted in pixels, since a long word may shrink to the smallest size of a picture's text. */
export function wrapped(text: string, font: Font, width: number): TextBlock {
  const block = fitText(text, { ...font, size: PIXELS * font.size }, PIXELS * width, Infinity, [1]);
  return { ...block, size: block.size / PIXELS, width: block.width / PIXELS, height: block.height / PIXELS };
}

export class PageFlow {
  readonly pages: ManualPage[] = [];
  readonly size: Vec2;
  readonly width: number;
  y = Infinity;

  constructor(
    paper: Paper,
    private readonly illustrations: Illustrations,
  ) {
    this.size = PAPERS[paper];
    this.width = this.size[0] - 2 * MARGIN;
  }

  get page(): ManualPage {
    return this.pages[this.pages.length - 1];
  }

  /** The height that is left on this page. */
  get room(): number {
    return (this.page?.size[1] ?? 0) - MARGIN - FOOTER - this.y;
  }

  get pageHeight(): number {
    return this.size[1] - 2 * MARGIN - FOOTER;
  }

  startPage(size = this.size): void {
    this.pages.push({ size, pictures: [], photos: [], figures: [] });
    this.y = MARGIN;
  }

  /** Starts a new page unless this much room is left. */
  need(height: number): void {
    if (height > this.room + 1e-6 && this.y > MARGIN) this.startPage();
  }

  take(height: number): Rectangle {
    this.need(height);
    this.y += height;
    return { x: MARGIN, y: this.y - height, width: this.page.size[0] - 2 * MARGIN, height };
  }

  /** A paragraph across the page. It goes on to the next page line by line. */
  write(text: string, font: Font, color = INK): void {
    const block = wrapped(text, font, this.width);
    for (const line of block.lines) {
      const { x, y } = this.take(block.height / block.lines.length);
      this.place({ ...block, lines: [line] }, [x, y], color);
    }
    this.y += font.size / 3;
  }

  /** A heading stays on the page of the first `following` points of what it heads. */
  heading(text: string, size: number, following: number): void {
    this.need(2.6 * size + following);
    if (this.y > MARGIN) this.y += 0.7 * size;
    this.write(text, { size, bold: true });
  }

  place(block: TextBlock, at: Vec2, color = INK): void {
    this.page.figures.push(...textLines(block, at, { align: 'left', color }));
  }

  draw(slide: Slide, area: Rectangle, fontSize: number, pointsPerMetre?: number): void {
    const [width, height] = [area.width, area.height].map((side) => Math.max(1, Math.floor(PIXELS * side)));
    const pixelsPerMetre = pointsPerMetre && PIXELS * pointsPerMetre;
    const picture = this.illustrations(slide, { width, height, fontSize: PIXELS * fontSize, pixelsPerMetre });
    // The area is cut to whole pixels, so that the picture is not scaled again.
    this.page.pictures.push({ picture, area: { ...area, width: width / PIXELS, height: height / PIXELS } });
  }
}
