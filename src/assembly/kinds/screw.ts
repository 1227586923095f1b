// Screws and set screws: a shank with a head, or with a recess for a tool.
import { firstOf, maxOf, sortBy } from '../../core/collections.js';
import { DEGREE, median } from '../../core/numbers.js';
import { dot } from '../../core/vectors.js';
import { areCoaxial, heightOn, pointOn, reversed } from '../axis.js';
import { type Evidence, mayBe, type Recogniser } from './evidence.js';
import type { Features } from './features.js';
import { namedThread, namesScrewSize } from './names.js';
import { exactRadius, type Outline, type Profile, type Slice, shareOf } from './profile.js';
import { diameterForFlats, fitsThread, MM, threadOf } from './standards.js';

/** The proportions of standard screws, in diameters of the shank. Some are modelled at the roots of their thread. */
export const HEAD_DIAMETER = { min: 1.28, max: 3.2 };
const HEAD_HEIGHT = { min: 0.15, max: 1.7 };
/** A thumb screw's head is larger. So is a knob's, and only a name tells the two apart. */
const NAMED_HEAD = { diameter: { min: 1.28, max: 5 }, height: { min: 0.15, max: 3 } };
const MAX_SOCKET = 1.2;
const MIN_SHANK_LENGTH = 0.5;
/** A shorter piece with a recess is only the head of a screw. */
const SET_SCREW_LENGTH = { min: 0.55, max: 12 };
const MAX_DIAMETER = 65 * MM;
/** The head starts where the radius is this many times that of the shank. */
const MIN_WIDENING = 1.24;
/** The shank is looked for in these fractions of the length. The second is for a screw that is mostly head. */
const SHANK_SHARES = [0.38, 0.2];
/** A vented screw's hole is at most this fraction of its diameter. A wider one makes a fitting or a bush. */
const MAX_VENT = 0.35;

type Drive = Pick<Features, 'drive' | 'driveSize'>;

/** A shank and a head, with heights that rise from the tip to the head. */
export interface Headed {
  readonly features: Features & Required<Pick<Features, 'diameter' | 'length' | 'headDiameter'>>;
  readonly headHeight: number;
  readonly isThreaded: boolean;
  /** The diameter of a hole along most of the shank, or 0. */
  readonly bore: number;
  readonly isPointed: boolean;
}

export const screw: Recogniser = (evidence) => {
  const { profile, named, name } = evidence;
  if (!profile) return undefined;
  const isSized = mayBe('screw', evidence) && namesScrewSize(name);
  const found = headedForms(profile, named === 'screw').find(
    ({ bore, features }) => bore === 0 || ((named === 'screw' || isSized) && bore < MAX_VENT * features.diameter),
  );
  if (!found) return setScrew(evidence, profile);
  const { features, isThreaded, isPointed } = found;
  const { diameter, drive, driveSize, head, headDiameter } = features;
  // These are the usual widths of heads, in nominal diameters.
  const expected =
    drive === 'hexagon' ? diameterForFlats(driveSize ?? 0) : headDiameter / (head === 'cylinder' ? 1.68 : 1.9);
  const thread = threadOf({
    diameter,
    named: namedThread(name),
    driveSize,
    expected: expected > 1.15 * diameter ? expected : diameter,
  });
  const isNamed = named === 'screw' || (isSized && fitsThread(diameter, namedThread(name)));
  const isSure = isNamed || (drive && (thread || isThreaded)) || (isThreaded && mayBe('screw', evidence));
  // A hexagon on a shank may also be the end of a spacer or a shaft.
  if (!isSure || (drive === 'hexagon' && named === 'other')) return undefined;
  // A pointed screw cuts its own thread in wood or sheet metal, which is not a machine thread.
  return { kind: 'screw', ...features, standard: isPointed && !namedThread(name) ? undefined : thread?.name };
};

/** The ways to see a part as a shank with a head. A name allows a larger head. */
export const headedForms = (profile: Profile, isNamed = false): Headed[] =>
  [1, -1].flatMap((sign) => firstOf(SHANK_SHARES, (share) => headed(profile, sign, share, isNamed)) ?? []);

