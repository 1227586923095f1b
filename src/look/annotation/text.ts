import type { Color, Vec2 } from '../../core/vectors.js';
import type { TextFigure } from '../picture.js';
import GLYPH_BLOCKS from './glyph-widths.json' with { type: 'json' };

export interface Font {
  readonly size: number;
  readonly bold?: boolean;
}

/** Text broken into lines that fit. */
export interface TextBlock extends Font {
  readonly lines: readonly string[];
  readonly width: number;
  readonly height: number;
}

/** The distance between two lines, in multiples of the font size. */
export const LINE_HEIGHT = 1.3;
/** The distance from the middle of a line down to its baseline, in multiples of the font size. */
const BASELINE_DROP = 0.36;
/** The width assumed for other characters, in font sizes. It is large, so that other scripts do not overflow. */
const UNKNOWN_WIDTH = 1.05;
/** The smallest font size that can be read, in pixels. */
export const MIN_FONT_SIZE = 8;
/** Text shrinks by these factors before it takes another line. */
const SHRINK_STEPS = [1, 0.92, 0.85];
const MIN_WORD_SHRINK = 0.6;
const ELLIPSIS = '…';

/** Node and the browser share one table, which scripts/glyph-widths.ts reads from the font, so their layouts agree. */
function glyphWidth(character: string, bold: boolean | undefined): number {
  const code = character.codePointAt(0) ?? 0;
  for (const block of GLYPH_BLOCKS) {
    const widths = bold ? block.bold : block.regular;
    if (code >= block.first && code < block.first + widths.length) return widths[code - block.first] / 100;
  }
  const [unaccented] = character.normalize('NFD');
  return unaccented === character ? UNKNOWN_WIDTH : glyphWidth(unaccented, bold);
}

export function textWidth(text: string, { size, bold }: Font): number {
  let width = 0;
  for (const character of text) width += glyphWidth(character, bold);
  return width * size;
}

/** The longest start of `text` that fits, and at least one character. */
function fittingStart(text: string, font: Font, width: number): string {
  let start = '';
  let used = 0;
  for (const character of text) {
    used += textWidth(character, font);
    if (used > width && start) break;
    start += character;
  }
  return start;
}

/** Cuts a line short with an ellipsis, if it does not fit. */
export function shorten(text: string, font: Font, width: number): string {
  if (textWidth(text, font) <= width) return text;
  return fittingStart(text, font, width - textWidth(ELLIPSIS, font)).trimEnd() + ELLIPSIS;
}

/** Cuts the middle out of a name that does not fit, since the names of runs and signals often differ only at the end. */
export function shortenMiddle(name: string, font: Font, width: number): string {
  if (textWidth(name, font) <= width) return name;
  const reversed = (text: string): string => [...text].reverse().join('');
  const end = reversed(fittingStart(reversed(name), font, (width - textWidth(ELLIPSIS, font)) / 2));
  return shorten(name, font, width - textWidth(end, font)) + end.trimStart();
}

/** Breaks at blanks, or else after a hyphen or the like. It breaks within a word only if that is longer than a line. */
function wrap(text: string, font: Font, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    for (let rest = paragraph.replace(/[\s\p{Cc}]+/gu, ' ').trim(); rest; ) {
      const fitting = fittingStart(rest, font, width);
      const blank = fitting === rest ? -1 : rest.lastIndexOf(' ', fitting.length);
      const joint = fitting === rest ? -1 : fitting.search(/[-_/,][^-_/,]*$/);
      const line = blank > 0 ? rest.slice(0, blank) : joint > 0 ? rest.slice(0, joint + 1) : fitting;
      lines.push(line);
      rest = rest.slice(line.length).trimStart();
    }
    return lines;
  });
}

function blockOf(lines: readonly string[], font: Font): TextBlock {
  const width = Math.max(0, ...lines.map((line) => textWidth(line, font)));
  return { ...font, lines, width, height: lines.length * font.size * LINE_HEIGHT };
}

/** Fits text into a box: by shrinking it a little, then wrapping it, then shrinking it more, and at last cutting it. */
export function fitText(text: string, font: Font, width: number, height: number, shrinks = SHRINK_STEPS): TextBlock {
  // A word that is too long for a line makes the text smaller before it is broken.
  const longest = Math.max(...text.split(/\s+|(?<=[-_/,])/).map((word) => textWidth(word, font)));
  const fullSize = font.size * (longest > width && width > MIN_WORD_SHRINK * longest ? (0.99 * width) / longest : 1);
  const sized = (share: number): Font => ({ ...font, size: Math.max(MIN_FONT_SIZE, fullSize * share) });
  const attempt = (share: number): TextBlock => blockOf(wrap(text, sized(share), width), sized(share));
  const gentle = shrinks.map(attempt);
  const fewest = Math.min(...gentle.map(({ lines }) => lines.length));
  let block = gentle.find(({ lines }) => lines.length === fewest) ?? gentle[0];
  while (block.height > height && block.size > MIN_FONT_SIZE) block = attempt((0.92 * block.size) / fullSize);

  const room = Math.max(1, Math.floor(height / (block.size * LINE_HEIGHT)));
  if (block.height <= height || block.lines.length <= room) return block;
  const last = shorten(block.lines.slice(room - 1).join(' '), block, width);
  return blockOf([...block.lines.slice(0, room - 1), last], { ...font, size: block.size });
}

export interface TextStyle {
  readonly align: TextFigure['align'];
  readonly color: Color;
  readonly opacity?: number;
}

/** One line, whose middle is at the height of `at`. */
export function textLine(text: string, at: Vec2, { size, bold }: Font, style: TextStyle): TextFigure {
  const { align, color, opacity = 1 } = style;
  return { type: 'text', text, at: [at[0], at[1] + size * BASELINE_DROP], align, size, bold, fill: { color, opacity } };
}

/** A block whose top is at the height of `at`. */
export function textLines(block: TextBlock, [x, top]: Vec2, style: TextStyle): TextFigure[] {
  return block.lines.map((line, i) => textLine(line, [x, top + (i + 0.5) * block.size * LINE_HEIGHT], block, style));
}
