import { length } from '../core/vectors.js';
import type { Bodies, Load } from './bodies.js';
import type { ContactRule, JointMotion, Mechanism } from './mechanism.js';
import { type Built, buildEngine } from './solver/build-engine.js';
import { contactPairs } from './solver/contact-pairs.js';
import type { Engine } from './solver/engine.js';
import { applyLoad, bodiesOf } from './solver/engine-bodies.js';
import { type Hold, HoldRows } from './solver/holds.js';
import { bounce, hasImpact, keepSlidersDown, satisfyEqualities } from './solver/impulses.js';
import type { Mujoco } from './solver/mujoco.js';
import { RungeKutta, type State } from './solver/runge-kutta.js';

/** What an event does for as long as it lasts. It must keep no state, as it is asked about any time in any order. */
export interface Effect {
  loads?(bodies: Bodies, time: number): readonly Load[];
  readonly hold?: Hold;
  readonly contacts?: ContactRule;
}

/** Joints' states by name, which outlive any one compiled model. */
export type Motions = ReadonlyMap<string, JointMotion & { readonly guess?: ArrayLike<number> }>;

/** MuJoCo's number for the stage at which positions and velocities have been worked out. */
const VELOCITY_STAGE = 2;
/** Speeds that this many steps of falling reach are resting contact, not impact. */
const RESTING_STEPS = 5;
const SLOWEST_IMPACT = 1e-3;
/** Constraints yield a little, so each round leaves a small share of the error. */
const PROJECTION_ROUNDS = 6;

/** A mechanism and its effects, compiled, with their state. A change of either makes a new world. */
export class World {
  readonly engine: Engine;
  readonly bodies: Bodies;
  readonly state: State;
  /** The mechanism's ties, and then the effects' holds. */
  readonly holds: HoldRows;
  private readonly built: Built;
  private readonly integrator: RungeKutta;
  private readonly loaders: readonly Effect[];
  private readonly gentleSpeed: number;
  private readonly canHit: boolean;

  /** `previous` must not be used afterwards. */
  constructor(
    mujoco: Mujoco,
    readonly mechanism: Mechanism,
    readonly effects: readonly Effect[],
    motions: Motions,
    step: number,
    previous?: World,
  ) {
    const constraints: Hold[] = [
      ...mechanism.ties.map(({ constraint }): Hold => ({ constraint, firmness: 'rigid' })),
      ...effects.flatMap(({ hold }) => hold ?? []),
    ];
    const pairs = contactPairs(
      mechanism.links,
      effects.flatMap(({ contacts }) => contacts ?? []),
    );
    this.built = buildEngine(mujoco, { mechanism, constraints, pairs, step }, previous?.built);
    this.engine = this.built.engine;
    this.bodies = bodiesOf(this.engine, mechanism.links, new Map(effects.flatMap(connectionOf)));
    this.canHit = pairs.length > 0 || mechanism.links.some(({ joints }) => joints.some(({ limits }) => limits));
    this.holds = new HoldRows(this.engine, constraints, step, this.canHit);
    this.integrator = new RungeKutta(this.engine);
    this.loaders = effects.filter((effect) => effect.loads);
    this.gentleSpeed = Math.max(SLOWEST_IMPACT, RESTING_STEPS * step * length(mechanism.gravity));
    this.state = stateFrom(this.engine, motions);
    this.engine.arrays.xfrc_applied.fill(0);
  }

  motions(): Motions {
    const { position, velocity, guess } = this.state;
    return new Map(
      [...this.engine.joints].map(([name, slot]) => [
        name,
        {
          position: position.slice(...slot.position),
          velocity: velocity.slice(...slot.velocity),
          guess: guess.slice(...slot.velocity),
        },
      ]),
    );
  }

  /** Works out poses, velocities and contacts. */
  place({ position, velocity, guess }: State = this.state): void {
    const { mujoco, model, data, arrays } = this.engine;
    arrays.qpos.set(position);
    arrays.qvel.set(velocity);
    arrays.qacc_warmstart.set(guess);
    mujoco.mj_fwdPosition(model, data);
    mujoco.mj_fwdVelocity(model, data);
  }

  /** Works out the forces and accelerations of what was placed. */
  accelerate(time: number): void {
    const { engine } = this;
    if (this.loaders.length > 0) engine.arrays.xfrc_applied.fill(0);
    for (const effect of this.loaders)
      for (const load of effect.loads?.(this.bodies, time) ?? []) applyLoad(engine, load);
    this.holds.steer(time);
    if (this.canHit) keepSlidersDown(this.built);
    engine.mujoco.mj_forwardSkip(engine.model, engine.data, VELOCITY_STAGE, 1);
  }

  isHit(): boolean {
    return this.canHit && hasImpact(this.engine, this.gentleSpeed);
  }

  bounce(): void {
    bounce(this.built, this.gentleSpeed, this.state.velocity);
  }

  /** Gives the joints that no hold drives the speeds that the mechanism's ties need. It must have been placed. */
  closeLoops(): void {
    const firstHeld = this.effects.length > 0 ? this.holds.firstRow(this.mechanism.ties.length) : Infinity;
    const speeds = Float64Array.from(this.engine.data.efc_vel).fill(0, 0, firstHeld);
    for (let round = 0; round < PROJECTION_ROUNDS; round++) {
      satisfyEqualities(this.engine, speeds, this.state.velocity);
      this.place();
    }
  }

  /** The present acceleration must have been worked out. */
  advance(time: number, span: number): void {
    this.integrator.step(this.state, time, span, this.evaluateStage);
  }

  private readonly evaluateStage = (time: number, stage: State): boolean => {
    this.place(stage);
    if (this.isHit()) return false;
    this.accelerate(time);
    return true;
  };
}

/** The link that an effect ties to another, and that other. */
export function connectionOf({ hold }: Effect): [link: string, parent: string][] {
  const [first, second] = hold && 'sites' in hold.constraint ? hold.constraint.sites : [];
  return first?.link !== undefined && second?.link !== undefined ? [[first.link, second.link]] : [];
}

/** A joint that `motions` does not name is at rest. */
function stateFrom({ model, joints }: Engine, motions: Motions): State {
  const state = {
    position: Float64Array.from(model.qpos0),
    velocity: new Float64Array(model.nv),
    guess: new Float64Array(model.nv),
  };
  for (const [name, slot] of joints) {
    const { position = [], velocity = [], guess = [] } = motions.get(name) ?? {};
    state.position.set(position, slot.position[0]);
    state.velocity.set(velocity, slot.velocity[0]);
    state.guess.set(guess, slot.velocity[0]);
  }
  return state;
}
