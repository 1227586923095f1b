// Pins and keys, which locate one part in another.
import { sumBy } from '../../core/collections.js';
import { areParallel } from '../axis.js';
import type { Shape } from '../shape.js';
import { boxFrame } from './box-frame.js';
import { mayBe, type Recogniser, ringSizes } from './evidence.js';
import type { Features } from './features.js';
import { shareOf } from './profile.js';
import { isKeySection, isNear, isPinDiameter, MM } from './standards.js';

/** Standard pins are from this many diameters long, up to this many. A longer rod is a shaft. */
const PIN_LENGTH = { min: 1.9, max: 12.5 };
const MAX_PIN_DIAMETER = 20.5 * MM;

export const pin: Recogniser = (evidence) => {
  const { profile, named } = evidence;
  if (!profile || !mayBe('pin', evidence)) return undefined;
  const { bore, ...sizes } = ringSizes(profile);
  const { diameter, length } = sizes;
  const { slices } = profile;
  const plain = shareOf(slices, ({ outside }) => outside.form === 'round' && outside.max > 0.97 * (diameter / 2));
  const isSolid = slices.every(({ inside, outside }) => inside.form === 'none' && outside.form === 'round');
  const isSlotted = bore > 0 && slices.every(({ coverage }) => coverage < 1 && coverage > 0.8);
  const isInProportion =
    length > PIN_LENGTH.min * diameter && length < PIN_LENGTH.max * diameter && diameter < MAX_PIN_DIAMETER;
  const isSure = named
    ? length > diameter && shareOf(slices, ({ outside }) => outside.form === 'round') > 0.7
    : isInProportion && ((isSolid && plain > 0.8 && isPinDiameter(diameter)) || isSlotted);
  return isSure
    ? { kind: 'pin', form: isSlotted ? 'spring pin' : undefined, ...sizes, ...(bore > 0 && { bore }) }
    : undefined;
};

const MAX_KEY_LENGTH = 14;

/** A bar of a standard section with round ends. One with square ends is a key only by its name, or by its keyway. */
export const key: Recogniser = (evidence) => {
  const sizes = mayBe('key', evidence) ? barSizes(evidence.shape) : undefined;
  if (!sizes) return undefined;
  const { hasRoundEnds, isStandard, ...features } = sizes;
  return evidence.named || (hasRoundEnds && isStandard) ? { kind: 'key', ...features } : undefined;
};

/** The sizes of a plain bar, which may have round ends. */
export function barSizes(shape: Shape): (Features & { hasRoundEnds: boolean; isStandard: boolean }) | undefined {
  const frame = shape.faces.length < 40 ? boxFrame(shape) : undefined;
  if (!frame) return undefined;
  const [long, ...others] = frame.sides;
  const ends = shape.simpleFaces.filter(
    ({ surface, isHole }) => surface.type === 'cylinder' && !isHole && !areParallel(surface.direction, long.direction),
  );
  const up = others.find(({ direction }) => ends[0] && areParallel(direction, ends[0].surface.direction)) ?? others[1];
  const [thickness, width] = [up.length, others[others[0] === up ? 1 : 0].length];
  const hasRoundEnds = isNear(
    sumBy(
      ends.filter(({ surface }) => isNear(2 * surface.radius, width, 0.03)),
      ({ sweep }) => sweep,
    ),
    1,
    0.15,
  );
  const volume = thickness * width * (long.length - (hasRoundEnds ? (1 - Math.PI / 4) * width : 0));
  if (
    !isNear(shape.inertia?.mass ?? 0, volume, 0.06) ||
    long.length < 1.2 * width ||
    long.length > MAX_KEY_LENGTH * width
  )
    return undefined;
  const axis = { point: frame.centre, direction: long.direction };
  return { axis, length: long.length, width, thickness, hasRoundEnds, isStandard: isKeySection(width, thickness) };
}
