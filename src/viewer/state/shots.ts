import { clamp } from '../../core/vectors.js';
import { composeView } from '../../look/compose-view.js';
import { textAt } from '../../look/film.js';
import type { Shot } from '../draw/easel.js';
import { type Cell, lensIn } from './cells.js';

/** `withText` adds the captions and the clock, which one cell of each input is enough for. */
export function shootCell(cell: Cell, at: number, withText: boolean): Shot {
  const { input, pane, run, area } = cell;
  const film = input.film.value;
  const time = clamp(at, input.span.value.from, input.span.value.to);
  const request = { lens: lensIn(cell, time), area, time, pane: run, mode: pane.mode.value, edges: pane.edges.value };
  const { view, overlay } = composeView(film, { ...request, overrides: input.overrides.value });
  return { view, figures: withText ? [...overlay, ...textAt(film, area, time)] : overlay };
}

/** `timeOf` replaces the inputs' own times. */
export function shootCells(cells: readonly Cell[], timeOf = ({ input }: Cell): number => input.time.value): Shot[] {
  return cells.map((cell, i) => shootCell(cell, timeOf(cell), cell.input !== cells[i - 1]?.input));
}
