import type { Axis } from '../axis.js';

/** The kinds of part that are recognised. */
export type Kind =
  | 'screw'
  | 'nut'
  | 'washer'
  | 'pin'
  | 'key'
  | 'rivet'
  | 'retaining ring'
  | 'bearing'
  | 'gear'
  | 'rack'
  | 'pulley'
  | 'belt'
  | 'spring'
  | 'seal'
  | 'bought unit';

/** One set of teeth on a gear, a toothed pulley or a rack. Lengths are in metres. */
export interface Toothing {
  /** The type of its teeth. */
  readonly form: 'spur' | 'helical' | 'herringbone' | 'bevel' | 'worm' | 'rack' | 'timing';
  /** The number of teeth, or of a worm's starts. A sector has the number that a whole wheel would have. */
  readonly teeth: number;
  /** The distance from one tooth to the next, along the pitch line. */
  readonly pitch: number;
  /** The normal module. A pulley has none. */
  readonly module?: number;
  /** The hand of helical teeth. */
  readonly hand?: 'left' | 'right';
  /** The angle between helical teeth and the axis, in radians. */
  readonly helixAngle?: number;
  /** The teeth point inward. */
  readonly isInternal?: boolean;
  /** The teeth go only part of the way round. */
  readonly isSector?: boolean;
  /** A wheel's axis, from the middle of its face. A rack's runs along its pitch line, from the middle. */
  readonly axis: Axis;
  /** The width of the face. */
  readonly width: number;
  /** The distance of the tips from the axis. */
  readonly tipRadius: number;
  /** The distance of the roots from the axis. It is negative for a rack. */
  readonly rootRadius: number;
}

/** What kind of part something is, with the sizes that apply to that kind. Lengths are in metres. */
export interface Features {
  /** It is absent unless the kind is certain. */
  readonly kind?: Kind;
  /** A narrower name, such as "set screw", "square nut" or "O-ring". */
  readonly form?: string;
  /** Its own axis. A screw's or a rivet's starts under its head, and points to its tip. A clinch standoff's points away from its head. */
  readonly axis?: Axis;
  /** A standard size, such as "M4" or "#10" for a thread, or "608" for a bearing. */
  readonly standard?: string;
  /** The outer diameter. For a screw or a rivet it is that of the shank, as it is modelled. */
  readonly diameter?: number;
  /** The diameter of the hole through it. */
  readonly bore?: number;
  /** The length along its axis. A screw's leaves out the head, unless that is countersunk. A belt's is once round. */
  readonly length?: number;
  /** The width of a key, a belt or a rack. */
  readonly width?: number;
  /** The height of a key, or the diameter of the wire of a spring or an O-ring. */
  readonly thickness?: number;
  /** The form of a screw's head. */
  readonly head?: 'cylinder' | 'hexagon' | 'round' | 'countersunk' | 'none';
  /** The largest diameter of the head. */
  readonly headDiameter?: number;
  /** What a tool takes hold of. */
  readonly drive?: 'hex socket' | 'hexagon' | 'square' | 'torx' | 'cross' | 'slot';
  /** The width across the drive's flats, or across the points of a Torx. */
  readonly driveSize?: number;
  /** The number of teeth of the largest toothing. */
  readonly teeth?: number;
  /** The module of the largest toothing. */
  readonly module?: number;
  /** The hand of the largest toothing, or of a spring. */
  readonly hand?: 'left' | 'right';
  /** All its sets of teeth, the largest first. */
  readonly toothings?: readonly Toothing[];
}
