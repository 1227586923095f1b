import { sortBy } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { dot } from '../../core/vectors.js';
import { type Axis, areCoaxial, areParallel, distanceFrom } from '../axis.js';
import { principalAxes, ROUNDING, type Shape } from '../shape.js';
import { AxialView, countOf, harmonic, type Section } from './sections.js';

/** The form of one side of a section. A helix is off centre by a little, as a thread is. */
export interface Outline {
  readonly form: 'none' | 'round' | 'hexagon' | 'square' | 'torx' | 'cross' | 'slot' | 'helix' | 'other';
  /** The least and the greatest radius. */
  readonly min: number;
  readonly max: number;
}

/** A section that stands for a stretch of the axis. */
export interface Slice {
  readonly section: Section;
  readonly height: number;
  readonly thickness: number;
  readonly outside: Outline;
  readonly inside: Outline;
  /** The fraction of the rays that meet material. */
  readonly coverage: number;
}

/** A part that is much the same all round one axis, as screws, nuts, rings and wheels are. */
export interface Profile {
  readonly view: AxialView;
  /** They rise along the axis. */
  readonly slices: readonly Slice[];
}

const RAYS = 120;
/** No slice is thicker than this fraction of the length. */
const MAX_SLICE = 1 / 16;
/** An outline is round if its least radius is this fraction of its greatest. A polygon of twelve sides has 0.966. */
const MIN_ROUNDNESS = 0.96;
/** The two moments of inertia across the axis may differ by this fraction, as a keyway or a slot makes them. */
const MAX_IMBALANCE = 0.15;
/** The centre of mass may lie this fraction of the radius off the axis. */
const MAX_ECCENTRICITY = 0.12;
/** The axis of inertia may lean from the true axis by this many radians. */
const MAX_LEAN = 0.03;

/** The lines on which a shape has cylinders, cones or tori, by the area of those. A partial face counts for less. */
export const roundAxes = memoize(({ simpleFaces, size }: Shape): Axis[] => {
  const found: { axis: Axis; weight: number }[] = [];
  for (const { surface, area, sweep } of simpleFaces
    .filter((face) => !['plane', 'sphere'].includes(face.surface.type))
    .slice(0, 64)) {
    const known = found.find(({ axis }) => areCoaxial(axis, surface, 10 * ROUNDING * size));
    if (known) known.weight += area * sweep;
    else found.push({ axis: { point: surface.point, direction: surface.direction }, weight: area * sweep });
  }
  return sortBy(found, ({ weight }) => -weight).map(({ axis }) => axis);
});

/** The axis about which the mass is spread evenly, if there is one. */
function symmetryAxis(shape: Shape): Axis | undefined {
  const moments = principalAxes(shape);
  if (moments.length === 0) return undefined;
  const isBalanced = (axis: Axis): boolean => {
    const along = moments.reduce((sum, { value, vector }) => sum + value * dot(vector, axis.direction) ** 2, 0);
    const mean = (moments[0].value + moments[1].value + moments[2].value - along) / 2;
    const spread = moments.reduce((sum, { value }) => sum + value ** 2, 0) - along ** 2 - 2 * mean ** 2;
    const gyration = Math.sqrt(along / (shape.inertia?.mass ?? 1));
    return (
      Math.sqrt(Math.abs(2 * spread)) < MAX_IMBALANCE * mean &&
      distanceFrom(axis, shape.centre) < MAX_ECCENTRICITY * Math.SQRT2 * gyration
    );
  };
  const [least, middle, most] = moments;
  const odd = middle.value - least.value > most.value - middle.value ? least : most;
  // A thread makes the axis of inertia lean, but leaves the end faces square.
  const end = shape.simpleFaces.find(
    ({ surface }) => surface.type === 'plane' && areParallel(surface.direction, odd.vector, MAX_LEAN),
  );
  return [
    ...roundAxes(shape).slice(0, 4),
    { point: shape.centre, direction: end?.surface.direction ?? odd.vector },
  ].find(isBalanced);
}

