import type { Signal, Track } from '../../core/animation.js';
import { type Keys, makeKeys, POSE_WIDTH, poseValues } from '../../core/keys.js';
import { applyPose, IDENTITY_POSE } from '../../core/pose.js';
import { UNIT_SIZE, type Vec3 } from '../../core/vectors.js';
import { poseFromValues } from '../../kinematics/forward.js';
import type { Mechanism } from '../mechanism.js';
import type { ScheduledEvent } from '../schedule.js';
import type { Simulation } from '../simulation.js';
import { BodyRecorder, vectorColumns } from './body-recorder.js';
import { LOAD, tieKey } from './load-recorder.js';
import { type Prop, propTracks } from './props.js';

/** What is wanted of a simulation, besides the state of its links. */
export interface Wanted {
  readonly events: readonly ScheduledEvent[];
  readonly props: readonly Prop[];
  readonly points: readonly NamedPoint[];
}

export interface NamedPoint {
  readonly name: string;
  readonly link: string;
  readonly at: Vec3;
}

export interface Results {
  readonly tracks: Track[];
  readonly signals: Signal[];
}

const NEVER_ACTED: Keys = { times: new Float64Array(1), values: new Float64Array(LOAD.width) };

/** The signals that `resultsOf` will give, without their keys. */
export function signalCatalogue(mechanism: Mechanism, { events, points }: Omit<Wanted, 'props'>): Signal[] {
  return [
    ...points.flatMap(({ name }) => vectorColumns(name, 'm')),
    ...new BodyRecorder(mechanism.links).columns,
    ...loadColumns(mechanism, events).flatMap(({ columns }) => columns.map(({ column: _, ...signal }) => signal)),
  ];
}

/** All that has been simulated or, given a recorded time, what has changed since then. */
export function resultsOf(simulation: Simulation, { events, props, points }: Wanted, since?: number): Results {
  const from = since ?? 0;
  const { tracks, signals } = simulation.bodies.since(since ?? -Infinity);
  const loadsOf = (key: string): Keys | undefined => {
    const keys = simulation.loads.tables.get(key)?.since(since ?? -Infinity)(0, LOAD.width);
    if (since === undefined) return keys ?? NEVER_ACTED;
    return keys && keys.times[keys.times.length - 1] >= since ? keys : undefined;
  };
  const loadSignals = loadColumns(simulation.setup.mechanism, events).flatMap(({ key, columns }) => {
    const loads = loadsOf(key);
    return loads ? columns.map(({ column, ...signal }) => ({ ...signal, keys: columnOf(loads, column) })) : [];
  });
  return {
    tracks: [
      ...tracks,
      ...shapeTracks(simulation, events, from),
      ...props.flatMap((prop) => {
        const loads = loadsOf(prop.key);
        return loads ? propTracks(prop, loads) : [];
      }),
    ],
    signals: [...points.flatMap((point) => pointSignals(point, tracks)), ...signals, ...loadSignals],
  };
}

function columnOf({ times, values }: Keys, column: number): Keys {
  return { times, values: times.map((_, row) => values[row * LOAD.width + column]) };
}

type LoadColumn = Omit<Signal, 'keys'> & { readonly column: number };

function loadColumns({ ties }: Mechanism, events: readonly ScheduledEvent[]): { key: string; columns: LoadColumn[] }[] {
  const columnsFor = (name: string, report: 'force' | 'torque' | 'effort', effortUnit?: string): LoadColumn[] => {
    if (report === 'effort') return [{ name: `${name}.torque`, unit: effortUnit, column: LOAD.torque }];
    const vector = vectorColumns(`${name}.${report}`, report === 'force' ? 'N' : 'N.m');
    return vector.map((signal, axis) => ({ ...signal, column: LOAD[report] + axis }));
  };
  const loops = new Set(ties.filter(({ constraint }) => 'sites' in constraint).map(({ name }) => name));
  return [
    ...[...loops].map((name) => ({ key: tieKey(name), columns: columnsFor(name, 'force') })),
    ...events.map(({ key, name, kind: { reports = ['force'] }, effortUnit }) => ({
      key,
      columns: reports.flatMap((report) => columnsFor(name, report, effortUnit)),
    })),
  ];
}

function pointSignals({ name, link, at }: NamedPoint, tracks: readonly Track[]): Signal[] {
  const { times, values } = tracks.find(({ part }) => part === link)?.keys ?? makeKeys([]);
  const places = Array.from(times, (_, row) =>
    applyPose(poseFromValues([...values.subarray(row * POSE_WIDTH, (row + 1) * POSE_WIDTH)]), at),
  );
  return vectorColumns(name, 'm').map((signal, axis) => ({
    ...signal,
    keys: { times, values: Float64Array.from(places, (place) => place[axis]) },
  }));
}

/** An event that is over at once may have resized its links. They get tracks even before it, for later keys to continue. */
function shapeTracks({ history }: Simulation, events: readonly ScheduledEvent[], from: number): Track[] {
  const stages = history.slice(history.findLastIndex(({ time }) => time <= from));
  const touched = new Set(events.filter(({ start, end }) => start === end).flatMap(({ links }) => links));
  return [...touched].flatMap((part) => {
    const shapes = stages.map(({ mechanism }) => mechanism.links.find(({ id }) => id === part)?.shapes ?? []);
    return shapes[0].flatMap(({ id: shape }, i): Track[] => {
      const keysOf = (read: (stage: number) => readonly number[]): Keys =>
        makeKeys(
          stages.map(({ time }, stage) => [Math.max(time, from), read(stage)]),
          true,
        );
      return [
        { part, shape, channel: 'size', keys: keysOf((stage) => shapes[stage][i].size ?? UNIT_SIZE) },
        { part, shape, channel: 'pose', keys: keysOf((stage) => poseValues(shapes[stage][i].pose ?? IDENTITY_POSE)) },
      ];
    });
  });
}
