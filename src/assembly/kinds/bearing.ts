// Rolling bearings: modelled as one part, or as races with balls or rollers between them.
import { sortBy } from '../../core/collections.js';
import { add, cross, length, normalize, ORIGIN, subtract, type Vec3 } from '../../core/vectors.js';
import { type Axis, areCoaxial, distanceFrom } from '../axis.js';
import { type Evidence, mayBe, type Recogniser, ringSizes } from './evidence.js';
import type { Features } from './features.js';
import { namesHousedBearing } from './names.js';
import { roundAxes, shareOf } from './profile.js';
import { bearingSeries } from './standards.js';

export const MIN_ROLLERS = 5;
/** Places and sizes of rollers may differ by this fraction of a roller's size. */
const SLACK = 0.1;

/** Even the smallest bearings have a bore of this fraction of their diameter. */
const MIN_BORE = 0.2;

export interface Roller {
  readonly centre: Vec3;
  readonly size: number;
}

/** The rollers that lie with others of their size in a circle round the axis. */
export function rollersRound<T extends Roller>(axis: Axis, rollers: readonly T[], least = MIN_ROLLERS): T[] {
  const pitches = rollers.map(({ centre }) => distanceFrom(axis, centre));
  return rollers.filter(({ size }, i) => {
    const row = rollers.filter(
      (other, k) => Math.abs(other.size - size) < SLACK * size && Math.abs(pitches[k] - pitches[i]) < SLACK * size,
    );
    const pull = row.reduce(
      (sum, { centre }) => add(sum, normalize(cross(subtract(centre, axis.point), axis.direction))),
      ORIGIN,
    );
    return pitches[i] > size / 2 && row.length >= least && length(pull) < 0.3 * row.length;
  });
}

/** A bearing in a pillow block or a flange. Its bore is the narrowest hole on its main axis. */
function housedBearing({ shape }: Evidence): Features | undefined {
  const [main] = roundAxes(shape);
  const holes = shape.simpleFaces.filter(
    ({ surface, isHole, sweep }) =>
      surface.type === 'cylinder' && isHole && sweep > 0.9 && areCoaxial(main, surface, surface.radius / 10),
  );
  if (holes.length === 0) return undefined;
  const [{ point, direction, radius }] = sortBy(
    holes.map(({ surface }) => surface),
    (surface) => surface.radius,
  );
  return { kind: 'bearing', form: 'housed bearing', axis: { point, direction }, bore: 2 * radius };
}

/** A ring that holds balls, or that has a bearing's name, or exactly the sizes of a standard one. */
export const onePieceBearing: Recogniser = (evidence) => {
  const { profile, shape, named } = evidence;
  if (named === 'bearing' && namesHousedBearing(evidence.name)) return housedBearing(evidence);
  if (!profile) return undefined;
  const sizes = ringSizes(profile);
  const { bore, diameter } = sizes;
  const isRing = bore > 0 && shareOf(profile.slices, ({ outside }) => outside.form === 'round') > 0.9;
  if (!isRing) return undefined;
  const spheres = shape.simpleFaces.filter(({ surface, isHole }) => surface.type === 'sphere' && !isHole);
  const balls = rollersRound(
    sizes.axis,
    spheres.map(({ surface }) => ({ centre: surface.point, size: 2 * surface.radius })),
  );
  // The rim of a flange is not the diameter that a series states.
  const isFlanged = shareOf(profile.slices, ({ outside }) => 2 * outside.max > 0.98 * diameter) < 0.5;
  const standard = isFlanged ? undefined : bearingSeries(bore, diameter, sizes.length);
  const isStraight =
    shareOf(profile.slices, ({ outside, inside }) => 2 * outside.max > 0.98 * diameter && inside.form === 'round') >
    0.7;
  const isSure =
    (balls.length > 0 && sizes.length < diameter && bore > MIN_BORE * diameter) ||
    named === 'bearing' ||
    (standard && isStraight && mayBe('bearing', evidence));
  return isSure ? { kind: 'bearing', ...sizes, standard } : undefined;
};