export const profileOf = memoize((shape: Shape): Profile | undefined => {
  const axis = symmetryAxis(shape);
  return axis && profileAbout(shape, axis);
});

export function profileAbout(shape: Shape, axis: Axis): Profile {
  const view = new AxialView(shape, axis);
  const steps = view.steps();
  const slices: Slice[] = [];
  for (const [i, to] of steps.slice(1).entries()) {
    const count = Math.max(2, Math.ceil((to - steps[i]) / (MAX_SLICE * view.length)));
    const thickness = (to - steps[i]) / count;
    for (let k = 0; k < count; k++) {
      const [last, height] = [slices.at(-1), steps[i] + (k + 0.5) * thickness];
      const isSame = last && view.isPrism(last.height, height);
      slices.push(isSame ? { ...last, height, thickness } : sliceAt(view, height, thickness));
    }
  }
  return { view, slices };
}

export function sliceAt(view: AxialView, height: number, thickness = 0): Slice {
  const section = view.sectionAt(height, RAYS);
  const outside = outlineOf(section.outer);
  const open = countOf(section.inner);
  // A ray along a slot meets nothing, so the recess reaches the rim there.
  const inside = outlineOf(
    open > 0 && open < RAYS ? section.inner.map((radius) => radius || outside.max) : section.inner,
  );
  return { section, height, thickness, outside, inside, coverage: countOf(section.outer) / RAYS };
}

/** The least radius but zero, the greatest, their sum and the sum of their squares. */
function statisticsOf(radii: Float64Array): Float64Array {
  const found = new Float64Array(4);
  found[0] = Infinity;
  for (let k = 0; k < radii.length; k++) {
    if (radii[k] > 0) found[0] = Math.min(found[0], radii[k]);
    found[1] = Math.max(found[1], radii[k]);
    found[2] += radii[k];
    found[3] += radii[k] * radii[k];
  }
  return found;
}

function outlineOf(radii: Float64Array): Outline {
  const [min, max, sum, squares] = statisticsOf(radii);
  if (max === 0) return { form: 'none', min: 0, max };
  const ratio = min / max;
  if (ratio > MIN_ROUNDNESS) return { form: 'round', min, max };
  const variance = squares / radii.length - (sum / radii.length) ** 2;
  const [one, two, four, six] = [1, 2, 4, 6].map((order) => harmonic(radii, order).amplitude ** 2 / 2 / variance);
  if (six > 0.6) return { form: ratio > 0.84 ? 'hexagon' : 'torx', min, max };
  if (one > 0.6) return { form: ratio > 0.6 ? 'helix' : 'other', min, max };
  if (two > 0.15 && ratio < 0.45) return { form: 'slot', min, max };
  return { form: four < 0.4 || ratio > 0.82 ? 'other' : ratio > 0.68 ? 'square' : 'cross', min, max };
}

/** The fraction of the slices' length that passes a test. */
export function shareOf(slices: readonly Slice[], test: (slice: Slice) => boolean): number {
  const lengthOf = (some: readonly Slice[]): number => some.reduce((sum, { thickness }) => sum + thickness, 0);
  return lengthOf(slices.filter(test)) / lengthOf(slices);
}

/** The diameter of the hole that goes right through, or 0. */
export const boreOf = ({ slices }: Profile): number => 2 * Math.min(...slices.map(({ inside }) => inside.min));

/** Whether it could be made on a lathe. */
export const isTurned = ({ slices }: Profile): boolean =>
  shareOf(
    slices,
    ({ outside, inside, coverage }) =>
      coverage === 1 && outside.form === 'round' && ['none', 'round'].includes(inside.form),
  ) > 0.95;

/** A section's corners lie on the true surface, and its sides within it. This gives the exact radius where a face has it. */
export function exactRadius({ shape, axis }: AxialView, radius: number): number {
  const tolerance = 10 * ROUNDING * shape.size;
  const near = shape.simpleFaces.find(
    ({ surface }) =>
      surface.type === 'cylinder' &&
      Math.abs(surface.radius - radius) < 0.02 * radius &&
      areCoaxial(axis, surface, tolerance),
  );
  return near?.surface.radius ?? radius;
}
