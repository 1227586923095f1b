import {
  applyPose,
  composePoses,
  IDENTITY_POSE,
  type Pose,
  rotationVector,
  translation,
  turnAbout,
} from '../core/pose.js';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '../core/vectors.js';
import type { Leg } from './plan.js';

/** The displacement after this fraction of a leg, for parts that start it with the displacement `from`. */
export function afterLeg(from: Pose, { direction, distance, turn }: Leg, share = 1): Pose {
  const turned = turn ? composePoses(turnAbout(turn.point, direction, turn.angle * share), from) : from;
  return composePoses(translation(scale(direction, distance * share)), turned);
}

/** The world-space displacement at `progress` legs out from the seat: 1.5 is halfway along the second leg. */
export function displacementAt(path: readonly Leg[], progress = path.length): Pose {
  let pose = IDENTITY_POSE;
  for (const [i, leg] of path.entries()) if (progress > i) pose = afterLeg(pose, leg, Math.min(1, progress - i));
  return pose;
}

/** Parts lie within `radius` of `middle`. Their points may miss their places by `slack`. */
interface MovedParts {
  readonly middle: Vec3;
  readonly radius: number;
  readonly slack: number;
}

/** The one screw motion that gives a displacement. A turn or a slide that is too small to matter is left out. */
export function legOfMotion(motion: Pose, { middle, radius, slack }: MovedParts): Leg {
  const shift = subtract(applyPose(motion, middle), middle);
  const vector = rotationVector(motion.rotation);
  const size = length(vector);
  if (size * radius < slack) return { direction: normalize(shift), distance: length(shift) };
  const sign = dot(vector, shift) < 0 ? -1 : 1;
  const [direction, angle] = [scale(normalize(vector), sign), sign * size];
  const along = dot(direction, shift);
  const across = subtract(shift, scale(direction, along));
  const point = add(middle, scale(add(across, scale(cross(direction, across), 1 / Math.tan(angle / 2))), 0.5));
  return { direction, distance: along < slack ? 0 : along, turn: { point, angle } };
}
