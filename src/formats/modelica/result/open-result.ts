import { InputError } from '../../../core/errors.js';
import { extensionOf, fileName } from '../../../core/paths.js';
import type { Context } from '../../../core/source.js';
import { binaryMatrices } from './binary-matrices.js';
import { openCsvStore } from './csv-store.js';
import { openMatStore } from './mat-store.js';
import { isLevelFive, isTextMatrices } from './recognise.js';
import { plainName, type Result, type Samples, type Store, type Variable } from './result.js';
import { type Series, valueIn } from './series.js';
import { textMatrices } from './text-matrices.js';

/** Reads the names in a MAT, text or CSV result. */
export async function openResult(file: string, context: Context): Promise<Result> {
  const store = await openStore(file, context);
  const byName = new Map(store.variables.map((variable) => [plainName(variable.name), variable]));
  const find = (name: string): Variable | undefined => byName.get(plainName(name));

  async function read(names: readonly string[], limit = Infinity): Promise<Samples> {
    const storages = names.map((name) => [name, find(name)?.storage] as const);
    const wanted = storages.flatMap(([, storage]) => (storage && 'column' in storage ? [storage.column] : []));
    const columns = [...new Set([0, ...wanted])];
    const { count, series } = await store.readColumns(columns, limit);
    const times = soundTimes(series[0], count, file, context);
    const shortened = (one: Series): Series =>
      typeof one === 'number' || one.length === times.length ? one : one.slice(0, times.length);
    const byColumn = new Map(columns.map((column, i) => [column, shortened(series[i])]));
    return {
      times,
      get(name) {
        const storage = find(name)?.storage;
        const values = storage && ('constant' in storage ? storage.constant : byColumn.get(storage.column));
        if (!storage || values === undefined) throw new Error(`${name} was not read`);
        if (!('negated' in storage && storage.negated)) return values;
        return typeof values === 'number' ? 0 - values : values.map((value) => 0 - value);
      },
    };
  }
  return { file, variables: [...byName.values()], find, read };
}

async function openStore(file: string, context: Context): Promise<Store> {
  const { host } = context;
  if (extensionOf(file) === '.csv') return openCsvStore(file, context);
  const head = await host.read(file, { offset: 0, length: 64 });
  if (isLevelFive(head)) {
    throw new InputError('this is a MAT file of level 5 or later, but simulation results are of level 4', {
      file,
      advice: "Give the file as the simulator wrote it. In MATLAB, save it with save(FILE, '-v4').",
    });
  }
  return openMatStore(await (isTextMatrices(head) ? textMatrices : binaryMatrices)(file, host), file, context);
}

/** The times up to the first that is not a number or that runs backward, as the end of a damaged file does. */
function soundTimes(series: Series, count: number, file: string, { warn }: Context): Float64Array {
  let sound = 0;
  for (let last = -Infinity; sound < count; last = valueIn(series, sound++)) {
    if (!Number.isFinite(Math.fround(valueIn(series, sound))) || valueIn(series, sound) < last) break;
  }
  if (sound === 0) {
    throw new InputError('the result holds no samples', {
      file,
      advice: 'The run stopped before its first step. Look at its log, and simulate again.',
    });
  }
  const times = typeof series === 'number' ? new Float64Array(sound).fill(series) : series.slice(0, sound);
  if (sound < count) {
    warn(
      `${fileName(file)}: time is out of order after ${times[sound - 1]} s, so ${count - sound} samples are dropped.`,
    );
  }
  return times;
}
