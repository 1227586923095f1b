// Washers, retaining rings, seals and pulleys with a plain groove.
import { maxOf, sumBy } from '../../core/collections.js';
import { areParallel, distanceFrom, pointOn } from '../axis.js';
import { meanThickness } from '../shape.js';
import { mayBe, type Recogniser, ringSizes } from './evidence.js';
import { namedThread } from './names.js';
import { exactRadius, isTurned, roundAxes, shareOf, sliceAt } from './profile.js';
import { AxialView } from './sections.js';
import { MM, nominalDiameter } from './standards.js';

/** The proportions of plain washers, from the small series (ISO 7092) to the large one (ISO 7093), in bores. */
const WASHER = { minDiameter: 1.45, maxDiameter: 3.3, minThickness: 0.07, maxThickness: 0.32 };
const MAX_WASHER_BORE = 66 * MM;
/** A washer's bore is less than this many diameters of its screw. */
const MAX_WASHER_PLAY = 1.3;
/** The holes of washers for M1.6 to M48, from ISO 7089. */
const WASHER_BORES = [
  [1.6, 1.7],
  [2, 2.2],
  [2.5, 2.7],
  [3, 3.2],
  [4, 4.3],
  [5, 5.3],
  [6, 6.4],
  [8, 8.4],
  [10, 10.5],
  [12, 13],
  [14, 15],
  [16, 17],
  [20, 21],
  [24, 25],
  [30, 31],
  [36, 37],
  [42, 45],
  [48, 52],
];

export const washer: Recogniser = (evidence) => {
  const { profile, named, name } = evidence;
  if (!profile || !mayBe('washer', evidence)) return undefined;
  const sizes = ringSizes(profile);
  const { bore, diameter, length } = sizes;
  if (bore === 0) return undefined;
  const isFlat =
    shareOf(
      profile.slices,
      ({ outside, inside }) => outside.max > 0.95 * (diameter / 2) && inside.min < 1.1 * (bore / 2),
    ) > 0.6;
  const isInProportion =
    diameter > WASHER.minDiameter * bore &&
    diameter < WASHER.maxDiameter * bore &&
    length > WASHER.minThickness * bore &&
    length < WASHER.maxThickness * bore;
  // A disc with further holes in it has less material than its rim and its bore enclose.
  const isWhole = (evidence.shape.inertia?.mass ?? 0) > 0.93 * (Math.PI / 4) * (diameter ** 2 - bore ** 2) * length;
  const isSure = named
    ? length < 0.45 * diameter
    : isTurned(profile) && isFlat && isWhole && isInProportion && bore < MAX_WASHER_BORE;
  const size = WASHER_BORES.find(([, hole]) => Math.abs(hole - bore / MM) < 0.06)?.[0];
  const stated = namedThread(name);
  const play = bore / (nominalDiameter(stated) ?? Infinity);
  const standard = size ? `M${size}` : play > 0.99 && play < MAX_WASHER_PLAY ? stated : undefined;
  return isSure ? { kind: 'washer', ...sizes, standard } : undefined;
};

/** A retaining ring is at most this fraction of its diameter thick. */
const MAX_CLIP_THICKNESS = 0.16;
/** It goes round at least this fraction of its groove, and leaves at least this fraction open. */
const MIN_WRAP = 0.58;
const MIN_OPENING = 0.015;