/** With `sign` 1 the head is at the high end of the axis. */
function headed({ view, slices: rising }: Profile, sign: number, share: number, isNamed: boolean): Headed | undefined {
  const slices = sign > 0 ? rising : rising.toReversed();
  const tip = sign > 0 ? view.low : view.high;
  const fromTip = (height: number): number => sign * (height - tip);
  const nearTip = slices.filter(({ height }) => fromTip(height) < share * view.length);
  const tipRadius = maxOf(nearTip, ({ outside }) => outside.max);
  const start = slices.findIndex(({ outside }) => outside.max > MIN_WIDENING * tipRadius);
  if (start <= 0) return undefined;
  const [shank, head] = [slices.slice(0, start), slices.slice(start)];
  const isRod = ({ outside, coverage }: Slice): boolean =>
    coverage === 1 && outside.min > 0.5 * outside.max && outside.max > 0.7 * tipRadius;
  const isCentred = ({ outside, coverage }: Slice): boolean =>
    outside.min > (isNamed ? 0.65 : 0.8) * outside.max || coverage < 1 || outside.form === 'square';
  if (shareOf(shank, isRod) < 0.8 || shareOf(head, isCentred) < 0.7) return undefined;
  if (shareOf(shank, ({ outside }) => outside.form === 'hexagon' || outside.form === 'square') > 0.4) return undefined;

  const diameter = 2 * exactRadius(view, tipRadius);
  const countersink = view.shape.simpleFaces.find(
    ({ surface, isHole, sweep, heights }) =>
      surface.type === 'cone' &&
      !isHole &&
      sweep > 0.5 &&
      areCoaxial(view.axis, surface, 0.02 * diameter) &&
      sign * dot(surface.direction, view.axis.direction) > 0 &&
      Math.abs(surface.halfAngle - 48 * DEGREE) < 20 * DEGREE &&
      (heights[1] - heights[0]) * Math.tan(surface.halfAngle) > 0.6 * (view.radius - diameter / 2) &&
      surface.radius > diameter / 2,
  );
  const underside = countersink
    ? fromTip(heightOn(view.axis, pointOn(countersink.surface, countersink.heights[0])))
    : fromTip(head[0].height) - head[0].thickness / 2;
  const headHeight = view.length - underside;
  const isWithin = (value: number, { min, max }: typeof HEAD_HEIGHT): boolean =>
    value > min * diameter && value < max * diameter;
  const limits = isNamed ? NAMED_HEAD : { diameter: HEAD_DIAMETER, height: HEAD_HEIGHT };
  if (!isWithin(2 * view.radius, limits.diameter) || !isWithin(headHeight, limits.height)) return undefined;
  if (underside < MIN_SHANK_LENGTH * diameter || diameter > MAX_DIAMETER) return undefined;

  const flats = head.filter(({ outside }) => outside.form === 'hexagon');
  const isHexagon = shareOf(head, ({ outside }) => outside.form === 'hexagon') > 0.3;
  const isStraight = shareOf(head, ({ outside }) => outside.max > 0.97 * view.radius) > 0.6;
  const form = countersink ? 'countersunk' : isHexagon ? 'hexagon' : isStraight ? 'cylinder' : 'round';
  const drive: Drive = isHexagon
    ? { drive: 'hexagon', driveSize: 2 * median(flats.map(({ outside }) => outside.min)) }
    : recessIn(head);
  // A socket that is wider than the shank would cut the head off a screw, so this is a cap or an adapter.
  if (drive.drive === 'hex socket' && (drive.driveSize ?? 0) > MAX_SOCKET * diameter) return undefined;
  const length = countersink
    ? fromTip(heightOn(view.axis, pointOn(countersink.surface, countersink.heights[1])))
    : underside;
  // A flat head counts in the length, with its rim. The dome of a raised head does not.
  const isFlat = head[head.length - 1].outside.max > 0.9 * view.radius;
  const whole = countersink && view.length - length < (isFlat ? 0.3 : 0.15) * diameter ? view.length : length;
  const isHollow = shareOf(shank, ({ inside }) => inside.form !== 'none') > 0.6;
  const up = { point: pointOn(view.axis, tip + sign * whole), direction: view.axis.direction };
  return {
    features: {
      axis: sign > 0 ? reversed(up) : up,
      diameter,
      length: whole,
      head: form,
      headDiameter: 2 * view.radius,
      ...drive,
    },
    headHeight,
    isThreaded: isThreaded(shank),
    isPointed: shank[0].outside.max < 0.5 * tipRadius,
    bore: isHollow ? 2 * median(shank.map(({ inside }) => inside.min)) : 0,
  };
}

const isThreaded = (slices: readonly Slice[]): boolean =>
  shareOf(slices, ({ outside }) => outside.form === 'helix') > 0.25;

/** The recess that most of these slices show. */
function recessIn(slices: readonly Slice[]): Drive {
  const count = (form: Outline['form']): number => shareOf(slices, ({ inside }) => inside.form === form);
  const [form] = sortBy(['hexagon', 'torx', 'cross', 'slot', 'square'] as const, (one) => -count(one));
  const outlines = slices.map(({ inside }) => inside).filter((inside) => inside.form === form);
  if (outlines.length === 0) return {};
  if (form === 'cross' || form === 'slot') return { drive: form };
  const driveSize = 2 * median(outlines.map((outline) => (form === 'torx' ? outline.max : outline.min)));
  return { drive: form === 'hexagon' ? 'hex socket' : form, driveSize };
}

function setScrew({ name, named }: Evidence, { view, slices }: Profile): Features | undefined {
  const diameter = 2 * view.radius;
  const isRod = ({ outside }: Slice): boolean =>
    ['round', 'helix'].includes(outside.form) && outside.max > 0.8 * view.radius;
  const isTooLong = view.length > SET_SCREW_LENGTH.max * diameter && named !== 'screw';
  if (shareOf(slices, isRod) < 0.6 || view.length < SET_SCREW_LENGTH.min * diameter || isTooLong) return undefined;
  const isOpen = [slices[0], slices[slices.length - 1]].map(({ inside }) => inside.form !== 'none');
  const drive = recessIn(slices);
  const isSolid = slices.some(({ inside }) => inside.form === 'none');
  const thread = threadOf({ diameter, named: namedThread(name), driveSize: drive.driveSize });
  if (!isSolid || !(named === 'screw' || (drive.drive && thread && named !== 'other' && isOpen.includes(true))))
    return undefined;
  const half = slices.length >> 1;
  const isDrivenFromAbove = recessIn(slices.slice(half)).drive !== undefined;
  const start = { point: pointOn(view.axis, isDrivenFromAbove ? view.high : view.low), direction: view.axis.direction };
  const axis = isDrivenFromAbove ? reversed(start) : start;
  return {
    kind: 'screw',
    // A plain rod that is named a screw stands for any screw.
    form: drive.drive ? 'set screw' : undefined,
    axis,
    standard: thread?.name,
    diameter,
    length: view.length,
    head: 'none',
    ...drive,
  };
}
