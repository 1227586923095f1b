import type { Engine } from './engine.js';

export interface State {
  readonly position: Float64Array;
  readonly velocity: Float64Array;
  /** The last step's acceleration, from which the solver starts. A replay is exact only if it starts from the same. */
  readonly guess: Float64Array;
}

const STAGE_TIMES = [0.5, 0.5, 1];
const WEIGHTS = [1 / 6, 1 / 3, 1 / 3, 1 / 6];

/**
 * The classical fourth-order method over MuJoCo's accelerations. MuJoCo's own keeps applied forces frozen
 * through a step, which makes springs and orbits drift.
 */
export class RungeKutta {
  /** For each number of the position: its place in the velocity, or -1 in a quaternion. */
  private readonly plain: Int32Array;
  private readonly quaternions: (readonly [position: number, spin: number])[] = [];
  private readonly stage: State;
  private readonly rates: Float64Array[];
  private readonly accelerations: Float64Array[];

  constructor(private readonly engine: Engine) {
    const [positions, velocities] = [engine.model.nq, engine.model.nv];
    this.plain = new Int32Array(positions).fill(-1);
    for (const { type, position, velocity } of engine.joints.values()) {
      const straight = { hinge: 1, slide: 1, ball: 0, free: 3 }[type];
      for (let i = 0; i < straight; i++) this.plain[position[0] + i] = velocity[0] + i;
      if (straight !== 1) this.quaternions.push([position[0] + straight, velocity[0] + straight]);
    }
    this.stage = {
      position: new Float64Array(positions),
      velocity: new Float64Array(velocities),
      guess: new Float64Array(velocities),
    };
    this.rates = WEIGHTS.map(() => new Float64Array(positions));
    this.accelerations = WEIGHTS.map(() => new Float64Array(velocities));
  }

  /**
   * Advances `state`, whose acceleration the engine must hold. `evaluate` puts another state's there, and says
   * whether the motion is still smooth. If it is not, the first acceleration carries the state up to the impact.
   */
  step(state: State, time: number, span: number, evaluate: (time: number, state: State) => boolean): void {
    const { stage, rates, accelerations } = this;
    this.note(0, state);
    for (let i = 0; i < STAGE_TIMES.length; i++) {
      const reach = STAGE_TIMES[i] * span;
      addScaled(stage.position, state.position, rates[i], reach);
      addScaled(stage.velocity, state.velocity, accelerations[i], reach);
      stage.guess.set(accelerations[i]);
      if (!evaluate(time + reach, stage)) {
        this.coast(state, span);
        return;
      }
      this.note(i + 1, stage);
    }
    for (let i = 0; i < WEIGHTS.length; i++) {
      addScaled(state.position, state.position, rates[i], WEIGHTS[i] * span);
      addScaled(state.velocity, state.velocity, accelerations[i], WEIGHTS[i] * span);
    }
    state.guess.set(accelerations[3]);
    this.normalise(state.position);
  }

  private coast(state: State, span: number): void {
    const { stage, rates, accelerations } = this;
    addScaled(stage.position, state.position, rates[0], span / 2);
    addScaled(stage.velocity, state.velocity, accelerations[0], span / 2);
    this.note(1, stage);
    addScaled(state.position, state.position, rates[1], span);
    addScaled(state.velocity, state.velocity, accelerations[0], span);
    this.normalise(state.position);
  }

  private note(stage: number, { position, velocity }: State): void {
    const { plain } = this;
    const rate = this.rates[stage];
    this.accelerations[stage].set(this.engine.arrays.qacc);
    for (let i = 0; i < plain.length; i++) if (plain[i] >= 0) rate[i] = velocity[plain[i]];
    for (const [q, spin] of this.quaternions) {
      // Half the quaternion times the spin.
      const a = velocity[spin] / 2;
      const b = velocity[spin + 1] / 2;
      const c = velocity[spin + 2] / 2;
      rate[q] = -position[q + 1] * a - position[q + 2] * b - position[q + 3] * c;
      rate[q + 1] = position[q] * a + position[q + 2] * c - position[q + 3] * b;
      rate[q + 2] = position[q] * b + position[q + 3] * a - position[q + 1] * c;
      rate[q + 3] = position[q] * c + position[q + 1] * b - position[q + 2] * a;
    }
  }

  private normalise(position: Float64Array): void {
    for (const [q] of this.quaternions) {
      const size = Math.sqrt(position[q] ** 2 + position[q + 1] ** 2 + position[q + 2] ** 2 + position[q + 3] ** 2);
      for (let i = q; i < q + 4; i++) position[i] /= size;
    }
  }
}

function addScaled(target: Float64Array, from: Float64Array, rate: Float64Array, span: number): void {
  for (let i = 0; i < target.length; i++) target[i] = from[i] + span * rate[i];
}
