import { overlaps } from '../../core/bounds.js';
import { invertMatrix, transformPoint } from '../../core/pose.js';
import { add, distance, length, ORIGIN, subtract, type Vec3 } from '../../core/vectors.js';
import { probeOf } from '../../geometry/collision/probe.js';
import type { Body } from '../../geometry/solid.js';
import { chordErrors } from './chord-errors.js';
import { facingRegions, regionBounds } from './facing-regions.js';
import type { SurfaceRecord } from './surface-record.js';

/** Of a coordinate: files round them to about six digits. */
const ROUNDING = 5e-6;
/** Areas this near, as a share, come from one tessellation, whose centre then has no error either. */
const SAME_AREA = 1e-5;
/** Of the part's size, for its centre, and of its area. */
const MIN_CHANGE = 1e-4;
/**
 * A region that faces its way this squarely somewhere was in the record, however it was tessellated then. Taken this
 * widely, it holds all of that recorded region, and so its sample.
 */
const [SQUARE_FACING, WIDE_FACING] = [0.8, 0.12];
/** A feature counts if it is this many chord errors across. */
const MIN_FEATURE = 3;

export type SurfaceChange = 'same' | 'moved' | 'reshaped';

/** How a part differs from its record, beyond what another tessellation of the same shape would. */
export function compareSurface(record: SurfaceRecord, body: Body): SurfaceChange {
  const { solid, matrix } = body;
  const centre = transformPoint(matrix, solid.centroid);
  const rounding = ROUNDING * (length(centre) + solid.size);
  const areaChange = Math.abs(solid.area - record.area);
  const areaNoise = MIN_CHANGE * solid.area + (10 * rounding * solid.area) / solid.size;
  if (areaChange > record.areaError + chordErrors(solid).area + areaNoise) return 'reshaped';

  const isShifted =
    areaChange <= SAME_AREA * solid.area && distance(centre, record.centre) > MIN_CHANGE * solid.size + rounding;
  if (!isShifted && holdsSamples(record, body, ORIGIN, rounding)) {
    return hasNewFeature(record, body, rounding) ? 'reshaped' : 'same';
  }
  return holdsSamples(record, body, subtract(centre, record.centre), rounding) ? 'moved' : 'reshaped';
}

function holdsSamples({ samples }: SurfaceRecord, { solid, matrix }: Body, shift: Vec3, rounding: number): boolean {
  const [probe, { gaps }, toLocal] = [probeOf(solid), chordErrors(solid), invertMatrix(matrix)];
  return samples.every(({ point, gap }) => {
    const away = probe.distance(transformPoint(toLocal, add(point, shift)));
    return away <= gap + gaps[probe.triangle] + rounding;
  });
}

function hasNewFeature({ samples, minArea }: SurfaceRecord, body: Body, rounding: number): boolean {
  const { gaps } = chordErrors(body.solid);
  const recordedGap = samples.reduce((most, { gap }) => Math.max(most, gap), 0);
  return facingRegions(body, WIDE_FACING).some((region) => {
    const square = region.triangles.filter((triangle) => region.facingOf(triangle) >= SQUARE_FACING);
    const area = square.reduce((sum, triangle) => sum + region.areaOf(triangle), 0);
    const ownGap = region.triangles.reduce((most, triangle) => Math.max(most, gaps[triangle]), 0) + rounding;
    if (area <= Math.max(2 * minArea, (MIN_FEATURE * (ownGap + recordedGap)) ** 2)) return false;
    const bounds = regionBounds(body, region);
    return !samples.some(({ point, gap }) => overlaps(bounds, { min: point, max: point }, gap + ownGap));
  });
}
