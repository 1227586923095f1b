import type { Figure, View } from '../../look/picture.js';
import { drawFigures } from './figures.js';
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
    drawMarks(this.cleared(this.marks), shots, sheet);
  }

  /** Draws solids and marks into one canvas. */
  print(shots: readonly Shot[], sheet: Sheet, canvas: HTMLCanvasElement): void {
    this.paintSolids(shots, sheet);
    const context = this.cleared(canvas);
    context.drawImage(this.painter.canvas, 0, 0);
    drawMarks(context, shots, sheet);
  }

  private paintSolids(shots: readonly Shot[], sheet: Sheet): void {
    this.painter.paint(
      shots.map(({ view }) => view),
      sheet,
    );
  }

  private cleared(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const { width, height } = this.painter.canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d');
    if (!context) throw new Error('this browser cannot draw on a canvas');
    context.clearRect(0, 0, width, height);
    return context;
  }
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
