import type { Vec3 } from '../core/vectors.js';

/** Two parts that run into each other for a stretch of time. Lengths are in metres and times in seconds. */
export interface Collision {
  /** Their ids. */
  readonly parts: readonly [string, string];
  readonly start: number;
  readonly end: number;
  /** When it is deepest. */
  readonly time: number;
  /** How far one surface then lies inside the other part. */
  readonly depth: number;
  /** Where, in world space. */
  readonly point: Vec3;
  /** The same measure for this pair at rest. */
  readonly restDepth: number;
}

export interface Overlap {
  readonly parts: readonly [string, string];
  readonly depth: number;
}

export interface CheckReport {
  /** Whether there are no collisions. */
  readonly ok: boolean;
  /** How many parts were checked. */
  readonly parts: number;
  /** In order of time. */
  readonly collisions: readonly Collision[];
  /** Those that involve a part which is meant to bend. They do not count against `ok`. */
  readonly flexible: readonly Collision[];
  /** Overlaps that the model has before anything moves, deepest first. They do not count against `ok`. */
  readonly restOverlaps: readonly Overlap[];
  /** The ids of the parts with hoses, lines, arrows or particles. Those shapes are not checked. */
  readonly notSolid: readonly string[];
  /** The ids of the parts that are scenery, and are not checked. */
  readonly backdrop: readonly string[];
  /** The input states no unit and none was given, so the lengths are right only in proportion. */
  readonly unitIsGuessed: boolean;
  readonly warnings: readonly string[];
}
