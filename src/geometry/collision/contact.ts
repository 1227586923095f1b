import { sortBy } from '../../core/collections.js';
import { invertMatrix, multiplyMatrices, transformPoint } from '../../core/pose.js';
import { distance, lerp, type Mat4, type Vec3 } from '../../core/vectors.js';
import type { PlacedSolid, Solid } from '../solid.js';
import { pointQueryOf } from './point-query.js';
import { cellFilter, type SurfaceSample, sampleNear } from './surface-samples.js';
import { POINT_WORK, type WorkMeter } from './work-meter.js';

/** A solid and its rigid placement. */
export type PosedSolid = Omit<PlacedSolid, 'bounds'>;

/** How near two bodies are, or how deep they are in each other. */
export interface Contact {
  /** How far either surface lies inside the other body. */
  readonly depth: number;
  /** The least distance that was found between the surfaces. */
  readonly gap: number;
  /** The deepest point, in the world, where they overlap. */
  readonly point?: Vec3;
}

/** The smaller body's size is this many spacings between samples. */
const SAMPLES_ACROSS = 20;
/** This many of the deepest samples are refined by hill climbing. */
const REFINED_SAMPLES = 8;
const CLIMB_STEPS = 14;
/** Samples share their corners. Two corners count as one if they lie in one cell, of which this many make a spacing. */
const CORNER_CELLS = 40;

/** How far two tessellated surfaces may cross where the true ones only touch. */
export const pairTolerance = (a: Solid, b: Solid): number => a.tolerance + b.tolerance;

/** Puts the frame of `from` in the frame of `to`. */
export const relativeMatrix = (from: PosedSolid, to: PosedSolid): Mat4 =>
  multiplyMatrices(invertMatrix(to.matrix), from.matrix);

/** Undefined where the bodies are more than `reach` apart. */
export function findContact(a: PosedSolid, b: PosedSolid, reach: number, meter?: WorkMeter): Contact | undefined {
  const [deeper, other] = sortBy(
    [sampleContact(a, b, reach, meter), sampleContact(b, a, reach, meter)],
    ({ depth }) => -depth,
  );
  const gap = Math.min(deeper.gap, other.gap);
  return gap === Infinity ? undefined : { ...deeper, gap };
}

/** The contact that samples on the surface of `body` show. */
function sampleContact(body: PosedSolid, other: PosedSolid, reach: number, meter?: WorkMeter): Contact {
  const query = pointQueryOf(other.solid);
  const spacing = Math.min(body.solid.size, other.solid.size) / SAMPLES_ACROSS;
  const sunk: { sample: SurfaceSample; depth: number; point: Vec3 }[] = [];
  const noise = pairTolerance(body.solid, other.solid) / 10;
  const isNewCorner = cellFilter(spacing / CORNER_CELLS);
  let gap = Infinity;

  function visit(sample: SurfaceSample): void {
    if (meter) meter.spent += 3 * POINT_WORK;
    let { point } = sample;
    const apart = query.distance(point, reach + 2 * spacing, noise);
    if (apart < reach) gap = Math.min(gap, apart);
    const isInside = apart > noise && query.contains(point);
    let depth = !isInside ? 0 : apart < reach + 2 * spacing ? apart : query.distance(point);
    for (const corner of apart < reach + 2 * spacing ? sample.corners : []) {
      // No corner is nearer or deeper than the middle by more than its distance from the middle.
      const most = distance(corner, sample.point) + (isInside || apart <= noise ? apart : -apart);
      const enough = Math.max(noise, depth);
      if (most < -Math.min(reach, gap) || (gap <= noise && most <= enough) || !isNewCorner(corner)) continue;
      const away = query.distance(corner, Math.max(reach, 2 * enough), enough);
      if (away < reach) gap = Math.min(gap, away);
      if (away > enough && query.contains(corner)) [depth, point] = [query.distance(corner), corner];
    }
    if (depth > 0) sunk.push({ sample, depth, point });
  }

  sampleNear(body.solid, relativeMatrix(body, other), other.solid, { spacing, reach, visit });
  const deep = sortBy(sunk, ({ depth }) => -depth).slice(0, REFINED_SAMPLES);
  const climbed = deep.map(({ sample }) => climb(sample.corners, other.solid));
  const [deepest] = sortBy([...deep, ...climbed], ({ depth }) => -depth);
  return deepest
    ? { depth: deepest.depth, gap: 0, point: transformPoint(other.matrix, deepest.point) }
    : { depth: 0, gap };
}

/** The deepest point in `solid` that a walk over the triangle finds. */
function climb(corners: readonly Vec3[], solid: Solid): { point: Vec3; depth: number } {
  const query = pointQueryOf(solid);
  const depthAt = (point: Vec3): number => (query.contains(point) ? 1 : -1) * query.distance(point);
  let here = lerp(lerp(corners[0], corners[1], 0.5), corners[2], 1 / 3);
  let best = depthAt(here);
  for (let step = 0, stride = 1; step < CLIMB_STEPS; step++) {
    const before = here;
    for (const corner of corners) {
      const point = lerp(before, corner, stride);
      const depth = depthAt(point);
      if (depth > best) [here, best] = [point, depth];
    }
    if (distance(here, before) === 0) stride /= 2;
  }
  return { point: here, depth: best };
}
