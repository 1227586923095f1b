import { maxOf } from '../../core/collections.js';
import { areCoaxial, pointOn } from '../axis.js';
import { mayBe, type Recogniser } from './evidence.js';
import { exactRadius, type Profile, type Slice, shareOf } from './profile.js';
import { HEAD_DIAMETER, type Headed, headedForms } from './screw.js';
import { MM } from './standards.js';

/** The sizes of round-head rivets, from ISO 1051 and DIN 660. All but the diameter are in diameters of the shank. */
const DIAMETER = { min: 1 * MM, max: 36 * MM };
const HEAD = { minDiameter: 1.5, maxDiameter: 2.05, minHeight: 0.45, maxHeight: 0.8 };
const MAX_LENGTH = 10;

/** A rivet has a domed head with no drive. A rivet that is set has a head at each end. */
export const rivet: Recogniser = (evidence) => {
  const { profile, named } = evidence;
  if (!profile || !mayBe('rivet', evidence)) return undefined;
  const { view, slices } = profile;
  if (shareOf(slices, ({ outside }) => outside.form === 'round') < 0.9) return undefined;
  const [found] = headedForms(profile);
  if (found && !found.features.drive && (named || isRoundHeadRivet(found, profile)))
    return { kind: 'rivet', ...found.features };
  const middle = slices.filter(({ height }) => Math.abs(height - (view.low + view.high) / 2) < view.length / 6);
  const waist = Math.min(...middle.map(({ outside }) => outside.max));
  const diameter = 2 * exactRadius(view, waist);
  const isDomed = (end: readonly Slice[]): boolean => {
    const widest = maxOf(end, ({ outside }) => outside.max);
    return widest > HEAD_DIAMETER.min * waist && widest < 2.2 * waist && end[0].outside.max < 0.8 * widest;
  };
  const half = slices.length >> 1;
  const isSet =
    slices.every(({ inside }) => inside.form === 'none') &&
    [slices.slice(0, half), slices.slice(half).reverse()].every(isDomed) &&
    hasShank(profile, diameter, view.length / 3);
  if (!isSet && !named) return undefined;
  const axis = { point: pointOn(view.axis, view.low), direction: view.axis.direction };
  return { kind: 'rivet', axis, diameter, length: view.length, headDiameter: 2 * view.radius };
};

function isRoundHeadRivet({ features, headHeight, bore }: Headed, profile: Profile): boolean {
  const { diameter, length, head, headDiameter } = features;
  const isDome = profile.view.shape.simpleFaces.some(
    ({ surface, isHole, area }) => surface.type === 'sphere' && !isHole && area > 0.6 * headDiameter ** 2,
  );
  return (
    head === 'round' &&
    isDome &&
    bore === 0 &&
    headDiameter > HEAD.minDiameter * diameter &&
    headDiameter < HEAD.maxDiameter * diameter &&
    headHeight > HEAD.minHeight * diameter &&
    headHeight < HEAD.maxHeight * diameter &&
    length < MAX_LENGTH * diameter &&
    hasShank(profile, diameter, 0.7 * length)
  );
}

/** Whether it has a true cylinder of a rivet's size. A blob of solder or a knob has none. */
const hasShank = ({ view }: Profile, diameter: number, length: number): boolean =>
  diameter >= DIAMETER.min &&
  diameter <= DIAMETER.max &&
  view.shape.simpleFaces.some(
    ({ surface, heights: [low, high] }) =>
      surface.type === 'cylinder' &&
      2 * surface.radius === diameter &&
      high - low > length &&
      areCoaxial(view.axis, surface, 0.02 * diameter),
  );
