import type { Animation, ListedPart } from './animation.js';

/** Assembly instructions, as plain data for any document format. */
export interface Manual {
  readonly title: string;
  readonly revision?: string;
  /** Its state at each whole second is one illustration. That at 0 is the finished machine. */
  readonly slides: Animation;
  /** It ends on the exploded view. */
  readonly exploded: Animation;
  readonly parts: readonly ManualPart[];
  readonly tools: readonly string[];
  /** What to know before starting, a sentence each. */
  readonly cautions: readonly string[];
  readonly steps: readonly ManualStep[];
}

export interface ManualPart extends ListedPart {
  readonly number: number;
  /** The sides of the box round it: "30 × 10 × 10 mm". */
  readonly size?: string;
  readonly slide?: number;
}

export interface ManualStep {
  readonly title: string;
  /** The name of the subassembly that it builds. */
  readonly within?: string;
  /** What to do, and then the plan's own note. */
  readonly text: readonly string[];
  /** What it takes from the parts list. */
  readonly items: readonly { readonly part: ManualPart; readonly quantity: number }[];
  readonly tools: readonly string[];
  readonly torque?: string;
  readonly slide?: number;
  /** The path of a PNG or JPEG file. */
  readonly photo?: string;
}
