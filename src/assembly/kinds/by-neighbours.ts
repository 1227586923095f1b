// A plain bar or a plain ring can be anything. What it sits in may show what it is.
import { sumBy } from '../../core/collections.js';
import { areParallel, moveAxis } from '../axis.js';
import { otherPart } from '../mates/find-mates.js';
import type { Mate } from '../mates/mate.js';
import type { PlacedPart } from '../placed-part.js';
import { ringSizes } from './evidence.js';
import type { Features } from './features.js';
import { withToothings } from './gear.js';
import { namedKind } from './names.js';
import { barSizes } from './pins.js';
import { isTurned, profileOf } from './profile.js';
import { headedForms } from './screw.js';

/** A washer is at most this fraction of its diameter thick. */
const MAX_WASHER_THICKNESS = 0.22;
const MAX_WASHER_DIAMETER = 4.5;

/** A pin lies in holes for at least this fraction of its length. */
const MIN_ENGAGEMENT = 0.3;
/** A plain head is a screw's if it is at most this many shanks wide. A wider one may be a piston or a foot. */
const MAX_HEAD = 2.3;

/**
 * Whether a rod's place shows that it is no pin or rivet, though it has the shape of one. A wire, a post and a roller
 * lie mostly in no hole, and a screw with no drive sits in a thread. A name outweighs this.
 */
export function isOutOfPlace(features: Features, { input, shape }: PlacedPart, mates: readonly Mate[]): boolean {
  const { kind, length = 0, diameter = 0, bore } = features;
  if ((kind !== 'pin' && kind !== 'rivet') || namedKind(input.name) === kind) return false;
  // On its own, only its chamfers tell a pin from a piece of wire.
  if (mates.length === 0) return kind === 'pin' && !bore && shape.faces.length <= 3;
  const holes = mates.filter(({ type }) => type === 'cylinder');
  const isTapped = mates.some(({ type }) => type === 'thread') || holes.some(({ gap }) => gap < -0.04 * diameter);
  return (kind === 'rivet' && isTapped) || sumBy(holes, (hole) => hole.length ?? 0) < MIN_ENGAGEMENT * length;
}

/** The features, in the world, of a part whose shape alone gave none. */
export function recogniseByNeighbours(
  index: number,
  part: PlacedPart,
  features: readonly Features[],
  matesOf: readonly (readonly Mate[])[],
): Features {
  const { shape, matrix, input } = part;
  const mates = matesOf[index];
  const { toothings } = features[index];
  if (toothings && mates.some(({ type }) => type === 'teeth')) return withToothings('gear', toothings);
  if (namedKind(input.name) !== undefined) return {};
  const faced = mates.filter(({ type }) => type === 'plane').map((mate) => otherPart(mate, index));

  const profile = profileOf(shape);
  const nut = mates
    .filter(({ type }) => type === 'thread')
    .map((mate) => features[otherPart(mate, index)])
    .find(({ kind }) => kind === 'nut');
  const screw = nut && profile && headedForms(profile).find(({ bore }) => bore === 0)?.features;
  if (screw?.axis && screw.headDiameter < MAX_HEAD * screw.diameter)
    return { kind: 'screw', ...screw, standard: nut?.standard, axis: moveAxis(screw.axis, matrix) };
  if (
    profile &&
    isTurned(profile) &&
    mates.some((mate) => mate.type === 'cylinder' && features[otherPart(mate, index)].kind === 'screw')
  ) {
    const sizes = ringSizes(profile);
    const isThin =
      sizes.length < MAX_WASHER_THICKNESS * sizes.diameter && sizes.diameter < MAX_WASHER_DIAMETER * sizes.bore;
    const isUnderHead = faced.some((other) => ['screw', 'nut', 'washer'].includes(features[other].kind ?? ''));
    if (isThin && isUnderHead && shape.faces.length <= 8)
      return { kind: 'washer', ...sizes, axis: moveAxis(sizes.axis, matrix) };
  }

  const bar = new Set(faced).size >= 2 ? barSizes(shape) : undefined;
  if (!bar?.axis) return {};
  const { hasRoundEnds, isStandard, ...sizes } = bar;
  const axis = moveAxis(bar.axis, matrix);
  const joinsShaftAndHub = ({ type, parts, direction, radius = 0 }: Mate): boolean =>
    type === 'cylinder' &&
    parts.every((one) => faced.includes(one)) &&
    areParallel(direction, axis.direction) &&
    radius > (bar.width ?? 0);
  return faced.some((other) => matesOf[other].some(joinsShaftAndHub)) ? { kind: 'key', ...sizes, axis } : {};
}
