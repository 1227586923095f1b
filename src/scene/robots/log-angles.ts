import type { Joint } from '../../core/joints.js';
import type { Keys } from '../../core/keys.js';

const TURN = 2 * Math.PI;
/** A real joint strays a little past its limits; this share of its range is more than that. */
const LIMIT_SLACK = 0.05;

/** Whether any value lies past the limits by more than `margin`, after `factor`. */
function strays({ limits }: Joint, { values }: Keys, margin?: number, factor = 1): boolean {
  if (!limits) return false;
  const slack = margin ?? LIMIT_SLACK * (limits[1] - limits[0]);
  return values.some((value) => value * factor < limits[0] - slack || value * factor > limits[1] + slack);
}

export const leavesLimits = (joint: Joint, keys: Keys): boolean => strays(joint, keys);

/** Whether angles with no unit lie over a turn outside the limits as radians, and inside them as degrees. */
export function lookLikeDegrees(angles: readonly { joint: Joint; keys: Keys }[]): boolean {
  return (
    angles.some(({ joint, keys }) => strays(joint, keys, TURN)) &&
    !angles.some(({ joint, keys }) => strays(joint, keys, TURN / 8, TURN / 360))
  );
}

/** Takes out the jumps of a whole turn that an encoder makes as it wraps, so that a wheel does not spin back. */
export function unwrap(keys: Keys): Keys {
  const { values } = keys;
  const step = (row: number): number => Math.abs(values[row] - values[row - 1]);
  let turns = 0;
  const unwrapped = Float64Array.from(values, (value, row) => {
    const isLoneLeap =
      step(row) > 0.75 * TURN &&
      step(row) <= TURN &&
      [step(row - 1), step(row + 1)].some((near) => near > 0 && near < TURN / 4);
    if (isLoneLeap) turns -= Math.sign(value - values[row - 1]);
    return value + turns * TURN;
  });
  return { ...keys, values: unwrapped };
}
