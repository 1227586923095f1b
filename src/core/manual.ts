import type { ListedPart } from './listed-part.js';
import type { Model } from './model.js';
import type { Vec2, Vec3 } from './vectors.js';

/** Assembly instructions, as plain data for any document format. All its text is in the reader's language. */
export interface Manual {
  readonly title: string;
  readonly subtitle: string;
  /** How many parts and steps it has. */
  readonly summary: string;
  readonly labels: ManualLabels;
  /** What the slides show. */
  readonly model: Model;
  readonly cover: Slide;
  /** Service instructions have none. */
  readonly exploded?: Slide;
  readonly groups: readonly { readonly heading: string; readonly items: readonly StepItem[] }[];
  readonly tools: readonly string[];
  /** What to know before starting, a sentence each. */
  readonly cautions: readonly string[];
  readonly steps: readonly ManualStep[];
}

/** The fixed words of a document. */
export type ManualLabels = Readonly<
  Record<
    | 'language'
    | 'finished'
    | 'explodedView'
    | 'parts'
    | 'steps'
    | 'tools'
    | 'trueSize'
    | 'trueSizeNote'
    | 'overview'
    | 'number'
    | 'picture'
    | 'quantity'
    | 'part'
    | 'details',
    string
  >
>;

export interface ManualPart extends ListedPart {
  readonly number: number;
  /** What is printed under its name in the parts list: its size, its material and the like. */
  readonly details: readonly string[];
  readonly slide?: Slide;
  /** A fastener seen square on, to be printed at its true size. */
  readonly trueSize?: Slide;
}

export interface StepItem {
  readonly part: ManualPart;
  /** Such as "4 pieces" or "5 ml". */
  readonly amount: string;
  readonly quantity: number;
}

/** One box of the instructions. A turn of the work and the start of a subassembly have their own, with no number. */
export interface ManualStep {
  readonly number?: number;
  readonly title: string;
  /** Says which subassembly it builds. */
  readonly within?: string;
  /** What to do, a paragraph each. */
  readonly text: readonly string[];
  /** What the model does not allow. */
  readonly warnings: readonly string[];
  /** What it takes from the parts list. */
  readonly items: readonly StepItem[];
  readonly slide?: Slide;
  /** Shows where a close-up is. */
  readonly overview?: Slide;
  /** The path of a PNG or JPEG file. */
  readonly photo?: string;
}

/** One illustration, in an orthographic view. Points are in the world. */
export interface Slide {
  readonly axes: Readonly<Record<'right' | 'up' | 'back', Vec3>>;
  readonly target: Vec3;
  /** The width and the height that must be in the picture. */
  readonly extent: Vec2;
  /** It cuts parts off at its edges. */
  readonly isCloseUp?: boolean;
  /** It looks up at the work. */
  readonly isFromBelow?: boolean;
  readonly shown: readonly ShownPart[];
  /** Each is a line with a head at its last point, and nothing hides it. */
  readonly arrows?: readonly (readonly Vec3[])[];
  /** These are quiet lines, which parts hide. */
  readonly guides?: readonly (readonly Vec3[])[];
  readonly balloons?: readonly { readonly text: string; readonly point: Vec3; readonly isNew?: boolean }[];
  /** Circles that mark places. */
  readonly rings?: readonly { readonly point: Vec3; readonly radius: number }[];
  /** Large text in a corner, such as "2×". */
  readonly badge?: string;
  /** The work before it is turned. It is drawn beside this slide, with a curved arrow between them. */
  readonly before?: Slide;
}

export interface ShownPart {
  readonly id: string;
  readonly shift: Vec3;
  /** New parts stand out, earlier ones recede, and the seat is between the two. A ghost is seen through. */
  readonly role: 'plain' | 'new' | 'seat' | 'earlier' | 'ghost';
}
