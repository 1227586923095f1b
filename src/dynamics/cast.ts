import type { Stage } from './events/event.js';
import type { Constraint, JointMotion, Mechanism } from './mechanism.js';
import { rampedGoal } from './ramp.js';
import { beginEvent, type ScheduledEvent } from './schedule.js';
import type { Mujoco } from './solver/mujoco.js';
import { connectionOf, type Effect, type Motions, World } from './world.js';

/** An event that has started and not yet ended. */
export interface Running {
  readonly key: string;
  readonly end: number;
  readonly effect: Effect;
}

/** All that the motion to come depends on, besides the events that have yet to start. */
export interface CastState {
  readonly mechanism: Mechanism;
  readonly running: readonly Running[];
  readonly motions: Motions;
}

/**
 * The mechanism and the events that are acting on it. MuJoCo's model is compiled anew whenever they change,
 * so it holds nothing for events to come, and editing one of those cannot alter the motion before it.
 */
export class Cast {
  running: readonly Running[] = [];
  private compiled: World;
  /** A change that has not been compiled yet, as several often come at one instant. */
  private pending: CastState | undefined;

  constructor(
    private readonly mujoco: Mujoco,
    private readonly step: number,
    mechanism: Mechanism,
    motions: Motions,
  ) {
    this.compiled = new World(mujoco, mechanism, [], motions, step);
    if (mechanism.ties.length > 0) this.closeLoops(motions);
  }

  get world(): World {
    if (this.pending) {
      const { mechanism, running, motions } = this.pending;
      this.compiled = new World(
        this.mujoco,
        mechanism,
        running.map(({ effect }) => effect),
        motions,
        this.step,
        this.compiled,
      );
      this.pending = undefined;
      this.compiled.place();
    }
    return this.compiled;
  }

  dispose(): void {
    this.compiled.engine.dispose();
  }

  /** Speeds that were given stay, and the others follow from them. */
  private closeLoops(motions: Motions): void {
    const given = [...motions].filter(([, { velocity }]) => velocity?.length === 1);
    const holds = given.map(
      ([joint]): Running => ({
        key: joint,
        end: 0,
        effect: { hold: { constraint: { type: 'joint', joint }, firmness: 'rigid' } },
      }),
    );
    this.update({ running: holds });
    this.world.closeLoops();
    this.update({ running: [] });
  }

  state(): CastState {
    return (
      this.pending ?? { mechanism: this.compiled.mechanism, running: this.running, motions: this.compiled.motions() }
    );
  }

  /** What drove a joint that is gone goes with it. */
  update(change: Partial<CastState>): void {
    const { mechanism, running, motions } = { ...this.state(), ...change };
    const joints = new Set(mechanism.links.flatMap((link) => link.joints.map(({ name }) => name)));
    const stands = (constraint: Constraint | undefined): boolean =>
      constraint?.type !== 'joint' ||
      (joints.has(constraint.joint) && joints.has(constraint.follows?.joint ?? constraint.joint));
    const ties = mechanism.ties.filter(({ constraint }) => stands(constraint));
    const kept = running.filter(({ effect }) => stands(effect.hold?.constraint));
    this.pending = { mechanism: { ...mechanism, ties }, running: kept, motions };
    this.running = kept;
  }

  /** The world must have been placed. */
  start(event: ScheduledEvent, time: number): void {
    const action = beginEvent(event, this.stage(time));
    if (!action || event.end <= time) return;
    const others = this.running;
    const run = (effect: Effect): void =>
      this.update({ running: [...others, { key: event.key, end: event.end, effect }] });
    run(action);
    const { hold } = action;
    const found = hold && this.running.length > others.length ? this.measureLastHold(hold.constraint) : undefined;
    if (hold && found) run({ ...action, hold: { ...hold, goal: rampedGoal(hold, found, time, this.step) } });
  }

  private measureLastHold(constraint: Constraint): ReturnType<World['holds']['measure']> {
    if (constraint.type === 'joint' && !constraint.follows) {
      const { position = [0], velocity = [0] } = this.state().motions.get(constraint.joint) ?? {};
      return { value: [position[0]], rate: [velocity[0]] };
    }
    const { holds, mechanism, effects } = this.world;
    return holds.measure(mechanism.ties.length + effects.filter((effect) => effect.hold).length - 1);
  }

  private stage(time: number): Stage {
    const now = (): World => this.world;
    const state = (): CastState => this.state();
    return {
      time,
      get mechanism() {
        return state().mechanism;
      },
      pose: (link) => now().bodies.pose(link),
      point: (link, local) => now().bodies.point(link, local),
      vector: (link, local) => now().bodies.vector(link, local),
      velocity: (link, point) => now().bodies.velocity(link, point),
      spin: (link) => now().bodies.spin(link),
      link: (link) => now().bodies.link(link),
      parent: (link) => now().bodies.parent(link),
      jointValue(joint) {
        const value = state().motions.get(joint)?.position?.[0];
        if (value === undefined) throw new Error(`the joint "${joint}" has been disconnected`);
        return value;
      },
      change: (mechanism, changes = {}) => this.update({ mechanism, motions: withChanges(state().motions, changes) }),
      release: (link) => {
        const kept = this.running.filter(({ effect }) => connectionOf(effect)[0]?.[0] !== link);
        const hadAny = kept.length < this.running.length;
        if (hadAny) this.update({ running: kept });
        return hadAny;
      },
    };
  }
}

function withChanges(motions: Motions, changes: Readonly<Record<string, JointMotion>>): Motions {
  const changed = Object.entries(changes).map(([name, { position, velocity }]) => {
    const old = motions.get(name);
    return [name, { position: position ?? old?.position, velocity: velocity ?? old?.velocity }] as const;
  });
  return new Map([...motions, ...changed]);
}
