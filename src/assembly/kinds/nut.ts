import { firstOf } from '../../core/collections.js';
import { median } from '../../core/numbers.js';
import { scale } from '../../core/vectors.js';
import { areCoaxial } from '../axis.js';
import { type Evidence, mayBe, type Recogniser, ringSizes } from './evidence.js';
import type { Features } from './features.js';
import { mentions, namedThread } from './names.js';
import { type Slice, shareOf } from './profile.js';
import { diameterForFlats, fitsThread, MM, threadOf } from './standards.js';

/** A nut's width across flats, in diameters of its bore. A thread may be modelled at its roots. */
const WIDTH = { min: 1.25, max: 2.75 };
/** A nut is at most this many of its widths long. A longer one is a spacer. */
const MAX_LENGTH = 1.3;
/** The thinnest nuts, for panel switches, have this fraction of their width. A thinner part is a gasket or a plate. */
const MIN_LENGTH = 0.12;
const MAX_WIDTH = 100 * MM;
/** A wing nut or a T-nut is at most this many of its bores in size. */
const MAX_SIZE = 8;

/** A hexagon or a square with a round hole. Inserts, wing nuts and T-nuts have many shapes, so they need their name. */
export const nut: Recogniser = (evidence) =>
  firstOf(['hexagon', 'square'] as const, (form) => nutWithFlats(form, evidence)) ??
  clinchNut(evidence) ??
  namedNut(evidence);

const isHole = ({ inside }: Slice): boolean => inside.form === 'round' || inside.form === 'helix';

function nutWithFlats(form: 'hexagon' | 'square', evidence: Evidence): Features | undefined {
  const { profile, named, name, shape } = evidence;
  if (!profile) return undefined;
  const { slices } = profile;
  const hasFlats = ({ outside }: Slice): boolean => outside.form === form;
  const isPlain = (slice: Slice): boolean => hasFlats(slice) || slice.outside.form === 'round' || slice.coverage < 1;
  if (shareOf(slices, hasFlats) < 0.3 || shareOf(slices, isPlain) < 0.85) return undefined;
  const { axis, length, diameter, bore: through } = ringSizes(profile);
  const driveSize = 2 * median(slices.filter(hasFlats).map(({ outside }) => outside.min));
  const bore = through || 2 * median(slices.filter(isHole).map(({ inside }) => inside.min));
  const thread = threadOf({
    diameter: bore,
    named: namedThread(name),
    driveSize,
    expected: diameterForFlats(driveSize),
  });
  const isInProportion =
    driveSize > WIDTH.min * bore &&
    driveSize < Math.min(WIDTH.max * bore, MAX_WIDTH) &&
    length < MAX_LENGTH * driveSize &&
    length > MIN_LENGTH * driveSize;
  const isSure =
    named === 'nut'
      ? shape.size < MAX_SIZE * bore
      : shareOf(slices, isHole) > 0.5 &&
        diameter < 1.9 * driveSize &&
        isInProportion &&
        mayBe('nut', evidence) &&
        (form === 'hexagon' || (thread && length < 0.65 * driveSize));
  return isSure
    ? { kind: 'nut', form: `${form} nut`, axis, standard: thread?.name, bore, length, drive: form, driveSize }
    : undefined;
}

/** A threaded barrel with a thin hexagon at one end, which is pressed into a sheet. Its name must give the thread. */
function clinchNut({ profile, name, named }: Evidence): Features | undefined {
  if (!profile || (named && named !== 'nut' && !/standoff/i.test(name))) return undefined;
  const { slices } = profile;
  const { axis, bore, diameter, length } = ringSizes(profile);
  const standard = namedThread(name);
  const isSure =
    fitsThread(bore, standard) &&
    diameter < WIDTH.max * bore &&
    slices.every(isHole) &&
    [slices[0], slices[slices.length - 1]].some(({ outside }) => outside.form === 'hexagon') &&
    shareOf(slices, ({ outside }) => outside.form === 'round') > 0.6;
  const direction = scale(axis.direction, slices[0].outside.form === 'hexagon' ? 1 : -1);
  return isSure
    ? { kind: 'nut', form: 'clinch standoff', axis: { ...axis, direction }, standard, bore, length }
    : undefined;
}

function namedNut({ profile, named, name, shape }: Evidence): Features | undefined {
  // Both bodies of a "screw with T-nut" have that name.
  if (named !== 'nut' && !(named === 'screw' && mentions(name, 'nut'))) return undefined;
  const sizes = profile && ringSizes(profile);
  const holes = shape.simpleFaces.filter(
    ({ surface, isHole, sweep }) => surface.type === 'cylinder' && isHole && sweep > 0.9,
  );
  const [hole] = holes;
  const bore = sizes?.bore || 2 * (hole?.surface.radius ?? 0);
  const axis = sizes?.bore ? sizes.axis : hole && { point: hole.surface.point, direction: hole.surface.direction };
  if (!axis || shape.size > MAX_SIZE * bore) return undefined;
  // A T-nut may have one more hole, for a sprung ball. A part with several is fixed by screws, and holds a nut at most.
  if (holes.filter(({ surface }) => !areCoaxial(axis, surface, bore / 10)).length > 1) return undefined;
  const length = sizes?.bore ? sizes.length : 2 * hole.heights[1];
  const standard = threadOf({ diameter: bore, named: namedThread(name) })?.name;
  const form = /insert|heat ?se/i.test(name) ? 'threaded insert' : undefined;
  return { kind: 'nut', form, axis, standard, bore, length };
}
