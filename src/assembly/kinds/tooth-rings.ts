// Finds teeth that repeat round an axis, whatever they are for.
import { groupBy, maxOf, sortBy } from '../../core/collections.js';
import { memoize, once } from '../../core/memoize.js';
import { DEGREE } from '../../core/numbers.js';
import { type Axis, areCoaxial } from '../axis.js';
import type { Shape } from '../shape.js';
import { profileOf, roundAxes, shareOf } from './profile.js';
import { AxialView, twist } from './sections.js';
import { countFlanks, findTeeth, type ToothRow } from './teeth.js';

/** With this many rays, each tooth of a wheel of 200 is seen by seven. */
const RAYS = 1440;
/** Teeth are looked for round this many axes, and in this many stretches of each. */
const MAX_AXES = 5;
const MAX_STRETCHES = 7;
/** A stretch is cut at this fraction of its length, since the very middle may be a seam. */
const SECTION_PLACE = 0.47;
const MIN_TEETH = 6;
const MIN_SECTOR_TEETH = 4;
/** Teeth that lean by less than this are straight. */
const MIN_HELIX = 3 * DEGREE;
/** A wheel whose roots change their radius faster than this along the axis is a bevel gear. */
const MIN_BEVEL_SLOPE = 0.2;

/** The teeth in one stretch of an axis. */
interface Found {
  readonly row: ToothRow;
  readonly teeth: number;
  readonly isInternal: boolean;
  readonly from: number;
  readonly to: number;
}

/** How the teeth change along the axis. */
interface Lean {
  /** It is positive for a right hand. */
  readonly helixAngle: number;
  readonly isHerringbone: boolean;
  /** That of a bevel gear's pitch cone. */
  readonly slope: number;
}

/** One section through a ring of teeth. `from` and `to` are the ends of the whole ring. */
export interface ToothRing extends Found {
  readonly view: AxialView;
  readonly lean: () => Lean;
}

/** Each ring of teeth on a shape, as its sections with the most telling first. */
export const toothRingsOf = memoize((shape: Shape): ToothRing[][] => {
  if (shape.faces.length < 3 * MIN_SECTOR_TEETH && shape.indices.length < 3000) return [];
  const profile = profileOf(shape);
  const axes: Axis[] = profile ? [profile.view.axis] : [];
  // The mass of a lever or a finger may be spread evenly by chance, about a line that is not the axis of its teeth.
  const isWheel =
    profile &&
    shareOf(profile.slices, ({ outside, coverage }) => coverage === 1 && outside.min > 0.6 * outside.max) > 0.7;
  for (const axis of isWheel ? [] : roundAxes(shape)) {
    if (axes.length < MAX_AXES && !axes.some((known) => areCoaxial(known, axis, 0.01 * shape.size))) axes.push(axis);
  }
  const isPlain =
    isWheel &&
    profile.slices.every(({ outside, inside }) => [outside, inside].every(({ min, max }) => max - min <= 0.01 * max));
  if (isPlain) return [];
  return axes.flatMap((axis) => ringsAbout(axis === profile?.view.axis ? profile.view : new AxialView(shape, axis)));
});

function ringsAbout(view: AxialView): ToothRing[][] {
  const steps = view.steps();
  const stretches = sortBy(
    steps.slice(1).map((to, i) => ({ from: steps[i], to })),
    ({ from, to }) => from - to,
  );
  const noise = Math.max(2.5 * view.shape.chordError, 0.002 * view.radius);
  const found = stretches.slice(0, MAX_STRETCHES).flatMap(({ from, to }) => {
    const height = from + SECTION_PLACE * (to - from);
    if (countFlanks(view, height) <= MIN_SECTOR_TEETH) return [];
    const { outer, inner } = view.sectionAt(height, RAYS);
    const rings = [false, true].flatMap((isInternal): Found[] => {
      const row = findTeeth(isInternal ? inner.map((radius) => -radius) : outer, noise, { isCyclic: true });
      const teeth = row ? Math.round(RAYS / row.spacing) : 0;
      return row && teeth >= MIN_TEETH && row.count >= MIN_SECTOR_TEETH ? [{ row, teeth, isInternal, from, to }] : [];
    });
    // Teeth stand on a rim. The vanes of an impeller have none, so their gaps show from within too.
    const [outside, inside] = rings;
    return inside && inside.teeth === outside.teeth && -inside.row.root > outside.row.root ? [] : rings;
  });
  return [...groupBy(found, ({ teeth, isInternal }) => `${teeth} ${isInternal}`).values()].map((same) => {
    const [from, to] = [Math.min(...same.map((one) => one.from)), Math.max(...same.map((one) => one.to))];
    // A chamfer, or the back cone of a bevel gear, cuts the teeth short.
    const deepest = maxOf(same, ({ row }) => row.tip - row.root);
    const sections = sortBy(same, ({ row }) => Number(row.tip - row.root < 0.8 * deepest));
    return sections.map((one) => ({ ...one, from, to, view, lean: once(() => leanOf(view, one)) }));
  });
}

function leanOf(view: AxialView, found: Found): Lean {
  const { row, teeth, isInternal, from, to } = found;
  const at = (share: number): number => from + share * (to - from);
  if (view.isPrism(at(0.1), at(0.9))) return { helixAngle: 0, isHerringbone: false, slope: 0 };
  const radius = Math.abs(row.tip + row.root) / 2;
  // Over this step, teeth at 60 degrees move by less than half of their pitch.
  const step = Math.min((0.25 * 2 * Math.PI * radius) / teeth, (to - from) / 5);
  const period = (2 * Math.PI) / teeth;
  const [first, second] = [0.25, 0.75].map((share) => {
    const turnOver = (span: number): number => {
      const [lower, upper] = [-0.5, 0.5].map(
        (side) => view.sectionAt(at(share) + side * span, RAYS)[isInternal ? 'inner' : 'outer'],
      );
      return twist(lower, upper, teeth);
    };
    // A longer span evens out the facets. The short one tells how many whole teeth go by in it.
    const span = 0.3 * (to - from);
    const [rough, rest] = [(turnOver(step) * span) / step, turnOver(span)];
    const angle = Math.atan((radius * (rest + period * Math.round((rough - rest) / period))) / span);
    return Math.abs(angle) > MIN_HELIX ? angle : 0;
  });
  return {
    helixAngle: first && second ? (Math.sign(first) * (Math.abs(first) + Math.abs(second))) / 2 : 0,
    isHerringbone: first * second < 0,
    slope: isInternal ? 0 : (rootSlope(view, found) * radius) / row.root,
  };
}

/** How fast the roots widen along the axis. They lie on one cone, where the tips may be cut by a chamfer or a back cone. */
function rootSlope(view: AxialView, { row, from, to }: Found): number {
  const step = (row.tip - row.root) / 10;
  const [lower, upper] = [-1, 1].map(
    (side) =>
      side * (Math.min(...view.sectionAt(from + SECTION_PLACE * (to - from) + side * step, RAYS).outer) - row.root),
  );
  // One of the two sections may lie past the end of the teeth, where the radius jumps.
  const widening = lower * upper > 0 ? Math.min(Math.abs(lower), Math.abs(upper)) : 0;
  return widening > Math.max(MIN_BEVEL_SLOPE * step, view.shape.chordError) ? widening / step : 0;
}
