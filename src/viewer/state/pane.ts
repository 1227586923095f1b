import { signal } from '@preact/signals';
import type { Vec2, Vec3 } from '../../core/vectors.js';
import type { DrawMode } from '../../look/picture.js';
import type { Viewpoint } from './viewpoint.js';

/** Who holds a pane's camera. */
export type Aim =
  /** The animation does, as in a video. */
  | { readonly kind: 'directed' }
  /** It faces one way, and fits these points into an area of any shape. */
  | { readonly kind: 'fitted'; readonly angles: Vec2; readonly target: Vec3; readonly extent: Vec2 }
  | { readonly kind: 'free'; readonly viewpoint: Viewpoint };

export const DIRECTED: Aim = { kind: 'directed' };

/** One of the split views, with its own camera and mode. */
export class Pane {
  readonly aim = signal<Aim>(DIRECTED);
  /** A turn toward `aim` that is under way. */
  readonly glide = signal<{ from: Viewpoint; amount: number } | undefined>(undefined);
  /** The part that the camera moves with. The aim's target is then relative to that part's middle. */
  readonly follows = signal<string | undefined>(undefined);
  /** Undefined leaves it to the animation's camera. */
  readonly perspective = signal<boolean | undefined>(undefined);
  readonly mode = signal<DrawMode>('shaded');
  readonly edges = signal(true);
}
