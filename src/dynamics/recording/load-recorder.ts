import { add, length, ORIGIN, pointAt, scale, type Vec3 } from '../../core/vectors.js';
import type { Constraint } from '../mechanism.js';
import type { Effect, World } from '../world.js';
import { Rows } from './rows.js';

/** The columns of a load's rows. `far` is where its reaction acts; a joint's effort is the first of `torque`. */
export const LOAD = { active: 0, force: 1, torque: 4, point: 7, far: 10, width: 13 } as const;

export const tieKey = (name: string): string => `tie ${name}`;

interface Report {
  readonly force: Vec3;
  readonly torque: Vec3;
  readonly point: Vec3;
  readonly far: Vec3;
  readonly energy: number;
}

/** Records the forces of events and ties, each only for as long as it acts. */
export class LoadRecorder {
  readonly tables = new Map<string, Rows>();
  private readonly lastRows = new Map<string, number[]>();

  /** `keys` name the world's effects. Gives the energy that they store. */
  record(world: World, keys: readonly string[], time: number): number {
    const reports = new Map<string, Report>();
    let hold = 0;
    for (const { name, constraint } of world.mechanism.ties) {
      const [report, earlier] = [holdReport(world, constraint, hold++), reports.get(tieKey(name))];
      reports.set(tieKey(name), earlier ? { ...earlier, force: add(earlier.force, report.force) } : report);
    }
    for (const [i, effect] of world.effects.entries()) {
      if (effect.hold) reports.set(keys[i], holdReport(world, effect.hold.constraint, hold++));
      else if (effect.loads) reports.set(keys[i], loadReport(world, effect, time));
    }
    for (const key of this.lastRows.keys()) if (!reports.has(key)) this.close(key, time);
    let stored = 0;
    for (const [key, { force, torque, point, far, energy }] of reports) {
      const row = [1, ...force, ...torque, ...point, ...far];
      const table = this.tables.get(key) ?? new Rows(LOAD.width);
      if (table.count === 0) table.add(time, idle(row));
      table.add(time, row);
      this.tables.set(key, table);
      this.lastRows.set(key, row);
      stored += energy;
    }
    return stored;
  }

  private close(key: string, time: number): void {
    this.tables.get(key)?.add(time, idle(this.lastRows.get(key) ?? []));
    this.lastRows.delete(key);
  }

  /** Returns a function that takes the recorder back to how it is now. */
  mark(): () => void {
    const counts = new Map([...this.tables].map(([key, { count }]) => [key, count]));
    const lastRows = [...this.lastRows];
    return () => {
      for (const [key, table] of this.tables) {
        table.count = counts.get(key) ?? 0;
        if (table.count === 0) this.tables.delete(key);
      }
      this.lastRows.clear();
      for (const [key, row] of lastRows) this.lastRows.set(key, row);
    };
  }
}

const idle = (row: readonly number[]): number[] => row.map((value, i) => (i < LOAD.point ? 0 : value));

function holdReport({ holds, bodies }: World, constraint: Constraint, hold: number): Report {
  const effort = pointAt([...holds.effort(hold), 0, 0], 0);
  if (!('sites' in constraint)) return { force: ORIGIN, torque: effort, point: ORIGIN, far: ORIGIN, energy: 0 };
  const [{ link, pose }] = constraint.sites;
  const point = link === undefined ? pose.position : bodies.point(link, pose.position);
  return { force: effort, torque: ORIGIN, point, far: point, energy: 0 };
}

/** Several loads are reported as their sum, at the middle of where they act. */
function loadReport({ bodies }: World, effect: Effect, time: number): Report {
  const loads = effect.loads?.(bodies, time) ?? [];
  let [force, torque, moment, weight, energy] = [ORIGIN, ORIGIN, ORIGIN, 0, 0];
  for (const load of loads) {
    const share = length(load.force ?? ORIGIN) + Number.EPSILON;
    force = add(force, load.force ?? ORIGIN);
    torque = add(torque, load.torque ?? ORIGIN);
    moment = add(moment, scale(load.point ?? bodies.point(load.link), share));
    weight += share;
    energy += load.energy ?? 0;
  }
  const point = weight > 0 ? scale(moment, 1 / weight) : ORIGIN;
  return { force, torque, point, far: loads[0]?.against?.point ?? point, energy };
}
