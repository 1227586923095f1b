import { InputError } from '../../core/errors.js';
import { roughly } from '../../core/numbers.js';
import type { Context } from '../../core/source.js';
import type { Column, Table } from '../../formats/table/table.js';
import { readTimes, statesTimeUnit } from '../../formats/table/time-series.js';
import { hasRange } from './limit-fit.js';
import { median, stepSizes, usualSpeed } from './log-statistics.js';
import type { Match } from './match-columns.js';

/** Small counts of nanoseconds look like dates. Read as dates, their rows are this many seconds apart or more. */
const MIN_STEP_OF_FALSE_DATES = 500;
/** In radians per second. No hinge that swings between limits is usually this fast. */
const MAX_SWING_SPEED = 50;
/** Fewer rows may be keys that someone wrote with no thought of speed. */
const MIN_MEASURED_ROWS = 21;

/** The time of each row, in seconds. `unit` is the user's, for a column that states none. */
export function logTimes(
  table: Table,
  column: Column | undefined,
  unit: string | undefined,
  { options: { rate }, warn }: Context,
): Float64Array {
  if (column && rate !== undefined) warn(`${table.file}: --rate is not used, as "${column.heading}" gives the time`);
  if (column && statesTimeUnit(column)) return readTimes(table, column);
  if (column) return readTimes(table, unit ? { ...column, unit } : column);
  const { values } = table.columns[0];
  if (rate !== undefined || values.length === 1) return values.map((_, row) => row / (rate ?? 1));
  throw new InputError('the log has no time column', {
    file: table.file,
    advice: 'Give its rows per second with --rate, or name the column with --columns COLUMN=time.',
  });
}

/** Throws where a time column with no unit, which was read as `times`, fits a smaller unit as well as seconds. */
export function refuseDoubtfulTimes(
  table: Table,
  column: Column,
  times: Float64Array,
  matches: readonly Match[],
): void {
  if (statesTimeUnit(column)) return;
  const step = median(stepSizes(times));
  const areDates = times[0] !== column.values[0];
  if (areDates ? step < MIN_STEP_OF_FALSE_DATES : !looksLikeTicks(times, step) || matches.some(rulesOutTicks)) return;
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

/** Whether a hinge would swing impossibly fast if the times were milliseconds. */
function rulesOutTicks({ target, keys }: Match): boolean {
  if (!('joint' in target) || target.quantity !== 'position' || keys.times.length < MIN_MEASURED_ROWS) return false;
  const { joint } = target;
  return joint.type === 'hinge' && hasRange(joint) && 1000 * usualSpeed(keys) > MAX_SWING_SPEED;
}
