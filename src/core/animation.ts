import type { Annotation } from './annotations.js';
import type { Camera, Light } from './cameras.js';
import type { Gap } from './gaps.js';
import type { Keys } from './keys.js';
import type { Model } from './model.js';
import type { Vec3 } from './vectors.js';

/** What every source makes and every output takes: plain data, in metres, seconds and radians. */
export interface Animation {
  readonly model: Model;
  readonly start: number;
  readonly end: number;
  /** @internal When the model stands whole, if not at `start`. A model at rest is taken from this time. */
  readonly restTime?: number;
  /** @internal Whether time is that of a simulation or a log, and so worth showing, or only that of a presentation. */
  readonly timeIsReal: boolean;
  /** @internal Whether the source's colours have meaning, and so are the default. */
  readonly colorsHaveMeaning: boolean;
  /** @internal */
  readonly tracks: readonly Track[];
  readonly signals: readonly Signal[];
  /** @internal The first is the default. With none, the action is framed automatically. */
  readonly cameras: readonly Camera[];
  /** @internal With none, the standard light follows the camera. */
  readonly lights: readonly Light[];
  /** @internal */
  readonly annotations: readonly Annotation[];
  readonly steps: readonly StepSpan[];
  readonly markers: readonly Marker[];
  /** @internal */
  readonly explodeOffsets: readonly ExplodeOffset[];
  /** Numbered from 1, as in balloons and the manual. */
  readonly partsList: readonly ListedPart[];
  /** @internal Parts that bend to go in, and so may pass through others. */
  readonly flexible: readonly string[];
  /** @internal What the input lacks. Each is among the warnings too. */
  readonly gaps: readonly Gap[];
  readonly warnings: readonly string[];
}

export type Track = PartTrack | ShapeTrack;

/** `pose` is relative to the parent; `worldPose` ignores the parent. `highlight` runs from 0 to 1. */
export type PartChannel = 'pose' | 'worldPose' | 'scale' | 'visible' | 'opacity' | 'color' | 'highlight';
export type ShapeChannel =
  'pose' | 'size' | 'visible' | 'opacity' | 'color' | 'specular' | 'points' | `parameter.${string}`;

/** Replaces one of a part's values over time. */
export interface PartTrack {
  readonly part: string;
  readonly shape?: undefined;
  readonly channel: PartChannel;
  readonly keys: Keys;
}

/** Replaces one of a shape's values over time. */
export interface ShapeTrack {
  readonly part: string;
  readonly shape: string;
  readonly channel: ShapeChannel;
  readonly keys: Keys;
}

export interface Signal {
  readonly name: string;
  readonly unit?: string;
  readonly displayUnit?: string;
  readonly description?: string;
  /** Absent where the source is large and nobody asked for this column. */
  readonly keys?: Keys;
}

/** When an assembly step plays. */
export interface StepSpan {
  readonly title: string;
  readonly parts: readonly string[];
  readonly start: number;
  readonly end: number;
  /** @internal Its place in the whole assembly, from 1, where an export holds only some of the steps. */
  readonly number?: number;
}

/** An event to mark on the scrubber. */
export interface Marker {
  readonly time: number;
  readonly label: string;
}

/** How far a part's own shapes shift, in world space, when the view is fully exploded. */
export interface ExplodeOffset {
  readonly part: string;
  readonly offset: Vec3;
}

/** A line of a parts list. */
export interface ListedPart {
  readonly name: string;
  readonly quantity: number;
  /** "ml", "m"; absent for a count. */
  readonly unit?: string;
  /** Empty for something that the model lacks, such as glue. */
  readonly parts: readonly string[];
}

/** An animation of `model` that has only what `rest` gives it. */
export function makeAnimation(model: Model, rest: Partial<Animation> = {}): Animation {
  return {
    start: 0,
    end: 0,
    timeIsReal: false,
    colorsHaveMeaning: false,
    tracks: [],
    signals: [],
    cameras: [],
    lights: [],
    annotations: [],
    steps: [],
    markers: [],
    explodeOffsets: [],
    partsList: [],
    flexible: [],
    gaps: [],
    warnings: [],
    ...rest,
    model,
  };
}
