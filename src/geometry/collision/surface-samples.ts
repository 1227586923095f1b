import { transformPoint } from '../../core/pose.js';
import { distance, lerp, type Mat4, pointAt, type Vec3 } from '../../core/vectors.js';
import type { Solid } from '../solid.js';
import { pointQueryOf } from './point-query.js';

export interface SurfaceSample {
  /** This and `corners` are in the other solid's frame. */
  readonly point: Vec3;
  /** The part of a triangle that the point stands for. */
  readonly corners: readonly Vec3[];
}

export interface Sampling {
  readonly spacing: number;
  /** Surface that is outside the other solid and farther from it than this may be passed over. */
  readonly reach: number;
  visit(sample: SurfaceSample): void;
}

/** Gives a function that is true for the first point in each cell of a grid, which repeats after 1,024 cells. */
export function cellFilter(width: number): (point: Vec3) => boolean {
  const taken = new Set<number>();
  return (point) => {
    const key =
      ((Math.floor(point[0] / width) & 1023) << 20) |
      ((Math.floor(point[1] / width) & 1023) << 10) |
      (Math.floor(point[2] / width) & 1023);
    if (taken.has(key)) return false;
    taken.add(key);
    return true;
  };
}

/** Visits points spread over the surface of `solid` where it is near or inside `other`. */
export function sampleNear(solid: Solid, toOther: Mat4, other: Solid, { spacing, reach, visit }: Sampling): void {
  const query = pointQueryOf(other);
  const { second, start, end, boxes } = solid;
  const isFar = (centre: Vec3, radius: number): boolean =>
    query.distance(centre, radius + 2 * reach, radius + reach) > radius + reach && !query.contains(centre);
  const placed = (corner: number): Vec3 => transformPoint(toOther, pointAt(solid.points, solid.indices[corner]));
  const visitWhole = (triangle: number): void =>
    visitTriangle(placed(3 * triangle), placed(3 * triangle + 1), placed(3 * triangle + 2));
  // A fine or slivered mesh would otherwise give many samples in one place.
  const isNew = cellFilter(spacing / 3);

  function visitTriangle(a: Vec3, b: Vec3, c: Vec3): void {
    const point = lerp(lerp(a, b, 0.5), c, 1 / 3);
    const ab = distance(a, b);
    const bc = distance(b, c);
    const ca = distance(c, a);
    const longest = Math.max(ab, bc, ca);
    if (longest <= 2 * spacing) {
      if (isNew(point)) visit({ point, corners: [a, b, c] });
    } else if (!isFar(point, (2 / 3) * longest)) {
      const divide = Math.min(ab, bc, ca) > spacing ? visitHalves : visitSliver;
      if (longest === ab) divide(a, b, c);
      else if (longest === bc) divide(b, c, a);
      else divide(c, a, b);
    }
  }

  function visitHalves(from: Vec3, to: Vec3, apex: Vec3): void {
    const middle = lerp(from, to, 0.5);
    visitTriangle(from, middle, apex);
    visitTriangle(middle, to, apex);
  }

  /** Halving a sliver gives two slivers nearly as long, so it is walked from end to end instead. */
  function visitSliver(from: Vec3, to: Vec3, apex: Vec3): void {
    const tip = distance(from, apex) < distance(to, apex) ? to : from;
    const base = tip === to ? from : to;
    const steps = Math.ceil(distance(tip, base) / spacing);
    const middle = lerp(base, apex, 0.5);
    const walk = (first: number, last: number): void => {
      const point = lerp(tip, middle, (first + last) / 2 / steps);
      if (last - first === 1) {
        if (!isNew(point)) return;
        const back = lerp(tip, middle, first / steps);
        const left = lerp(tip, from === tip ? base : apex, last / steps);
        const right = lerp(tip, from === tip ? apex : base, last / steps);
        visit({ point, corners: [back, left, right] });
      } else if (last - first === 2 || !isFar(point, ((last - first + 1) * spacing) / 2)) {
        walk(first, (first + last) >> 1);
        walk((first + last) >> 1, last);
      }
    };
    walk(0, steps);
  }

  function visitNode(node: number): void {
    const low = pointAt(boxes, 2 * node);
    const high = pointAt(boxes, 2 * node + 1);
    const radius = distance(low, high) / 2;
    if (isFar(transformPoint(toOther, lerp(low, high, 0.5)), radius)) return;
    if (radius < spacing / 4) visitWhole(start[node]);
    else if (second[node] === 0)
      for (let triangle = start[node]; triangle < end[node]; triangle++) visitWhole(triangle);
    else {
      visitNode(node + 1);
      visitNode(second[node]);
    }
  }

  visitNode(0);
}
