import { length, ORIGIN } from '../../core/vectors.js';
import type { Bodies, Load } from '../bodies.js';
import type { Constraint } from '../mechanism.js';
import type { World } from '../world.js';
import { Rows } from './rows.js';

/** The columns of a load's rows. `far` is where its reaction acts; a joint's effort is the first of `torque`. */
export const LOAD = { active: 0, force: 1, torque: 4, point: 7, far: 10, width: 13 } as const;

export const tieKey = (name: string): string => `tie ${name}`;

/** Records the forces of events and ties, each only for as long as it acts. */
export class LoadRecorder {
  readonly tables = new Map<string, Rows>();
  /** Those that act, with their latest rows. */
  private acting = new Map<string, Float64Array>();
  private lastWorld: World | undefined;

  /** `keys` name the world's effects. Gives the energy that they store. */
  record(world: World, keys: readonly { readonly key: string }[], time: number): number {
    const { mechanism, effects, holds, bodies, engine } = world;
    if (world !== this.lastWorld) this.follow(world, keys, time);
    for (const row of this.acting.values()) row.fill(0).fill(1, LOAD.active, LOAD.active + 1);
    const forces: Float64Array = engine.data.efc_force;
    let [hold, stored] = [0, 0];
    for (const { name, constraint } of mechanism.ties) {
      writeHold(this.rowOf(tieKey(name)), constraint, holds.effort(hold++, forces), bodies);
    }
    for (const [i, effect] of effects.entries()) {
      if (effect.hold) writeHold(this.rowOf(keys[i].key), effect.hold.constraint, holds.effort(hold++, forces), bodies);
      else if (effect.loads) stored += writeLoads(this.rowOf(keys[i].key), effect.loads(bodies, time), bodies);
    }
    for (const [key, row] of this.acting) {
      const table = this.tables.get(key) ?? new Rows(LOAD.width);
      if (table.count === 0) {
        this.tables.set(key, table);
        table.add(time, idle(row));
      }
      table.add(time, row);
    }
    return stored;
  }

  /** Ends the tables of what no longer acts with a jump to zero. */
  private follow(world: World, keys: readonly { readonly key: string }[], time: number): void {
    const acting = [
      ...world.mechanism.ties.map(({ name }) => tieKey(name)),
      ...world.effects.flatMap(({ hold, loads }, i) => (hold || loads ? keys[i].key : [])),
    ];
    for (const [key, row] of this.acting) if (!acting.includes(key)) this.tables.get(key)?.add(time, idle(row));
    this.acting = new Map(acting.map((key) => [key, new Float64Array(LOAD.width)]));
    this.lastWorld = world;
  }

  private rowOf(key: string): Float64Array {
    return this.acting.get(key) ?? new Float64Array(LOAD.width);
  }

  /** Returns a function that takes the recorder back to how it is now. */
  mark(): () => void {
    const counts = new Map([...this.tables].map(([key, { count }]) => [key, count]));
    const acting = new Map([...this.acting].map(([key, row]) => [key, row.slice()]));
    return () => {
      for (const [key, table] of this.tables) {
        table.count = counts.get(key) ?? 0;
        if (table.count === 0) this.tables.delete(key);
      }
      [this.acting, this.lastWorld] = [acting, undefined];
    };
  }
}

const idle = (row: Float64Array): Float64Array => row.slice().fill(0, 0, LOAD.point);

function addTo(row: Float64Array, column: number, vector: readonly number[], factor = 1): void {
  for (let i = 0; i < 3 && i < vector.length; i++) row[column + i] += factor * vector[i];
}

function writeHold(row: Float64Array, constraint: Constraint, effort: readonly number[], bodies: Bodies): void {
  addTo(row, 'sites' in constraint ? LOAD.force : LOAD.torque, effort);
  if (!('sites' in constraint)) return;
  const [{ link, pose }] = constraint.sites;
  row.set(link === undefined ? pose.position : bodies.point(link, pose.position), LOAD.point);
}

/** Several loads are written as their sum, at the middle of where they act. Gives the energy that they store. */
function writeLoads(row: Float64Array, loads: readonly Load[], bodies: Bodies): number {
  const shares = loads.map(({ force = ORIGIN }) => length(force) + Number.EPSILON);
  const total = shares.reduce((sum, share) => sum + share, 0);
  for (const [i, { link, point = bodies.point(link), force = ORIGIN, torque = ORIGIN, against }] of loads.entries()) {
    addTo(row, LOAD.force, force);
    addTo(row, LOAD.torque, torque);
    addTo(row, LOAD.point, point, shares[i] / total);
    addTo(row, LOAD.far, against?.point ?? point, shares[i] / total);
  }
  return loads.reduce((sum, { energy = 0 }) => sum + energy, 0);
}
