import { InputError } from '../../core/errors.js';
import type { InputOptions } from '../../core/input-options.js';
import { numberAt } from '../../core/keys.js';
import { limitOf } from '../../core/limits.js';
import { counted } from '../../core/numbers.js';
import { frameTime } from '../../core/playback.js';
import { findSignals } from '../../core/signals.js';
import type { Job } from '../output.js';
import { type Cell, writeCsv } from './csv.js';

interface Column {
  readonly heading: string;
  valueAt(row: number): number;
}

/** A `time` column and a column per signal, with a row per frame or per row of the log. */
export async function writeSignalTable(job: Job): Promise<string> {
  const times = rowTimes(job);
  const columns = chooseColumns(job, times);
  if (columns.length === 0) {
    throw new InputError('this input has no signals to write', {
      file: job.path,
      advice: 'Simulation results, scenes and robots have signals. For a parts list, use "animengine manual".',
    });
  }
  await writeCsv(job.context.host, job.path, tableRows(times, columns));
  return `${counted(times.length, 'row')}, ${columns.length + 1} columns`;
}

function chooseColumns({ runs, signalsAt, options }: Job, times: Float64Array): Column[] {
  // The job's own list also holds what a scene plots.
  const { signal }: InputOptions = { signal: undefined, ...options };
  const catalogue = runs.flatMap(({ animation }) => animation.signals);
  const asked = signal && findSignals({ ...runs[0].animation, signals: catalogue }, signal);
  return runs.flatMap(({ label, animation }) => {
    const keysOf = new Map(animation.signals.map(({ name, keys }) => [name, keys]));
    const names = asked ?? [...keysOf.keys()];
    return names.flatMap((name) => {
      const keys = keysOf.get(name);
      if (!keys || name === 'time') return [];
      const exact = runs.length === 1 ? signalsAt?.(name, times) : undefined;
      const valueAt = (row: number): number => exact?.[row] ?? numberAt(keys, times[row]);
      return { heading: runs.length > 1 ? `${label}:${name}` : name, valueAt };
    });
  });
}

function rowTimes({ rowTimes: logged, playback, options, path, context }: Job): Float64Array {
  if (options.at !== undefined) return Float64Array.of(playback.stillTime);
  if (logged) return logged.filter((time) => time >= playback.from && time <= playback.to);
  if (playback.from === playback.to) return Float64Array.of(playback.from);
  const length = playback.endFrame - playback.firstFrame;
  limitOf('ROWS', context.host).check('the table would have', length, {
    file: path,
    advice: 'Lower --fps, or give --to.',
  });
  return Float64Array.from({ length }, (_, row) => frameTime(playback, playback.firstFrame + row));
}

function* tableRows(times: Float64Array, columns: readonly Column[]): Generator<Cell[]> {
  yield ['time', ...columns.map(({ heading }) => heading)];
  for (const [row, time] of times.entries()) yield [time, ...columns.map(({ valueAt }) => valueAt(row))];
}
