import { InputError } from '../../core/errors.js';
import { roughly } from '../../core/numbers.js';
import type { Context } from '../../core/source.js';
import type { Column, Table } from '../../formats/table/table.js';
import { readTimes, statesTimeUnit } from '../../formats/table/time-series.js';
import { median, stepSizes } from './log-statistics.js';

/** Small counts of nanoseconds look like dates. Read as dates, their rows are this many seconds apart or more. */
const MIN_STEP_OF_FALSE_DATES = 500;

/** The time of each row, in seconds. `unit` is the user's, for a column that states none. */
export function logTimes(
  table: Table,
  column: Column | undefined,
  unit: string | undefined,
  { options: { rate }, warn }: Context,
): Float64Array {
  if (column && rate !== undefined) warn(`${table.file}: --rate is not used, as "${column.heading}" gives the time`);
  if (column && statesTimeUnit(column)) return readTimes(table, column);
  if (column) return unit ? readTimes(table, { ...column, unit }) : timesWithNoUnit(table, column);
  const { values } = table.columns[0];
  if (rate !== undefined || values.length === 1) return values.map((_, row) => row / (rate ?? 1));
  throw new InputError('the log has no time column', {
    file: table.file,
    advice: 'Give its rows per second with --rate, or name the column with --columns COLUMN=time.',
  });
}

function timesWithNoUnit(table: Table, column: Column): Float64Array {
  const times = readTimes(table, column);
  const step = median(stepSizes(times));
  const areDates = times[0] !== column.values[0];
  if (areDates ? step < MIN_STEP_OF_FALSE_DATES : !looksLikeTicks(times, step)) return times;
  const ticks = roughly(median(stepSizes(column.values)));
  throw new InputError(
    `"${column.heading}" has no unit and rises by ${ticks} a row, which could be seconds, milliseconds or less`,
    {
      file: table.file,
      advice: `Say which with --columns "[s]", "[ms]", "[us]" or "[ns]", or in the heading: "${column.name} [ms]".`,
    },
  );
}

/**
 * Whether the stamps are as a counter of milliseconds gives them: a row every 10 or more, a long run of smaller steps,
 * or a start far from zero. A few keys in whole seconds, such as 0, 10 and 20, are not.
 */
function looksLikeTicks(times: Float64Array, step: number): boolean {
  const span = times[times.length - 1] - times[0];
  return (
    (step >= 10 && span >= 40 && times.length > 2) || (step >= 2 && span >= 200) || (step >= 1 && times[0] >= 1000)
  );
}
