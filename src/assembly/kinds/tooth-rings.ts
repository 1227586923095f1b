// Finds teeth that repeat round an axis, whatever they are for.
import { groupBy, sortBy } from '../../core/collections.js';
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
const MIN_TEETH = 6;
const MIN_SECTOR_TEETH = 4;
/** Teeth that lean by less than this are straight. */
const MIN_HELIX = 3 * DEGREE;
/** A wheel whose tips change their radius faster than this along the axis is a bevel gear. */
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
  /** That of a bevel's tips. */
  readonly slope: number;
}

/** One section through a ring of teeth. `from` and `to` are the ends of the whole ring. */
export interface ToothRing extends Found {
  readonly view: AxialView;
  readonly lean: () => Lean;
}

/** Each ring of teeth on a shape, as its sections, the one through the longest stretch first. */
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
    const height = from + 0.47 * (to - from);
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
    return same.map((one) => ({ ...one, from, to, view, lean: once(() => leanOf(view, one)) }));
  });
}

function leanOf(view: AxialView, { row, teeth, isInternal, from, to }: Found): Lean {
  const radius = Math.abs(row.tip + row.root) / 2;
  // Over this step, teeth at 60 degrees move by less than half of their pitch.
  const step = Math.min((0.25 * 2 * Math.PI * radius) / teeth, (to - from) / 5);
  const leans = [0.25, 0.75].map((share) => {
    const [lower, upper] = [-0.5, 0.5].map(
      (side) => view.sectionAt(from + share * (to - from) + side * step, RAYS)[isInternal ? 'inner' : 'outer'],
    );
    const widening = Math.max(...upper) - Math.max(...lower);
    return {
      angle: Math.atan((radius * twist(lower, upper, teeth)) / step),
      slope: Math.abs(widening) > 2 * view.shape.chordError ? widening / step : 0,
    };
  });
  const [first, second] = leans.map(({ angle }) => (Math.abs(angle) > MIN_HELIX ? angle : 0));
  const isBevel = !isInternal && leans[0].slope * leans[1].slope > MIN_BEVEL_SLOPE ** 2;
  const helixAngle = first && second ? (Math.sign(first) * (Math.abs(first) + Math.abs(second))) / 2 : 0;
  return {
    helixAngle,
    isHerringbone: first * second < 0,
    slope: isBevel ? Math.abs(leans[0].slope + leans[1].slope) / 2 : 0,
  };
}
