import { translation } from '../../core/pose.js';
import { cross, perpendicular, scale } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import type { Machine } from '../parts/machine.js';
import { stops } from './slides.js';
import { jams } from './turns.js';

/** A ring that is stretched over a shaft needs room round it, so it cannot be fitted inside a close bore. */
export function hindersStretch(
  machine: Machine,
  ring: number,
  other: number,
  direction: DirectionId,
  stretch: number,
): boolean {
  // What it is stretched to pass does not hinder it.
  if (stops(machine, ring, other, direction)) return false;
  const axis = machine.collider.vectorOf(direction);
  const sides = [perpendicular(axis), cross(axis, perpendicular(axis))];
  return sides
    .flatMap((side) => [stretch, -stretch].map((shift) => translation(scale(side, shift))))
    .some(
      (from) => jams(machine, ring, other, from) || stops(machine, ring, other, direction, { from, lenient: true }),
    );
}
