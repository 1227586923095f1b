import { sortBy } from '../core/collections.js';
import { add, cross, normalize, perpendicular, scale, type Vec3 } from '../core/vectors.js';

/** Common plastics take this strain once, while a hook is pushed aside. */
const MAX_STRAIN = 0.05;
/** A hook's barb stands out by at most this fraction of its part's size, and is measured in this many steps. */
const MAX_BARB = 0.06;
const STEPS = 60;
const DIRECTIONS = 24;
/** The beam counts as ended where it is this many times as thick as at the barb. */
const MAX_THICKENING = 2.5;
/** Near its crest, a barb is at most this fraction as long as the beam's tip is. */
const MAX_BLUNTNESS = 0.9;

/**
 * How far a snap hook's barb stands out, or undefined if the ledge is not on one. A hook is a beam that is free on all
 * four sides, and so slender that it can bend by the height of its barb. The barb has a ramp.
 *
 * `ledge` is the middle of a face that catches, and `toRoot` is the direction from there along the beam.
 */
export function snapHookBarb(
  contains: (point: Vec3) => boolean,
  ledge: Vec3,
  toRoot: Vec3,
  size: number,
): number | undefined {
  const step = (MAX_BARB * size) / STEPS;
  const moved = (point: Vec3, direction: Vec3, length: number): Vec3 => add(point, scale(direction, length));
  /** The distance until a line enters the part, or leaves it. */
  const until = (isInside: boolean, from: Vec3, direction: Vec3, limit: number, stride = step): number => {
    for (let length = stride; length <= limit; length += stride)
      if (contains(moved(from, direction, length)) === isInside) return length;
    return Infinity;
  };
  const above = moved(ledge, toRoot, 2 * step);
  if (!contains(moved(ledge, toRoot, -step)) || contains(above)) return undefined;

  const u = perpendicular(toRoot);
  const around = Array.from({ length: DIRECTIONS }, (_, i) => {
    const angle = (2 * Math.PI * i) / DIRECTIONS;
    const direction = add(scale(u, Math.cos(angle)), scale(cross(toRoot, u), Math.sin(angle)));
    return { direction, reach: until(true, above, direction, MAX_BARB * size) };
  });
  const [{ reach }] = sortBy(around, (one) => one.reach);
  if (reach === Infinity) return undefined;
  // Several directions meet the beam within one step, and their mean is square to it.
  const back = normalize(
    around
      .filter((one) => one.reach <= 1.5 * reach)
      .map(({ direction }) => direction)
      .reduce(add),
  );
  const thickness = until(false, moved(above, back, reach), back, 2 * MAX_BARB * size);
  const barb = 2 * reach;
  if (thickness === Infinity) return undefined;
  const middle = moved(above, back, reach + thickness / 2);
  const toTip = scale(toRoot, -1);
  const lengthBeyond = (point: Vec3): number => until(false, moved(point, toTip, 3 * step), toTip, size);
  // Without a ramp nothing pushes the beam aside. The shoulder of a lap joint has none.
  if (lengthBeyond(moved(above, back, -reach / 3)) > MAX_BLUNTNESS * lengthBeyond(middle)) return undefined;
  const along = cross(toRoot, back);
  const edges = [along, scale(along, -1)].map((side) => ({
    side,
    half: until(false, middle, side, size, thickness / 4),
  }));

  const isBeamAt = (centre: Vec3): boolean =>
    contains(centre) &&
    edges.every(({ side, half }) => {
      const edge = moved(centre, side, half - thickness / 2);
      const faces = [back, scale(back, -1)].map((direction) =>
        until(false, edge, direction, MAX_THICKENING * thickness, thickness / 4),
      );
      return !contains(moved(centre, side, half + thickness / 4)) && faces[0] + faces[1] <= MAX_THICKENING * thickness;
    });
  if (edges.some(({ half }) => half === Infinity)) return undefined;
  let length = 0;
  while (length < size && isBeamAt(moved(middle, toRoot, length))) length += thickness / 4;
  // This is the strain at the root of a cantilever whose tip is pushed aside.
  return (1.5 * thickness * barb) / length ** 2 <= MAX_STRAIN && length > 3 * thickness ? barb : undefined;
}
