import type { Context } from '../../../core/source.js';
import { parseNumber } from '../../table/cells.js';
import { damaged } from '../../wrong-content.js';
import { reportInterruption } from './interruption.js';
import { type Line, lineBatches } from './lines.js';
import type { Store } from './result.js';
import { SeriesBuilder } from './series.js';

const STAGE = 'Reading the result';

/** Opens a result with a line of names and then a line for each sample. Only the cells in use are parsed. */
export async function openCsvStore(file: string, context: Context): Promise<Store> {
  const { delimiter, names } = await readHeader(file, context);
  const variables = names.map((name, column) => ({ name, description: '', storage: { column, negated: false } }));

  const readColumns: Store['readColumns'] = async (columns, limit) => {
    const builders = new Map(columns.map((column) => [column, new SeriesBuilder()]));
    const ends = new Int32Array(names.length);
    let count = 0;
    const addRow = ({ text, number, isEnded }: Line): void => {
      const cells = findCellEnds(text, delimiter, ends);
      if (!isEnded && (cells < names.length || text.endsWith(delimiter))) {
        reportInterruption(file, count, context);
        return;
      }
      if (cells !== names.length)
        throw damaged(file, `${names.length} values are expected, not ${cells}`, `line ${number}`);
      for (const [column, builder] of builders) {
        const cell = text.slice(column === 0 ? 0 : ends[column - 1] + 1, ends[column]);
        const value = parseCell(cell, delimiter);
        if (value === undefined) throw damaged(file, `${names[column]} is "${cell.slice(0, 40)}"`, `line ${number}`);
        builder.push(value);
      }
      count++;
    };
    for await (const lines of lineBatches(file, context.host, STAGE)) {
      for (const line of lines) if (line.number > 1 && count < limit && /\S/.test(line.text)) addRow(line);
      if (count >= limit) break;
    }
    return { count, series: [...builders.values()].map((builder) => builder.finish()) };
  };
  return { variables: variables.slice(1), readColumns };
}

async function readHeader(file: string, { host }: Context): Promise<{ delimiter: string; names: string[] }> {
  for await (const [first] of lineBatches(file, host, STAGE)) {
    if (!first) continue;
    const delimiter = /^"?time"?\s*?([,;\t])/i.exec(first.text)?.[1];
    if (!delimiter) break;
    // Subscripts hold commas, and not every writer puts quotes round them.
    const cells = first.text.match(new RegExp(`(?:"[^"]*"|\\[[\\d, ]*\\]|[^${delimiter}])+`, 'g')) ?? [];
    const names = cells.map((cell) => cell.trim().replace(/^"(.*)"$/s, '$1'));
    return { delimiter, names: names.filter((name, i) => name !== '' || i < names.length - 1) };
  }
  throw damaged(file, 'the first line must name the variables, starting with "time"');
}

/** Writes where each cell ends, and gives their count. A delimiter that ends the line starts no cell. */
function findCellEnds(text: string, delimiter: string, ends: Int32Array): number {
  let count = 0;
  for (let start = 0; start < text.length; count++) {
    const found = text.indexOf(delimiter, start);
    const end = found < 0 ? text.length : found;
    ends[count] = end;
    start = end + 1;
  }
  return count;
}

function parseCell(cell: string, delimiter: string): number | undefined {
  const value = cell === '' ? Number.NaN : Number(cell);
  if (!Number.isNaN(value) || /nan|#ind/i.test(cell)) return value;
  const bare = cell.replaceAll('"', '').trim();
  return parseNumber(bare, '.') ?? (delimiter === ',' ? undefined : parseNumber(bare, ','));
}
