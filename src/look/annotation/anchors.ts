import type { Anchor, Annotation } from '../../core/annotations.js';
import { type Animated, numberAt, vectorAt } from '../../core/keys.js';
import { memoize } from '../../core/memoize.js';
import { IDENTITY_MATRIX, transformPoint, transformVector } from '../../core/pose.js';
import type { Frame } from '../../core/sample.js';
import { add, clamp, type Mat4, type Vec3 } from '../../core/vectors.js';

const statesById = memoize((frame: Frame) => new Map(frame.parts.map((state) => [state.part.id, state])));

const matrixOf = ({ part }: Anchor, frame: Frame): Mat4 =>
  (part !== undefined && statesById(frame).get(part)?.matrix) || IDENTITY_MATRIX;

export function anchorPoint(anchor: Anchor, frame: Frame): Vec3 {
  const point = transformPoint(matrixOf(anchor, frame), vectorAt(anchor.point, frame.time));
  const pulled = anchor.movesWith === undefined ? undefined : statesById(frame).get(anchor.movesWith)?.pulled;
  return pulled ? add(point, pulled) : point;
}

/** Turns a vector from the frame of an anchor's part into world space. */
export const anchorVector = (anchor: Anchor, vector: Animated<Vec3>, frame: Frame): Vec3 =>
  transformVector(matrixOf(anchor, frame), vectorAt(vector, frame.time));

export function anchorsOf(mark: Annotation): readonly Anchor[] {
  if (mark.type === 'line') return mark.points;
  return 'at' in mark && mark.at ? [mark.at] : [];
}

/** The world points that a mark is drawn at. An arrow's tip comes last. */
export function markPoints(mark: Annotation, frame: Frame): Vec3[] {
  const points = anchorsOf(mark).map((anchor) => anchorPoint(anchor, frame));
  return mark.type === 'arrow' ? [points[0], add(points[0], anchorVector(mark.at, mark.vector, frame))] : points;
}

/** The opacity is 0 outside the mark's time range. */
export function opacityAt({ start = -Infinity, end = Infinity, opacity = 1 }: Annotation, time: number): number {
  return time >= start && time < end ? clamp(numberAt(opacity, time), 0, 1) : 0;
}

/** Like `opacityAt`, but a mark is hidden with the part that it is fixed to. */
export function opacityIn(mark: Annotation, frame: Frame): number {
  const opacity = opacityAt(mark, frame.time);
  const isHidden = ({ part }: Anchor): boolean => part !== undefined && !statesById(frame).get(part)?.visible;
  return opacity === 0 || anchorsOf(mark).some(isHidden) ? 0 : opacity;
}
