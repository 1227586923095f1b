import { boundsCentre } from '../core/bounds.js';
import { decomposeMatrix, invertMatrix, multiplyMatrices, transformVector } from '../core/pose.js';
import {
  add,
  cross,
  dot,
  length,
  type Mat4,
  normalize,
  perpendicular,
  pointAt,
  scale,
  subtract,
  type Vec3,
} from '../core/vectors.js';
import { Course } from './course.js';
import type { Form } from './form.js';
import { longestImage } from './straighten.js';

/** Of half the angle: a smaller turn does not fix its axis well. */
const MIN_SINE = 0.1;

/**
 * A body that only turns about one axis has been everywhere after one turn, or after its widest swing. Gives that much
 * of its course, and any other course whole. The axis may wander by `stray`.
 */
export function firstTurn(course: Course, form: Form, stray: number): Course {
  const { stops } = course;
  const back = invertMatrix(stops[0].matrix);
  const axis = findAxis(stops, back);
  if (!axis) return course;
  const { point, direction } = axis;
  const middle = dot(subtract(boundsCentre(form.bounds), point), direction);
  const ends = [middle - form.size / 2, middle + form.size / 2].flatMap((along) => add(point, scale(direction, along)));
  const radial = perpendicular(direction);
  let [angle, low, high, last] = [0, 0, 0, 1];
  let previous = transformVector(stops[0].matrix, radial);
  const turned = normalize(transformVector(stops[0].matrix, direction));
  for (const [i, { matrix }] of stops.entries()) {
    const change = matrix.map((value, k) => value - stops[0].matrix[k]);
    if (longestImage(ends, change) > stray) return course;
    const now = transformVector(matrix, radial);
    angle += Math.atan2(dot(turned, cross(previous, now)), dot(previous, now));
    previous = now;
    if (high - low < 2 * Math.PI && (angle < low || angle > high)) last = i;
    [low, high] = [Math.min(low, angle), Math.max(high, angle)];
  }
  return 2 * stops[last].travel < course.length ? new Course(stops.slice(0, last + 1)) : course;
}

/** The axis of the first large turn, in the body's own frame. */
function findAxis(stops: readonly { matrix: Mat4 }[], back: Mat4): { point: Vec3; direction: Vec3 } | undefined {
  for (const { matrix } of stops) {
    const { position, rotation } = decomposeMatrix(multiplyMatrices(back, matrix)).pose;
    const sine = length(pointAt(rotation, 0));
    if (sine < MIN_SINE) continue;
    const direction = normalize(pointAt(rotation, 0));
    return { point: scale(add(position, scale(cross(direction, position), rotation[3] / sine)), 0.5), direction };
  }
  return undefined;
}
