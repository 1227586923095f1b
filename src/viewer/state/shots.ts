import { clamp } from '../../core/vectors.js';
import { composeView } from '../../look/compose-view.js';
import { legendFigures } from '../../look/legend.js';
import { letteringFigures, setLettering } from '../../look/lettering.js';
import { measuresFor } from '../../look/measures.js';
import type { Figure, Rectangle } from '../../look/picture.js';
import { inset } from '../../look/rectangles.js';
import { labelAt } from '../../look/runs.js';
import { curveColor } from '../../look/theme.js';
import { valueFigures } from '../../look/value-lists.js';
import type { Shot } from '../draw/easel.js';
import { type Cell, lensIn } from './cells.js';

/** In pixels: the row at the top of a cell, and what its menus take of it. */
const BAR = { height: 42, menus: 230, margin: 12 };
const NAME_FONT = { size: 13, bold: true };
const LEAST_NAME_WIDTH = 150;

export interface ShotSettings {
  /** The time to show an input at, in place of its own. */
  readonly timeOf?: (cell: Cell) => number;
  /** Adds the title and the clock, which on the screen are outside the picture. */
  readonly forExport?: boolean;
}

export function shootCell(cell: Cell, time = cell.input.time.value): Shot {
  const { input, pane, run, area } = cell;
  const request = { lens: lensIn(cell, time), area, time, pane: run, mode: pane.mode.value, edges: pane.edges.value };
  const { view, overlay } = composeView(input.film.value, { ...request, overrides: input.overrides.value });
  return { view, figures: overlay };
}

/** With their text, which only each input's first pane has. */
export function shootCells(cells: readonly Cell[], { timeOf, forExport = false }: ShotSettings = {}): Shot[] {
  const namesInputs = cells.some(({ input }) => input !== cells[0].input);
  return cells.map((cell) => {
    const { input, pane, run, area } = cell;
    const time = timeOf ? clamp(timeOf(cell), input.span.value.from, input.span.value.to) : input.time.value;
    const { view, figures } = shootCell(cell, time);
    if (pane !== input.panes[0]) return { view, figures };

    const film = input.film.value;
    const measures = measuresFor(area);
    const lettering = setLettering(film, area, measures);
    const shown = forExport ? lettering : { ...lettering, title: undefined, clock: undefined };
    const fitsBesideMenus = area.width > BAR.menus + LEAST_NAME_WIDTH;
    const top = forExport ? lettering.top : fitsBesideMenus ? 0 : BAR.height - BAR.margin;
    const row = inset(area, { top, left: BAR.margin, right: top === 0 ? BAR.menus : BAR.margin });
    const names = nameFigures(cell, row, time, namesInputs);
    const room = inset(row, { top: names.length > 0 ? BAR.height : BAR.margin });
    const listed = { ...film.panes[run], room, valueList: undefined };
    const text = [...names, ...valueFigures(film, listed, measures.labelSize, time)];
    return { view, figures: [...figures, ...text, ...(run === 0 ? letteringFigures(shown, film.theme, time) : [])] };
  });
}

/** Says which input or runs a cell shows, in the colours of their curves. */
function nameFigures({ input, run: pane }: Cell, row: Rectangle, time: number, namesInput: boolean): Figure[] {
  const { runs, panes, theme } = input.film.value;
  const shownRuns = runs.length > 1 ? new Set(panes[pane].layers.map(({ run }) => run)) : [];
  const entries = [
    ...(namesInput ? [{ text: input.document.value.name }] : []),
    ...[...shownRuns].map((run) => ({
      text: labelAt(runs[run], time),
      stroke: { color: curveColor(theme, run), opacity: 1, width: 3 },
    })),
  ];
  return legendFigures(entries, [row.x, row.y + BAR.height / 2], row.width, NAME_FONT, theme);
}
