import { InputError } from '../../core/errors.js';
import { restValue } from '../../core/joints.js';
import { type Keys, numberAt, poseValues } from '../../core/keys.js';
import { type Pose, rollPitchYaw } from '../../core/pose.js';
import type { Context } from '../../core/source.js';
import type { Posed } from './column-targets.js';

/** Rounding in a log leaves a quaternion far closer to length 1 than this. */
const UNIT_SLACK = 0.1;

/** Keys for a pose or a ball joint, from its columns by component. What has no column stays as in `restPose`. */
export function poseKeysFrom(
  posed: Posed,
  columns: ReadonlyMap<string, Keys>,
  restPose: Pose,
  file: string,
  context: Context,
): Keys {
  const { times } = [...columns.values()].reduce((most, keys) => (keys.times.length > most.times.length ? keys : most));
  const valueIn = (component: string, row: number): number | undefined => {
    const keys = columns.get(component);
    return keys && (keys.times === times ? keys.values[row] : numberAt(keys, times[row]));
  };
  const rest = posed.joint ? restValue(posed.joint) : poseValues(restPose);
  const quaternion = quaternionComponents(posed, columns, file, context);
  const hasAngles = ['roll', 'pitch', 'yaw'].some((angle) => columns.has(angle));
  const rotationIn = (row: number): readonly number[] => {
    if (quaternion) return quaternion.map((component) => valueIn(component, row) ?? 0);
    if (!hasAngles) return rest.slice(-4);
    return rollPitchYaw([valueIn('roll', row) ?? 0, valueIn('pitch', row) ?? 0, valueIn('yaw', row) ?? 0]);
  };

  const values = new Float64Array(times.length * rest.length);
  let previous = [0, 0, 0, 0];
  for (let row = 0; row < times.length; row++) {
    const rotation = rotationIn(row);
    const size = Math.hypot(...rotation);
    if (Math.abs(size - 1) > UNIT_SLACK && (size === 0 || quaternion?.includes('q0'))) {
      throw new InputError(`the quaternion of "${posed.name}" has length ${size.toPrecision(3)}, not 1`, {
        file,
        place: `time ${times[row]}`,
        advice: 'Check which columns hold it; --columns can say.',
      });
    }
    // q and −q are one rotation; keep to the nearer, so that the numbers can be blended and differentiated.
    const sign = rotation.reduce((sum, one, i) => sum + one * previous[i], 0) < 0 ? -1 : 1;
    previous = rotation.map((one) => (sign * one) / size);
    const position = rest.length > 4 ? ['x', 'y', 'z'].map((axis, i) => valueIn(axis, row) ?? rest[i]) : [];
    values.set([...position, ...previous], row * rest.length);
  }
  return { times, values };
}

/** The components that hold x, y, z and w, if the log has a quaternion. */
function quaternionComponents(
  posed: Posed,
  columns: ReadonlyMap<string, Keys>,
  file: string,
  { options, warn }: Context,
): string[] | undefined {
  const family = [
    ['qx', 'qy', 'qz', 'qw'],
    ['q0', 'q1', 'q2', 'q3'],
  ].find((names) => names.some((name) => columns.has(name)));
  if (!family) return undefined;
  const missing = family.filter((name) => !columns.has(name));
  if (missing.length > 0) {
    throw new InputError(`the quaternion of "${posed.name}" has no column for ${missing.join(', ')}`, { file });
  }
  if (family[0] === 'qx') return family;
  // Only MuJoCo's joints state a rest value, and its logs put w first.
  let order = options.quat ?? (posed.joint?.rest && 'wxyz');
  if (!order) {
    const start = (name: string): number => Math.abs(columns.get(name)?.values[0] ?? 0);
    order = start('q3') > start('q0') ? 'xyzw' : 'wxyz';
    warn(
      `${file}: quaternions are taken as ${order}, which starts "${posed.name}" nearer to upright. --quat can say otherwise.`,
    );
  }
  return order === 'xyzw' ? family : ['q1', 'q2', 'q3', 'q0'];
}
