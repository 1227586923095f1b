import { InputError } from '../../core/errors.js';
import { makeLaw } from '../law.js';
import { boundsOf } from '../value.js';
import { INTERPOLATION, interpolate } from './interpolation.js';

export const table = makeLaw({
  name: 'table',
  help: 'Follows columns of a file against its time column, or else its first. Units in the headings are converted.',
  parameters: {
    file: { type: 'table', help: 'a CSV, `.npy` or `.npz` file, relative to the scene' },
    column: { type: 'text', optional: true, help: 'not needed where there is only one' },
    columns: { type: 'list', of: { type: 'text' }, optional: true, help: 'one for each component of a vector' },
    ...INTERPOLATION,
  },
  create({ file, column, columns, ...options }, { start }) {
    if (column !== undefined && columns) throw new InputError('give either "column" or "columns"');
    const runs = (columns ?? [column]).map((name) => interpolate(file.column(name), options, start));
    return {
      duration: runs[0].duration === undefined ? undefined : Math.max(...runs.map((run) => run.duration ?? 0)),
      at: (time) => runs.flatMap((run) => run.at(time)),
      bounds: (from, to) => runs.flatMap((run) => boundsOf(run, from, to)),
      breaks: (until) => runs.flatMap((run) => run.breaks?.(until) ?? []),
    };
  },
});
