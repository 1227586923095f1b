import type { Joint } from '../../core/joints.js';
import type { Keys } from '../../core/keys.js';
import { rangeOf } from './log-statistics.js';

/** A real joint strays a little past its limits; this share of its range is more than that. */
const LIMIT_SLACK = 0.05;
/** Limits wider than this, in radians or metres, stand for none, and say nothing about a log's unit. */
const MAX_RANGE = { hinge: 8 * Math.PI, slide: 100 };
/** How far a hinge may be driven past its limits, in radians, before its unit is in doubt. */
const MAX_HINGE_OVERSHOOT = Math.PI / 4;
/** The same for a slide, as a share of its range. Some grippers log their whole opening, which is twice the range. */
const MAX_SLIDE_OVERSHOOT = 1 + LIMIT_SLACK;
/** If a smaller share of a column's changing rows is far outside, they may be faulty readings. */
const MAX_GLITCH_SHARE = 0.1;

const widthOf = ({ limits }: Joint): number => (limits ? limits[1] - limits[0] : Infinity);

/** How far a value lies past the limits; negative inside them. */
const excess = ({ limits }: Joint, value: number): number =>
  limits ? Math.max(limits[0] - value, value - limits[1]) : -Infinity;

const strays = (joint: Joint, { values }: Keys, margin: number, factor = 1): boolean =>
  values.some((value) => excess(joint, value * factor) > margin);

const overshootOf = (joint: Joint): number =>
  joint.type === 'slide' ? MAX_SLIDE_OVERSHOOT * widthOf(joint) : MAX_HINGE_OVERSHOOT;

export const hasRange = (joint: Joint): boolean =>
  widthOf(joint) <= MAX_RANGE[joint.type === 'slide' ? 'slide' : 'hinge'];

export const leavesLimits = (joint: Joint, keys: Keys): boolean => strays(joint, keys, LIMIT_SLACK * widthOf(joint));

export const isPastAnyOvershoot = (joint: Joint, keys: Keys): boolean => strays(joint, keys, overshootOf(joint));

/** Whether the values, times `factor`, are ones that the joint could have. */
export function fitsLimits(joint: Joint, keys: Keys, factor: number): boolean {
  return !strays(joint, keys, joint.type === 'slide' ? LIMIT_SLACK * widthOf(joint) : MAX_HINGE_OVERSHOOT, factor);
}

/** Whether the values, taken as SI, use a fair share of the range. In a smaller unit the joint would hardly move. */
export function movesThroughRange(joint: Joint, keys: Keys): boolean {
  const [low, high] = rangeOf(keys.values);
  return high - low > LIMIT_SLACK * widthOf(joint) && !leavesLimits(joint, keys);
}

export function isGlitch(joint: Joint, { values }: Keys): boolean {
  const changing = values.filter((value, row) => value !== values[row - 1]);
  const outside = changing.filter((value) => excess(joint, value) > overshootOf(joint));
  return outside.length < MAX_GLITCH_SHARE * changing.length;
}