/** A thin flat ring that is open on one side. One of even section with a narrow gap is a spring washer. */
export const retainingRing: Recogniser = (evidence) => {
  const { shape, named } = evidence;
  if (!(mayBe('retaining ring', evidence) || named === 'washer') || meanThickness(shape) > 0.1 * shape.size)
    return undefined;
  for (const axis of roundAxes(shape)
    .filter((one) => distanceFrom(one, shape.centre) < 0.2 * shape.size)
    .slice(0, 3)) {
    const view = new AxialView(shape, axis);
    if (view.length > (named ? 2 : 1) * MAX_CLIP_THICKNESS * 2 * view.radius) continue;
    const middle = (view.low + view.high) / 2;
    const { coverage, inside, outside, section } = sliceAt(view, middle);
    if (coverage < MIN_WRAP || coverage > 1 - MIN_OPENING || inside.min < 0.3 * view.radius) continue;
    // The bore and the rim of a circlip have different centres.
    const hole = shape.simpleFaces.find(
      ({ surface, isHole, sweep }) =>
        isHole && sweep > 0.4 && surface.radius > inside.min / 2 && surface.type === 'cylinder',
    );
    const sizes = {
      axis: { point: pointOn(axis, middle), direction: axis.direction },
      bore: 2 * (hole?.surface.radius ?? exactRadius(view, inside.min)),
      diameter: 2 * view.radius,
      length: view.length,
    };
    const rim = section.outer.filter(Boolean).sort();
    const isRoundRim = rim[Math.floor(0.7 * rim.length)] < 1.25 * rim[Math.floor(0.1 * rim.length)];
    const isEven = outside.min > 0.96 * outside.max && coverage > 0.9 && sizes.diameter > 1.4 * sizes.bore;
    const flats = shape.simpleFaces.filter(
      ({ surface }) => surface.type === 'plane' && areParallel(surface.direction, axis.direction),
    );
    const isPrism = (sumBy(flats, ({ area }) => area) / 2) * view.length < 1.15 * (shape.inertia?.mass ?? 0);
    if (named === 'washer' || (isEven && !named)) return { kind: 'washer', form: 'spring washer', ...sizes };
    // DIN 471 and DIN 6799 keep rings thin enough to be sprung by hand. A thicker one is a clamp or a printed clip.
    const isThin = view.length < 1 * MM + 0.025 * sizes.diameter;
    if (named || (isRoundRim && isPrism && isThin && sizes.diameter < 200 * MM))
      return { kind: 'retaining ring', ...sizes };
  }
  return undefined;
};

/** The cord of an O-ring is at most this fraction of its mean diameter thick. */
const MAX_CORD = 0.4;
/** A named seal is a ring whose bore is this fraction of its diameter, or a sheet or a cord this thin for its size. */
const MIN_SEAL_BORE = 0.25;
const MAX_GASKET = 0.04;

export const seal: Recogniser = (evidence) => {
  const { shape, profile, named } = evidence;
  if (!mayBe('seal', evidence)) return undefined;
  const [{ surface, area } = { surface: undefined, area: 0 }] = shape.simpleFaces;
  if (surface?.type === 'torus' && area > 0.97 * shape.area && surface.tubeRadius < MAX_CORD * surface.radius) {
    const { point, direction, radius, tubeRadius } = surface;
    const sizes = { bore: 2 * (radius - tubeRadius), diameter: 2 * (radius + tubeRadius), thickness: 2 * tubeRadius };
    return { kind: 'seal', form: 'O-ring', axis: { point, direction }, ...sizes };
  }
  if (!named) return undefined;
  const sizes = profile && isTurned(profile) ? ringSizes(profile) : undefined;
  const isRing = sizes && sizes.bore > MIN_SEAL_BORE * sizes.diameter && sizes.length < sizes.diameter;
  if (isRing) return { kind: 'seal', ...sizes };
  return meanThickness(shape) < MAX_GASKET * shape.size ? { kind: 'seal' } : undefined;
};

/** A wheel with a bore, and with a groove for a V-belt or a rope between two rims of one size. */
export const plainPulley: Recogniser = (evidence) => {
  const { profile, named } = evidence;
  if (!profile || !mayBe('pulley', evidence)) return undefined;
  const sizes = ringSizes(profile);
  const { slices, view } = profile;
  const rims = slices.filter(({ outside }) => outside.max > 0.9 * view.radius);
  const groove = slices.slice(slices.indexOf(rims[0]), slices.indexOf(rims[rims.length - 1]));
  const depth = maxOf(groove, ({ outside }) => view.radius - outside.max);
  const isRound = shareOf(slices, ({ outside }) => outside.form === 'round') > (named ? 0.4 : 0.8);
  const isSloped = view.shape.simpleFaces.some(
    ({ surface, sweep, area }) =>
      ['cone', 'torus'].includes(surface.type) &&
      sweep > 0.9 &&
      surface.radius > 0.6 * view.radius &&
      area > 2 * Math.PI * surface.radius * 0.7 * depth,
  );
  const isGrooved = depth > 0.08 * view.radius && depth < 0.5 * view.radius && isSloped;
  const isWheel =
    sizes.bore > 0.06 * sizes.diameter && sizes.bore < 0.45 * sizes.diameter && sizes.length < sizes.diameter;
  return isRound && (named ? sizes.length < 2 * sizes.diameter : isGrooved && isWheel)
    ? { kind: 'pulley', ...sizes }
    : undefined;
};
