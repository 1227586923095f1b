import type { Vec3 } from '../core/vectors.js';

/** Two parts that run into each other for an interval of time. Lengths are in metres and times in seconds. */
export interface Collision {
  /** Their ids. */
  readonly parts: readonly [string, string];
  /** When it begins, in seconds. */
  readonly start: number;
  /** When it ends, in seconds. */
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

/** Two parts that overlap before anything moves. */
export interface Overlap {
  /** Their ids. */
  readonly parts: readonly [string, string];
  /** How far one surface lies inside the other part, in metres. */
  readonly depth: number;
}

/** What `check` found. */
export interface CheckReport {
  /** Whether there are no collisions, and the plan of an assembly is complete. */
  readonly ok: boolean;
  /** How many parts were checked. */
  readonly parts: number;
  /** The collisions, in order of time. */
  readonly collisions: readonly Collision[];
  /** The overlaps of parts that are meant to bend, as far as they may. They do not count against `ok`. */
  readonly flexible: readonly Collision[];
  /** The collisions of forced steps that the plan accepts. They do not count against `ok`. */
  readonly accepted: readonly Collision[];
  /** The steps that the plan forces through other parts, unless it accepts them. */
  readonly forced: readonly {
    readonly parts: readonly string[];
    readonly through: readonly string[];
    readonly depth: number;
  }[];
  /** The groups of parts that the plan did not separate. */
  readonly unresolved: readonly (readonly string[])[];
  /** Overlaps that the model has before anything moves, deepest first. They do not count against `ok`. */
  readonly restOverlaps: readonly Overlap[];
  /** The ids of the parts with hoses, lines, arrows or particles. Those shapes are not checked. */
  readonly notSolid: readonly string[];
  /** The ids of the parts that are scenery, and are not checked. */
  readonly backdrop: readonly string[];
  /** The input states no unit and none was given, so the lengths are right only in proportion. */
  readonly unitIsGuessed: boolean;
  /** The warnings that loading the input gave, a sentence each. */
  readonly warnings: readonly string[];
}
