import type { Figure, View } from '../../look/picture.js';
import { cssColor, drawFigures } from './figures.js';
import { Painter, type Sheet } from './painter.js';

/** What one area of the stage shows. */
export interface Shot {
  readonly view: View;
  readonly figures: readonly Figure[];
}

/** The stage's two canvases: the solids, and the flat marks over them. */
export class Easel {
  readonly painter = new Painter(document.createElement('canvas'));
  readonly marks = document.createElement('canvas');

  show(shots: readonly Shot[], sheet: Sheet): void {
    this.paintSolids(shots, sheet);
    const { width, height } = this.painter.canvas;
    if (this.marks.width !== width || this.marks.height !== height) Object.assign(this.marks, { width, height });
    const context = contextOf(this.marks);
    context.clearRect(0, 0, width, height);
    drawMarks(context, shots, sheet);
  }

  /** Draws solids and marks into one canvas, and then the overlay, which may reach below the sheet. */
  print(shots: readonly Shot[], overlay: readonly Figure[], sheet: Sheet, canvas: HTMLCanvasElement): void {
    this.paintSolids(shots, sheet);
    const context = contextOf(canvas);
    context.fillStyle = cssColor(sheet.background);
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(this.painter.canvas, 0, 0);
    drawMarks(context, shots, sheet);
    context.save();
    context.scale(sheet.ratio, sheet.ratio);
    drawFigures(context, overlay);
    context.restore();
  }

  private paintSolids(shots: readonly Shot[], sheet: Sheet): void {
    this.painter.paint(
      shots.map(({ view }) => view),
      sheet,
    );
  }
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('this browser cannot draw on a canvas');
  return context;
}

function drawMarks(context: CanvasRenderingContext2D, shots: readonly Shot[], { ratio }: Sheet): void {
  for (const { view, figures } of shots) {
    const { x, y, width, height } = view.area;
    context.save();
    context.scale(ratio, ratio);
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    drawFigures(context, figures);
    context.restore();
  }
}
