import { loadImage, Path2D, PDFDocument, type SKRSContext2D } from '@napi-rs/canvas';
import type { Host } from '../../core/host.js';
import type { Vec2 } from '../../core/vectors.js';
import type { Figure, Picture, Rectangle } from '../../look/picture.js';
import { cssColor } from '../../look/style/color.js';
import { FigurePainter } from '../../render/raster/figures.js';
import { drawPicture } from '../../render/vector/draw-picture.js';
import { SEAM_WIDTH, type ShapePaths } from '../../render/vector/drawing.js';
import { rgbaCanvas } from '../rgba-canvas.js';

/** Sizes and places are in points, from the top left corner. */
export interface PdfPage {
  readonly size: Vec2;
  /** Each is drawn as large as fits in the middle of its area. */
  readonly pictures: readonly { readonly picture: Picture; readonly area: Rectangle }[];
  /** PNG or JPEG images, fitted in the same way. */
  readonly photos?: readonly { readonly bytes: Uint8Array; readonly area: Rectangle }[];
  /** These are drawn last. */
  readonly figures?: readonly Figure[];
}

const JPEG_QUALITY = 92;

/** A PDF in which text is text. A drawing is made of paths, unless `pixelsOf` gives its views as RGBA. */
export async function encodePdf(
  pages: Iterable<PdfPage>,
  title: string,
  host: Pick<Host, 'packageFile'>,
  pixelsOf?: (picture: Picture) => Promise<Uint8Array | undefined>,
): Promise<Uint8Array> {
  const painter = new FigurePainter(host);
  const document = new PDFDocument({
    title: title.replace(/\p{Cc}/gu, ' '),
    creator: 'animengine',
    encodingQuality: JPEG_QUALITY,
  });
  for (const { size, pictures, photos = [], figures = [] } of pages) {
    const context = document.beginPage(...size) as SKRSContext2D;
    const drawFigures = (list: readonly Figure[]): void => {
      for (const figure of list) isolated(context, () => painter.drawOn(context, figure));
    };
    for (const { bytes, area } of photos) {
      const image = await loadImage(bytes);
      fitted(context, image, area, () => context.drawImage(image, 0, 0));
    }
    for (const { picture, area } of pictures) {
      const pixels = await pixelsOf?.(picture);
      const { width, height, background, groups, overlay } = drawPicture(pixels ? { ...picture, views: [] } : picture);
      fitted(context, picture, area, () => {
        const whole = { x: 0, y: 0, width, height };
        if (background) drawFigures([{ type: 'box', area: whole, radius: 0, fill: { color: background, opacity: 1 } }]);
        if (pixels) context.drawImage(rgbaCanvas(pixels, width, height), 0, 0);
        for (const shape of groups.flatMap((group) => group.shapes))
          isolated(context, () => drawShapePaths(context, shape));
        drawFigures(overlay);
      });
    }
    drawFigures(figures);
    document.endPage();
  }
  return document.close();
}

function isolated(context: SKRSContext2D, draw: () => void): void {
  context.save();
  draw();
  context.restore();
}

function fitted(context: SKRSContext2D, size: Omit<Rectangle, 'x' | 'y'>, area: Rectangle, draw: () => void): void {
  const { width, height } = size;
  const scale = Math.min(area.width / width, area.height / height);
  isolated(context, () => {
    context.translate(area.x + (area.width - scale * width) / 2, area.y + (area.height - scale * height) / 2);
    context.scale(scale, scale);
    draw();
  });
}

function drawShapePaths(context: SKRSContext2D, { origin, opacity, faces, hatches, lines }: ShapePaths): void {
  context.translate(...origin);
  context.lineJoin = 'round';
  context.lineWidth = SEAM_WIDTH;
  context.globalAlpha = opacity;
  for (const { path, color } of faces) {
    const outline = new Path2D(path);
    context.fillStyle = cssColor(color);
    context.strokeStyle = cssColor(color);
    context.fill(outline);
    // The canvas cannot fade a group, so on a translucent face the seam would show as a darker line.
    if (opacity >= 1) context.stroke(outline);
  }
  for (const { path, fill } of hatches) {
    context.globalAlpha = opacity * fill.opacity;
    context.fillStyle = cssColor(fill.color);
    context.fill(new Path2D(path));
  }
  for (const { path, stroke, squareEnds } of lines) {
    context.globalAlpha = opacity * stroke.opacity;
    context.strokeStyle = cssColor(stroke.color);
    context.lineWidth = stroke.width;
    context.lineCap = squareEnds ? 'butt' : 'round';
    context.setLineDash([...(stroke.dash ?? [])]);
    context.stroke(new Path2D(path));
  }
}
