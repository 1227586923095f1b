import { dot, pointAt, subtract, type Vec3 } from '../core/vectors.js';
import type { Course } from './course.js';
import type { DistanceField } from './distance-field.js';
import { normalOf, type Triangle } from './skin.js';

/** A point is still over the sheet while its distance from that is between these shares of its height above it. */
const OVER_SHEET = [0.8, 1.25] as const;

export interface SheetTouch {
  /** A point of the moving sheet, and the travel at which it lies on the other sheet's triangle. */
  readonly probe: Vec3;
  readonly travel: number;
  readonly triangle: Triangle;
}

/**
 * Two parallel sheets never cross, even while one goes through the other. So a point is followed both ways from where
 * they touch. It has gone through if it came from one side and leaves on the other. `until` is where it has left.
 */
export function followOffSheet(
  touch: SheetTouch,
  course: Course,
  field: DistanceField,
  tolerance: number,
): { wentThrough: boolean; until: number } {
  const normal = normalOf(touch.triangle);
  const leave = (sense: 1 | -1): { side: number; travel: number } => {
    const end = sense > 0 ? course.length : 0;
    // The steps grow, so that a long slide is soon over.
    for (let step = tolerance, travel = touch.travel; travel !== end; step *= 1.5) {
      travel = sense > 0 ? Math.min(end, travel + step) : Math.max(end, travel - step);
      course.locate(touch.probe, travel);
      const point = pointAt(course.point, 0);
      const distance = field.distance(...point, tolerance);
      if (distance <= tolerance) continue;
      const height = dot(normal, subtract(point, touch.triangle[0]));
      const isOver = distance > OVER_SHEET[0] * Math.abs(height) && distance < OVER_SHEET[1] * Math.abs(height);
      return { side: isOver ? Math.sign(height) : 0, travel };
    }
    return { side: 0, travel: end };
  };
  const [before, after] = [leave(-1), leave(1)];
  return { wentThrough: before.side * after.side < 0, until: after.travel };
}
