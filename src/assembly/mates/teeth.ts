import { sortBy } from '../../core/collections.js';
import { add, cross, length, normalize, perpendicular, scale, subtract, type Vec3 } from '../../core/vectors.js';
import { distanceFrom, heightOn, pointOn } from '../axis.js';
import type { Features, Toothing } from '../kinds/features.js';
import { isNear } from '../kinds/standards.js';
import type { Mate } from './mate.js';
import type { Pair } from './world-faces.js';

/** Teeth mesh only if their modules agree to this fraction. Teeth that are drawn by eye differ a little. */
const SAME_MODULE = 0.2;
/** A wheel's tips are tried at this many angles, and at these fractions of its width. */
const ANGLES = 72;
const LEVELS = [0, -0.45, 0.45];

/** Two sets of teeth mesh where the tips of one reach in between the other's. `features` are in the world. */
export function toothMates({ indices }: Pair, [first, second]: readonly Features[]): Mate[] {
  const gearsOf = ({ toothings = [] }: Features): Toothing[] => toothings.filter(({ module }) => module);
  return gearsOf(first).flatMap((a) =>
    gearsOf(second).flatMap((b): Mate[] => {
      if (!isNear(a.module ?? 0, b.module ?? 0, SAME_MODULE)) return [];
      const [small, large] = sortBy([a, b], ({ form, tipRadius, isInternal }) =>
        form === 'rack' || isInternal ? Infinity : tipRadius,
      );
      // Shallow teeth that fit each other all round are a spline.
      const isSpline = large.isInternal && a.teeth === b.teeth && !(first.kind && second.kind);
      const meeting = small.form === 'rack' || small.isInternal || isSpline ? undefined : meetingOf(small, large);
      if (!meeting) return [];
      const { point, outward, gap } = meeting;
      const region = [-0.5, 0.5].map((side) =>
        add(point, scale(small.axis.direction, side * Math.min(a.width, b.width))),
      );
      return [
        {
          parts: indices,
          type: 'teeth',
          gap,
          point,
          direction: scale(outward, small === a ? 1 : -1),
          region,
          teeth: [a.teeth, b.teeth],
        },
      ];
    }),
  );
}

function pitchRadius({ form, pitch, teeth, tipRadius, rootRadius, module = 0 }: Toothing): number {
  if (form === 'rack') return 0;
  return form === 'worm'
    ? tipRadius - module
    : form === 'bevel'
      ? (tipRadius + rootRadius) / 2
      : (pitch * teeth) / (2 * Math.PI);
}

function meetingOf(wheel: Toothing, other: Toothing): { point: Vec3; outward: Vec3; gap: number } | undefined {
  const { axis } = wheel;
  const isRack = other.form === 'rack';
  const toward = subtract(pointOn(other.axis, heightOn(other.axis, axis.point)), axis.point);
  const across = cross(axis.direction, toward);
  const v = length(across) > 0 ? normalize(across) : perpendicular(axis.direction);
  const u = cross(v, axis.direction);
  const reach = isRack ? (other.teeth * other.pitch) / 2 : other.width / 2;
  /** How far a point is from the other's pitch surface, on the side to which its teeth point. */
  const above = (at: Vec3): number => {
    if (isRack) return length(cross(across, axis.direction)) - heightOn({ point: axis.point, direction: u }, at);
    return (other.isInternal ? -1 : 1) * (distanceFrom(other.axis, at) - pitchRadius(other));
  };
  const depth = Math.abs(other.tipRadius - other.rootRadius);
  // The flexible wheel of a strain-wave gear is modelled round, so its tips stay clear of the ring's.
  const isStrainWave = other.isInternal && [2, 4].includes(other.teeth - wheel.teeth) && length(toward) < depth / 4;
  const farthest = (isStrainWave ? 1 : 0.35) * depth;
  for (const level of LEVELS) {
    const centre = pointOn(axis, level * wheel.width);
    const outwards = Array.from({ length: ANGLES }, (_, i) =>
      add(scale(u, Math.cos((2 * Math.PI * i) / ANGLES)), scale(v, Math.sin((2 * Math.PI * i) / ANGLES))),
    );
    const at = (outward: Vec3, radius: number): Vec3 => add(centre, scale(outward, radius));
    const isBeside = (point: Vec3): boolean =>
      Math.abs(heightOn(other.axis, point)) <= reach &&
      (!isRack || Math.abs(heightOn(axis, other.axis.point) - level * wheel.width) <= other.width / 2);
    const [outward] = sortBy(
      outwards.filter((one) => isBeside(at(one, wheel.tipRadius))),
      (one) => above(at(one, wheel.tipRadius)),
    );
    const reachIn = outward && above(at(outward, wheel.tipRadius));
    if (outward && reachIn < farthest && reachIn > -1.5 * depth) {
      const point = at(outward, pitchRadius(wheel));
      return { point, outward, gap: above(point) };
    }
  }
  return undefined;
}
