// Gears and toothed pulleys: teeth that repeat round an axis.
import { firstOf, sortBy } from '../../core/collections.js';
import { pointOn } from '../axis.js';
import type { Evidence, Recogniser } from './evidence.js';
import type { Features, Toothing } from './features.js';
import { mentions, namesTimingBelt } from './names.js';
import { beltPitch, MM } from './standards.js';
import { type ToothRing, toothRingsOf } from './tooth-rings.js';

/** A standard tooth is 2.25 modules deep. A spline's or a timing belt's has about 1.2. */
const GEAR_DEPTH = { min: 1.72, max: 3.1 };
/** Teeth of these depths are a gear's if its name says so, or if they mesh with other teeth. */
const ODD_GEAR_DEPTH = { min: 0.8, max: 4 };
/** Finer teeth are mostly a knurl or a servo's spline, so they need a gear's name. */
const MIN_MODULE = 0.28 * MM;
/** A helical gear is at least this many modules wide. */
const MIN_HELICAL_WIDTH = 3;

export const toothedWheel: Recogniser = (evidence) => {
  const { named, name } = evidence;
  const toothings = toothingsOf(evidence, named === 'gear' || mentions(name, 'gear') ? ODD_GEAR_DEPTH : GEAR_DEPTH);
  return toothings.length > 0
    ? withToothings(toothings[0].form === 'timing' ? 'pulley' : 'gear', toothings)
    : undefined;
};

/** Teeth that may be a gear's, a spline's or a grip's. The part has no kind until a mate shows that they mesh. */
export const doubtfulTeeth: Recogniser = (evidence) => {
  const toothings = toothingsOf(evidence, ODD_GEAR_DEPTH);
  return toothings.length > 0 ? { toothings } : undefined;
};

function toothingsOf(evidence: Evidence, depths: typeof GEAR_DEPTH): Toothing[] {
  const rows = toothRingsOf(evidence.shape).flatMap(
    (sections) => firstOf(sections, (ring) => classify(ring, evidence, depths)) ?? [],
  );
  // From a hole beside the centre, some teeth of a whole wheel look like a sector.
  const whole = preferring(rows, ({ isSector }) => !isSector);
  // Shallow teeth beside those of a gear are its spline.
  const deep = preferring(
    whole,
    ({ module, tipRadius, rootRadius }) => !module || Math.abs(tipRadius - rootRadius) > GEAR_DEPTH.min * module,
  );
  return sortBy(deep, ({ tipRadius }) => -tipRadius);
}

/** Those that pass the test, or all if none does. */
const preferring = <T>(all: T[], test: (one: T) => boolean): T[] => (all.some(test) ? all.filter(test) : all);

export function withToothings(kind: 'gear' | 'pulley' | 'rack', toothings: readonly Toothing[]): Features {
  const [{ axis, teeth, module, hand }] = toothings;
  return { kind, axis, teeth, module, hand, toothings };
}

function classify(
  { view, row, teeth, isInternal, from, to, lean }: ToothRing,
  { name, named }: Evidence,
  { min, max }: typeof GEAR_DEPTH,
): Toothing | undefined {
  const [tipRadius, rootRadius] = [Math.abs(row.tip), Math.abs(row.root)];
  const depth = row.tip - row.root;
  if (tipRadius === 0 || rootRadius === 0) return undefined;
  const axis = { point: pointOn(view.axis, (from + to) / 2), direction: view.axis.direction };
  const isSector = row.count < teeth;
  const common = {
    teeth,
    axis,
    width: to - from,
    tipRadius,
    rootRadius,
    ...(isInternal && { isInternal }),
    ...(isSector && { isSector }),
  };
  const { helixAngle, isHerringbone, slope } = lean();
  // A section cuts the teeth of a bevel gear aslant.
  const cosine = Math.cos(Math.atan(slope));
  const addendum = isInternal ? -2 : 2;
  const module = (2 * tipRadius) / (teeth / Math.cos(helixAngle) + addendum / cosine);
  const modules = (depth * cosine) / module;

  const pitch = isInternal || isSector ? undefined : beltPitch(teeth, tipRadius);
  const isForBelt = named === 'pulley' || (pitch && !helixAngle && (named === undefined || namesTimingBelt(name)));
  if (modules < GEAR_DEPTH.min && modules > 0.55 && teeth >= 10 && isForBelt) {
    return isInternal ? undefined : { form: 'timing', pitch: pitch ?? (2 * Math.PI * tipRadius) / teeth, ...common };
  }
  const [atTip, atMiddle, atRoot] = row.widths;
  const isToothShaped = atMiddle > 0.3 && atMiddle < 0.68 && atRoot - atTip > 0.08;
  if (
    modules < min ||
    modules > max ||
    (module < MIN_MODULE && named !== 'gear') ||
    !(isToothShaped || named === 'gear') ||
    named === 'pulley'
  )
    return undefined;
  // The inside of a pulley or a wheel's hub may have teeth, but a ring gear has more than a dozen.
  if (isInternal && (teeth < 14 || (modules < GEAR_DEPTH.min && tipRadius < 0.5 * view.radius))) return undefined;
  // The twisted tabs of a thin plate, as on a fan, lean like helical teeth.
  if (helixAngle && named !== 'gear' && to - from < MIN_HELICAL_WIDTH * module) return undefined;
  const large = slope ? (2 * view.radius) / (teeth + addendum * cosine) : module;
  const hand = helixAngle && !isHerringbone ? { hand: helixAngle > 0 ? ('right' as const) : ('left' as const) } : {};
  const form = slope ? 'bevel' : isHerringbone ? 'herringbone' : helixAngle ? 'helical' : 'spur';
  return {
    form,
    module: large,
    pitch: (Math.PI * large) / Math.cos(helixAngle),
    ...hand,
    ...(helixAngle && { helixAngle: Math.abs(helixAngle) }),
    ...common,
  };
}
