import { invertMatrix, transformPoint, transformVector } from '../../core/pose.js';
import { cross, dot, normalize, pointAt, subtract } from '../../core/vectors.js';
import { meanThickness } from '../../geometry/solid.js';
import type { Machine, MachinePart } from '../parts/machine.js';

/** A blade's mean thickness is less than this fraction of its size. */
const MAX_THICKNESS = 0.2;
/** The part that holds a blade is at least this many times as thick as the blade. */
const MIN_HOST_THICKNESS = 1.5;
/** A plain rod is at least this many diameters long. */
const MIN_ROD_LENGTH = 0.75;

/** The diameter of a screw's or a rivet's shank, or of a pin or a rod. Undefined for any other part. */
export function shankOf({ features: { kind, diameter }, round }: MachinePart): number | undefined {
  if (!round) return undefined;
  if (kind === 'screw' || kind === 'rivet' || kind === 'pin') return diameter ?? round.diameter;
  return round.bore === 0 && round.length > MIN_ROD_LENGTH * round.diameter ? round.diameter : undefined;
}

/** Whether a thin part is sunk to its whole thickness in a thicker one, as a key is whose slot was not modelled. */
export function isBladeIn({ parts, collider }: Machine, blade: number, host: number): boolean {
  const { solid } = parts[blade].body;
  const thickness = meanThickness(solid);
  return (
    collider.overlap(blade, host) > thickness &&
    thickness < MAX_THICKNESS * solid.size &&
    meanThickness(parts[host].body.solid) > MIN_HOST_THICKNESS * thickness &&
    shankOf(parts[blade]) === undefined &&
    // A sheet or a washer that a shank goes through is no blade, but has a hole that is too small.
    !(shankOf(parts[host]) !== undefined && surroundsAxis(parts[blade], parts[host]))
  );
}

/** Whether the part's points lie on all sides of the other's axis. */
function surroundsAxis({ body }: MachinePart, { round }: MachinePart): boolean {
  if (!round) return false;
  const toLocal = invertMatrix(body.matrix);
  const [origin, axis] = [transformPoint(toLocal, round.axis.point), transformVector(toLocal, round.axis.direction)];
  const { points } = body.solid;
  const across = normalize(cross(axis, subtract(pointAt(points, 0), origin)));
  const along = cross(across, axis);
  let [least, most] = [0, 0];
  for (let i = 0; i < points.length / 3; i++) {
    const offset = subtract(pointAt(points, i), origin);
    const angle = Math.atan2(dot(offset, across), dot(offset, along));
    [least, most] = [Math.min(least, angle), Math.max(most, angle)];
    if (most - least > Math.PI) return true;
  }
  return false;
}
