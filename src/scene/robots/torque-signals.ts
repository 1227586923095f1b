import type { Signal } from '../../core/animation.js';
import { effortUnit, isScalar, type Joint, jointsOf, jointUnit } from '../../core/joints.js';
import { type Keys, keyWidth, sampleKeys } from '../../core/keys.js';
import type { Model } from '../../core/model.js';
import { listNames } from '../../core/names.js';
import { GRAVITY } from '../../core/numbers.js';
import type { Context } from '../../core/source.js';
import { scale, upVector } from '../../core/vectors.js';
import { inverseDynamics, type JointLoad, type JointState } from '../../dynamics/inverse-dynamics.js';
import { differentiate } from '../../kinematics/differentiate.js';
import { type JointKeys, withMimics } from '../../kinematics/joint-tracks.js';

export interface PrescribedMotion {
  readonly times: Float64Array;
  readonly position: JointKeys;
  /** Where a joint has none of these, they come from its positions. */
  readonly velocity: JointKeys;
  readonly acceleration: JointKeys;
}

type JointCurves = Record<keyof JointState, Keys>;
type Entry = Signal & { readonly joint: Joint; read(state: JointState | undefined, load: JointLoad): number };

/** The catalogue of rates, torques and joint forces for a motion. They are worked out only when asked for. */
export function torqueSignals(
  model: Model,
  motion: PrescribedMotion,
  context: Context,
): { catalogue: Signal[]; read(names: readonly string[]): Keys[] } {
  const hasMass = model.parts.some((part) => part.inertia?.mass);
  const joints = jointsOf(model);
  const entries = [joints.filter(isScalar).flatMap(rateEntries), hasMass ? joints.flatMap(loadEntries) : []].flat();
  const gravity = scale(upVector(context.options.up ?? model.up), -GRAVITY);

  const read = (names: readonly string[]): Keys[] => {
    const { times } = motion;
    const curves = curvesOf(model, motion, context);
    const wanted = names.map((name) => entries.find((entry) => entry.name === name));
    const columns = names.map(() => new Float64Array(times.length));
    for (let row = 0; row < times.length; row++) {
      const states = new Map([...curves].map(([name, one]) => [name, stateIn(one, times, row)]));
      const loads = inverseDynamics(model, (joint) => states.get(joint.name), gravity);
      for (const [i, entry] of wanted.entries()) {
        const load = entry && loads.get(entry.joint.name);
        if (entry && load) columns[i][row] = entry.read(states.get(entry.joint.name), load);
      }
    }
    return columns.map((values) => ({ times, values }));
  };
  return { catalogue: entries.map(({ joint: _joint, read: _read, ...signal }) => signal), read };
}

function rateEntries(joint: Joint): Entry[] {
  const [name, unit] = [joint.name, jointUnit(joint)];
  return [
    { joint, name: `${name}.velocity`, unit: `${unit}/s`, read: (state) => state?.velocity[0] ?? 0 },
    { joint, name: `${name}.acceleration`, unit: `${unit}/s2`, read: (state) => state?.acceleration[0] ?? 0 },
  ];
}

function loadEntries(joint: Joint): Entry[] {
  const entry = (suffix: string, unit: string, description: string, read: Entry['read']): Entry => ({
    joint,
    name: `${joint.name}.${suffix}`,
    unit,
    description,
    read,
  });
  const { damping = 0, friction = 0 } = joint;
  const speed = (state: JointState | undefined): number => state?.velocity[0] ?? 0;
  const unit = effortUnit(joint);
  const drive = [
    entry('torque', unit, 'rigid-body terms: inertia, Coriolis and gravity', (_, load) => load.torque),
    damping > 0 && entry('damping', unit, 'to overcome damping', (state) => damping * speed(state)),
    friction > 0 && entry('friction', unit, 'to overcome friction', (state) => friction * Math.sign(speed(state))),
  ].filter((one) => one !== false);
  const reactions = (['force', 'moment'] as const).flatMap((kind) =>
    ['x', 'y', 'z'].map((axis, i) =>
      entry(
        `${kind}.${axis}`,
        kind === 'force' ? 'N' : 'N.m',
        'from the parent, in world axes',
        (_, load) => load[kind][i],
      ),
    ),
  );
  return isScalar(joint) ? [...drive, ...reactions] : reactions;
}

function curvesOf(model: Model, motion: PrescribedMotion, { warn }: Context): Map<string, JointCurves> {
  const velocities = withMimics(model, motion.velocity, true);
  const accelerations = withMimics(model, motion.acceleration, true);
  const estimated = [...motion.position.keys()].filter((name) => !accelerations.has(name));
  if (estimated.length > 0) {
    warn(
      `the log has no accelerations for ${listNames(estimated, 3)}: they are estimated by differences, which magnify noise`,
    );
  }
  return new Map(
    [...withMimics(model, motion.position)].map(([name, value]) => {
      const logged = velocities.get(name);
      const acceleration = accelerations.get(name) ?? (logged ? differentiate(logged, 1) : differentiate(value, 2));
      return [name, { value, velocity: logged ?? differentiate(value, 1), acceleration }];
    }),
  );
}

function stateIn({ value, velocity, acceleration }: JointCurves, times: Float64Array, row: number): JointState {
  const at = (keys: Keys): number[] => {
    const width = keyWidth(keys);
    return keys.times === times
      ? [...keys.values.subarray(row * width, (row + 1) * width)]
      : sampleKeys(keys, times[row]);
  };
  return { value: at(value), velocity: at(velocity), acceleration: at(acceleration) };
}
