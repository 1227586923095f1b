import { add, cross, dot, pointAt, scale, subtract, type Vec3 } from '../../core/vectors.js';
import type { Constraint } from '../mechanism.js';
import type { Engine } from './engine.js';
import { type Firmness, type Gains, gainsFor } from './gains.js';

/** Where a constraint's rows should be at one time. Without a value, only their rate is held. */
export interface Goal {
  readonly value?: readonly number[];
  readonly rate: readonly number[];
  readonly acceleration: readonly number[];
}

/** A constraint that an event steers. Without a goal it is kept at zero. */
export interface Hold {
  readonly constraint: Constraint;
  readonly firmness: Firmness;
  goal?(time: number): Goal;
}

const ROW_COUNTS = { point: 3, weld: 6, direction: 3, joint: 1 } as const;

/** Reads and steers the rows that MuJoCo makes for a list of constraints. */
export class HoldRows {
  private readonly gains: readonly Gains[];
  private readonly steered: readonly number[];
  /** The freedoms that turn each direction's link. */
  private readonly chains: readonly (readonly number[])[];
  private firstRows: readonly number[] = [];
  private rowCount = -1;
  private wanted = new Float64Array();
  private readonly goals: (Goal | undefined)[] = [];
  private goalTime = Number.NaN;

  constructor(
    private readonly engine: Engine,
    private readonly holds: readonly Hold[],
    step: number,
    /** Contacts or limits come and go, and move MuJoCo's rows about in memory. */
    private readonly rowsMove: boolean,
  ) {
    this.gains = holds.map(({ firmness }) => gainsFor(firmness, step));
    this.steered = holds.flatMap(({ goal }, i) => (goal ? i : []));
    this.chains = holds.map(({ constraint }) =>
      constraint.type === 'direction' ? freedomsAbove(engine, constraint.link) : [],
    );
  }

  /** -1 where nothing can move the constraint, as MuJoCo then drops its rows. */
  firstRow(hold: number): number {
    const { data } = this.engine;
    const count = data.ne;
    if (count !== this.rowCount) {
      const ids: Int32Array = data.efc_id.subarray(0, count);
      [this.rowCount, this.firstRows] = [count, this.holds.map((_, i) => ids.indexOf(i))];
      this.wanted = data.efc_aref;
    }
    return this.firstRows[hold];
  }

  measure(hold: number): { value: readonly number[]; rate: readonly number[] } | undefined {
    const { constraint } = this.holds[hold];
    if (this.firstRow(hold) < 0) return undefined;
    if (constraint.type === 'direction') return this.direction(constraint.link, constraint.axis);
    return { value: this.rowsOf(hold, this.engine.data.efc_pos), rate: this.rowsOf(hold, this.engine.data.efc_vel) };
  }

  /** The force on the first site, the torque on a joint, or the torque that holds a direction. */
  effort(hold: number, allForces: Float64Array): readonly number[] {
    const { constraint } = this.holds[hold];
    const forces = this.rowsOf(hold, allForces);
    return constraint.type === 'direction'
      ? cross(this.direction(constraint.link, constraint.axis).value, pointAt(forces, 0))
      : forces;
  }

  /** MuJoCo would count the rows of a direction as a force. */
  forgetDirections(): void {
    for (const [i, { constraint }] of this.holds.entries()) {
      const row = constraint.type === 'direction' ? this.firstRow(i) : -1;
      if (row >= 0) this.engine.data.efc_force.fill(0, row, row + 3);
    }
  }

  private rowsOf(hold: number, values: Float64Array): number[] {
    const row = this.firstRow(hold);
    const rows: number[] = [];
    for (let i = 0; i < ROW_COUNTS[this.holds[hold].constraint.type]; i++) rows.push(row < 0 ? 0 : values[row + i]);
    return rows;
  }

  /** MuJoCo asks each row to accelerate toward zero. Adding the goal's terms makes it follow the goal, with no lag. */
  steer(time: number): void {
    if (this.steered.length === 0) return;
    if (time !== this.goalTime) for (const hold of this.steered) this.goals[hold] = this.holds[hold].goal?.(time);
    this.goalTime = time;
    const { data } = this.engine;
    this.firstRow(0);
    if (this.rowsMove || this.wanted.length === 0) this.wanted = data.efc_aref;
    const { wanted } = this;
    for (const hold of this.steered) {
      const row = this.firstRows[hold];
      const goal = this.goals[hold];
      if (row < 0 || !goal) continue;
      const { constraint } = this.holds[hold];
      const { frequency } = this.gains[hold];
      const value = goal.value ?? this.rowsOf(hold, data.efc_pos);
      if (constraint.type === 'direction') wanted.fill(0, row, row + 3);
      for (let i = 0; i < value.length; i++) {
        wanted[row + i] += goal.acceleration[i] + 2 * frequency * goal.rate[i] + frequency * frequency * value[i];
      }
      if (constraint.type === 'direction')
        this.writeDirection(hold, this.direction(constraint.link, constraint.axis), wanted);
    }
  }

  /** MuJoCo has no constraint on one axis alone, so the rows are ours: those of the axis's tip less its foot. */
  private writeDirection(hold: number, { value: axis, rate }: { value: Vec3; rate: Vec3 }, wanted: Float64Array): void {
    const { data, arrays } = this.engine;
    const [row, freedoms] = [this.firstRows[hold], arrays.qvel.length];
    const jacobian: Float64Array = data.efc_J.fill(0, row * freedoms, (row + 3) * freedoms);
    for (const freedom of this.chains[hold]) {
      const swing = cross(pointAt(arrays.cdof, 2 * freedom), axis);
      for (let i = 0; i < 3; i++) jacobian[(row + i) * freedoms + freedom] = swing[i];
    }
    const pull = add(pointAt(wanted.subarray(row), 0), scale(rate, -2 * this.gains[hold].frequency));
    // A unit vector can only move across itself.
    wanted.set(subtract(pull, scale(axis, dot(pull, axis))), row);
  }

  private direction(link: string, local: Vec3): { value: Vec3; rate: Vec3 } {
    const body = this.engine.bodies.get(link) ?? 0;
    const value = turnedBy(this.engine.arrays.xmat, body, local);
    return { value, rate: cross(pointAt(this.engine.arrays.cvel, 2 * body), value) };
  }
}

/** A vector in a body's frame, along the world's axes. */
export function turnedBy(matrices: Float64Array, body: number, vector: Vec3): Vec3 {
  const row = (at: number): number =>
    matrices[at] * vector[0] + matrices[at + 1] * vector[1] + matrices[at + 2] * vector[2];
  return [row(9 * body), row(9 * body + 3), row(9 * body + 6)];
}

function freedomsAbove({ model, bodies }: Engine, link: string): number[] {
  const { body_weldid, body_dofadr, body_dofnum, dof_parentid } = model;
  const body = body_weldid[bodies.get(link) ?? 0];
  const chain: number[] = [];
  for (let freedom = body_dofadr[body] + body_dofnum[body] - 1; freedom >= 0; freedom = dof_parentid[freedom])
    chain.push(freedom);
  return chain;
}
