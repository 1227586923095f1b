// A model of a motor or a servo often has a horn or a pinion on it. A fitter mounts the unit first, and then puts that on.
import { maxOf } from '../core/collections.js';
import { invertMatrix } from '../core/pose.js';
import { pointAt } from '../core/vectors.js';
import { type Axis, areCoaxial, distanceFrom, heightOn, moveAxis } from './axis.js';
import type { Features } from './kinds/features.js';
import type { Mate } from './mates/mate.js';
import type { PlacedPart } from './placed-part.js';
import { roundOutline } from './round-outline.js';

/** A fitting meets its unit only within this fraction of the unit's size from the shaft's axis. */
const MAX_HUB = 0.15;
/** The unit's body is what lies farther from the axis than this many times that. */
const BODY_MARGIN = 1.2;

/** The members of a unit that sit on its shaft, outside its body, and the screws that hold them there. */
export function outputFittings(
  members: readonly number[],
  parts: readonly PlacedPart[],
  features: readonly Features[],
  matesOf: readonly (readonly Mate[])[],
): number[] {
  const size = maxOf(members, (i) => parts[i].shape.size);
  const isScrewOn = (axis: Axis, i: number): boolean => {
    const { kind, axis: own, diameter = 0 } = features[i];
    return kind === 'screw' && own !== undefined && areCoaxial(axis, own, diameter / 2);
  };
  return members.flatMap((part) => {
    const { shape, matrix, centre } = parts[part];
    // A plain round part is the shaft itself, a rotor or a washer.
    const drives = features[part].toothings || features[part].kind === 'pulley' || !roundOutline(shape);
    const others = members.filter((i) => i !== part);
    const touched = (mate: Mate): number[] => mate.parts.filter((i) => others.includes(i));
    const mates = matesOf[part].filter((mate) => touched(mate).length > 0);
    if (!drives || mates.length === 0 || shape.size === size) return [];
    const hub = shape.simpleFaces
      .filter(({ isHole, surface }) => isHole && surface.type === 'cylinder')
      .map(({ surface }) => moveAxis(surface, matrix))
      .find((axis) => mates.every(({ region }) => region.every((at) => distanceFrom(axis, at) < MAX_HUB * size)));
    if (!hub) return [];
    const heights = others.flatMap((i) => bodyHeights(parts[i], hub, BODY_MARGIN * MAX_HUB * size));
    const own = heightOn(hub, centre);
    const isOutside = heights.every((height) => height < own) || heights.every((height) => height > own);
    return heights.length > 0 && isOutside ? [part, ...mates.flatMap(touched).filter((i) => isScrewOn(hub, i))] : [];
  });
}

/** The heights of a part's points that lie farther than `radius` from an axis. */
function bodyHeights({ shape: { points }, matrix }: PlacedPart, axis: Axis, radius: number): number[] {
  const local = moveAxis(axis, invertMatrix(matrix));
  return Array.from({ length: points.length / 3 }, (_, i) => pointAt(points, i))
    .filter((point) => distanceFrom(local, point) > radius)
    .map((point) => heightOn(local, point));
}
