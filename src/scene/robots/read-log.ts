import { InputError } from '../../core/errors.js';
import { effortUnit, jointsOf, jointUnit } from '../../core/joints.js';
import type { Keys } from '../../core/keys.js';
import type { Model } from '../../core/model.js';
import { didYouMean, listNames } from '../../core/names.js';
import type { Context } from '../../core/source.js';
import { requireConverter } from '../../core/units.js';
import { readTable } from '../../formats/table/read-table.js';
import type { Column, Table } from '../../formats/table/table.js';
import { findTimeColumn, keysWithoutGaps, readTimes, withoutUntimedRows } from '../../formats/table/time-series.js';
import { nameByOrder } from './column-order.js';
import { type Posed, type Quantity, type Target, Targets } from './column-targets.js';
import { lookLikeDegrees } from './log-angles.js';
import { renameColumns } from './rename-columns.js';

/** A log's columns in SI units, sorted by what they drive. */
export interface Log {
  readonly times: Float64Array;
  /** Of hinges and slides, by joint name. */
  readonly joints: Readonly<Record<Quantity, Map<string, Keys>>>;
  /** By component. */
  readonly poses: Map<Posed, Map<string, Keys>>;
  readonly others: { readonly column: Column; readonly keys: Keys }[];
}

interface Match {
  readonly column: Column;
  readonly target: Target;
  readonly keys: Keys;
}

export async function readLog(path: string, model: Model, context: Context): Promise<Log> {
  const targets = new Targets(model);
  const table = withoutUntimedRows(nameColumns(await readTable(path, context), model, targets, context), context.warn);
  const timeColumn = findTimeColumn(table);
  const times = timesOf(table, timeColumn, context);
  const columns = table.columns.flatMap((column) => {
    const keys = column === timeColumn ? undefined : keysWithoutGaps(times, column.values);
    return keys ? [{ column, keys }] : [];
  });
  const matches = bestMatches(columns, targets, path);
  if (!matches.some(({ target }) => 'posed' in target || target.quantity === 'position')) {
    throw nothingMatches(table, timeColumn, model);
  }
  const gappy = matches.filter(({ keys }) => keys.times !== times).map(({ column }) => column.heading);
  if (gappy.length > 0) context.warn(`${path}: bridged the gaps in ${listNames(gappy)}`);

  const log: Log = {
    times,
    joints: { position: new Map(), velocity: new Map(), acceleration: new Map(), effort: new Map() },
    poses: new Map(),
    others: columns.filter(({ column }) => !matches.some((match) => match.column === column)),
  };
  const angleUnit = unstatedAngleUnit(matches, path, context);
  for (const { column, target, keys } of matches) {
    const unit = siUnit(target);
    const where = { file: path, place: `column "${column.heading}"` };
    const convert = requireConverter(
      column.unit?.replace(/^(?:deg|rad)\w*/i, shortAngle) ?? unit.replace('rad', angleUnit),
      unit,
      where,
    );
    const converted = { times: keys.times, values: keys.values.map(convert) };
    if ('joint' in target) log.joints[target.quantity].set(target.joint.name, converted);
    else log.poses.set(target.posed, (log.poses.get(target.posed) ?? new Map()).set(target.component, converted));
  }
  return log;
}

const shortAngle = (word: string): string => word.slice(0, 3).toLowerCase();

function nameColumns(table: Table, model: Model, targets: Targets, context: Context): Table {
  const { columns } = context.options;
  if (columns) return renameColumns(table, columns, model, targets);
  const namesJoint = ({ name }: Column): boolean => 'joint' in (targets.find(name)?.target ?? {});
  const hasJoints = jointsOf(model).length > 0;
  return table.hasHeader && (!hasJoints || table.columns.some(namesJoint))
    ? table
    : nameByOrder(table, model, targets, context);
}

function timesOf(table: Table, column: Column | undefined, { options: { rate }, warn }: Context): Float64Array {
  if (column && rate !== undefined) warn(`${table.file}: --rate is not used, as "${column.heading}" gives the time`);
  if (column) return readTimes(table, column);
  const { values } = table.columns[0];
  if (rate !== undefined || values.length === 1) return values.map((_, row) => row / (rate ?? 1));
  throw new InputError('the log has no time column', {
    file: table.file,
    advice: 'Give its rows per second with --rate, or name the column with --columns COLUMN=time.',
  });
}

function bestMatches(columns: Log['others'], targets: Targets, file: string): Match[] {
  const found = columns.flatMap((one) => {
    const match = targets.find(one.column.name);
    return match ? [{ ...one, ...match }] : [];
  });
  const best = new Map<string, Match & { rank: number }>();
  for (const match of found.toSorted((a, b) => a.rank - b.rank)) {
    const { target } = match;
    const name =
      'joint' in target ? `the ${target.quantity} of ${target.joint.name}` : `${target.posed.name}.${target.component}`;
    const rival = best.get(name);
    if (rival?.rank === match.rank) {
      throw new InputError(`both "${rival.column.heading}" and "${match.column.heading}" could be ${name}`, {
        file,
        advice: `Drop one, for example with --columns "${match.column.heading}=_".`,
      });
    }
    if (!rival) best.set(name, match);
  }
  return [...best.values()];
}

function siUnit(target: Target): string {
  if ('posed' in target) return target.component.startsWith('q') ? '' : target.component.length === 1 ? 'm' : 'rad';
  if (target.quantity === 'effort') return effortUnit(target.joint);
  return jointUnit(target.joint) + { position: '', velocity: '/s', acceleration: '/s2' }[target.quantity];
}

function unstatedAngleUnit(matches: readonly Match[], file: string, { warn }: Context): 'rad' | 'deg' {
  const angles = matches.flatMap(({ column, target, keys }) =>
    'joint' in target && column.unit === undefined && siUnit(target) === 'rad' ? [{ joint: target.joint, keys }] : [],
  );
  if (!lookLikeDegrees(angles)) return 'rad';
  warn(
    `${file}: the angles fit the joints' limits only as degrees, and are taken as such. Write [deg] or [rad] in the header to be sure.`,
  );
  return 'deg';
}

function nothingMatches(table: Table, time: Column | undefined, model: Model): InputError {
  const headings = table.columns.filter((column) => column !== time).map((column) => column.name);
  const joints = jointsOf(model).map((joint) => joint.name);
  const known =
    joints.length > 0 ? `The joints are: ${listNames(joints, 12)}.` : `A pose is named like ${model.parts[0].id}.x.`;
  const guess = didYouMean(headings[0] ?? '', joints);
  return new InputError(`no column is named after a joint or a part: ${listNames(headings)}`, {
    file: table.file,
    advice: `${guess ?? known} Rename the columns, or map them with --columns.`,
  });
}
