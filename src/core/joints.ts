import type { Vec3 } from './vectors.js';

export interface Joint {
  readonly name: string;
  readonly type: 'hinge' | 'slide' | 'ball' | 'free';
  /** A unit vector in the part's frame. */
  readonly axis: Vec3;
  /** A point of the axis in the part's frame; by default its origin. */
  readonly anchor?: Vec3;
  readonly limits?: readonly [low: number, high: number];
  /** Follows another joint: value = multiplier × other + offset. */
  readonly mimic?: { readonly joint: string; readonly multiplier: number; readonly offset: number };
  readonly damping?: number;
  readonly friction?: number;
}

export interface Inertia {
  readonly mass: number;
  readonly centre: Vec3;
  /** About the centre of mass, along the part's axes. */
  readonly tensor: readonly [xx: number, yy: number, zz: number, xy: number, xz: number, yz: number];
}
