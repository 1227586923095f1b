import type { Vec2 } from '../core/vectors.js';

/** Twice the signed area of a triangle. It is positive when the corners run anticlockwise. */
export const turnOf = (a: Vec2, b: Vec2, c: Vec2): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export function polygonArea(corners: readonly Vec2[]): number {
  let sum = 0;
  for (let i = 2; i < corners.length; i++) sum += turnOf(corners[0], corners[i - 1], corners[i]);
  return sum / 2;
}

/** The convex hull, anticlockwise, by Andrew's method. A corner that stands out by less than `tolerance` is left out. */
export function convexHull(points: readonly Vec2[], tolerance = 0): Vec2[] {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const half = (run: readonly Vec2[]): Vec2[] => {
    const chain: Vec2[] = [];
    for (const point of run) {
      while (chain.length > 1 && turnOf(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const hull = sorted.length < 2 ? sorted : [...half(sorted), ...half(sorted.toReversed())];
  for (let i = hull.length - 1; i >= 0 && hull.length > 2; i--) {
    const [before, after] = [hull[(i + hull.length - 1) % hull.length], hull[(i + 1) % hull.length]];
    const isBetween =
      (hull[i][0] - before[0]) * (after[0] - hull[i][0]) + (hull[i][1] - before[1]) * (after[1] - hull[i][1]) >
      -(tolerance ** 2);
    const base = Math.hypot(after[0] - before[0], after[1] - before[1]);
    if (isBetween && turnOf(before, hull[i], after) <= tolerance * base) hull.splice(i, 1);
  }
  return hull;
}
