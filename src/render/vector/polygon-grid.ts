import { type Box, uniteBoxes } from '../boxes.js';
import { boxOf, extentBetween, NO_BOX, type Polygon } from './polygon.js';

/** In pixels. */
const SMALLEST_CELL = 4;

/** Finds polygons or segments that are near another. Each is filed along its length, as CAD has long thin triangles. */
export class PolygonGrid {
  private readonly box: Box;
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: (number[] | undefined)[];
  private readonly lastVisits: Uint32Array;
  private visit = 0;

  constructor(polygons: readonly Polygon[]) {
    this.box = polygons.reduce((box: Box, polygon) => uniteBoxes(box, boxOf(polygon)), NO_BOX);
    const [width, height] = [this.box.right - this.box.left, this.box.bottom - this.box.top].map((side) =>
      Math.max(1, side),
    );
    this.cell = Math.max(SMALLEST_CELL, Math.max(width, height) / Math.sqrt(polygons.length + 1));
    this.columns = Math.floor(width / this.cell) + 1;
    this.rows = polygons.length > 0 ? Math.floor(height / this.cell) + 1 : 0;
    this.cells = new Array(this.columns * this.rows).fill(undefined);
    this.lastVisits = new Uint32Array(polygons.length);
    for (const [index, polygon] of polygons.entries()) {
      this.forEachCell(polygon, 0, 0, (cell) => {
        this.cells[cell] ??= [];
        this.cells[cell].push(index);
      });
    }
  }

  /** The indices of all that may touch the polygon as it slides along x, from one shift to another. */
  near(polygon: Polygon, leastShift = 0, greatestShift = 0): number[] {
    const found: number[] = [];
    const visit = ++this.visit;
    this.forEachCell(polygon, leastShift, greatestShift, (cell) => {
      for (const index of this.cells[cell] ?? []) {
        if (this.lastVisits[index] !== visit) found.push(index);
        this.lastVisits[index] = visit;
      }
    });
    return found;
  }

  private forEachCell(
    polygon: Polygon,
    leastShift: number,
    greatestShift: number,
    visit: (cell: number) => void,
  ): void {
    const { box, cell } = this;
    const margin = cell / 64;
    const { top, bottom } = boxOf(polygon);
    const lastRow = Math.min(this.rows - 1, (bottom + margin - box.top) / cell);
    for (let row = Math.max(0, Math.floor((top - margin - box.top) / cell)); row <= lastRow; row++) {
      const [left, right] = extentBetween(polygon, box.top + row * cell - margin, box.top + (row + 1) * cell + margin);
      const first = Math.max(0, Math.floor((left + leastShift - margin - box.left) / cell));
      const last = Math.min(this.columns - 1, (right + greatestShift + margin - box.left) / cell);
      for (let column = first; column <= last; column++) visit(row * this.columns + column);
    }
  }
}
