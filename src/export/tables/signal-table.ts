import { InputError } from '../../core/errors.js';
import { type Keys, numberAt } from '../../core/keys.js';
import { frameTime } from '../../core/playback.js';
import type { Job } from '../output.js';
import { type Cell, writeCsv } from './csv.js';

const MOST_ROWS = 50_000_000;

interface Column {
  readonly heading: string;
  readonly keys: Keys;
}

/** A `time` column and a column per signal, with a row per frame or per row of the log. */
export async function writeSignalTable(job: Job): Promise<string> {
  const columns = chooseColumns(job);
  if (columns.length === 0) {
    throw new InputError('this input has no signals to write', {
      file: job.path,
      advice: 'Simulation results, scenes and robots have signals.',
    });
  }
  const times = rowTimes(job);
  await writeCsv(job.context.host, job.path, tableRows(times, columns));
  return `${times.length} ${times.length === 1 ? 'row' : 'rows'}, ${columns.length + 1} columns`;
}

function chooseColumns({ runs, signals, context }: Job): Column[] {
  return runs.flatMap(({ label, animation }) => {
    const keysOf = new Map(animation.signals.map(({ name, keys }) => [name, keys]));
    const names = context.options.signal ? signals : [...keysOf.keys()];
    return names.flatMap((name) => {
      const keys = keysOf.get(name);
      return keys && name !== 'time' ? { heading: runs.length > 1 ? `${label}:${name}` : name, keys } : [];
    });
  });
}

function rowTimes({ rowTimes: logged, playback, options, path }: Job): Float64Array {
  if (options.at !== undefined) return Float64Array.of(playback.stillTime);
  if (logged) return logged.filter((time) => time >= playback.from && time <= playback.to);
  if (playback.from === playback.to) return Float64Array.of(playback.from);
  const length = playback.endFrame - playback.firstFrame;
  if (length > MOST_ROWS) {
    throw new InputError(`the table would have ${length} rows`, { file: path, advice: 'Lower --fps, or give --to.' });
  }
  return Float64Array.from({ length }, (_, row) => frameTime(playback, playback.firstFrame + row));
}

function* tableRows(times: Float64Array, columns: readonly Column[]): Generator<Cell[]> {
  yield ['time', ...columns.map(({ heading }) => heading)];
  for (const time of times) yield [time, ...columns.map(({ keys }) => numberAt(keys, time))];
}
