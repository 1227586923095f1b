import type { Joint } from '../core/joints.js';
import type { Part, SolidShape } from '../core/model.js';
import type { Pose } from '../core/pose.js';
import type { Vec3 } from '../core/vectors.js';

/** Articulated bodies at one stage of a simulation. It is never changed: an event makes a new one. */
export interface Mechanism {
  /** A parent comes before its children. */
  readonly links: readonly Link[];
  /** What closes loops and couples joints. */
  readonly ties: readonly Tie[];
  readonly gravity: Vec3;
}

export interface Link extends Part {
  readonly joints: readonly DynamicJoint[];
  readonly shapes: readonly SolidShape[];
  /** @internal What collides, where that is not `shapes`. */
  readonly solids?: readonly SolidShape[];
  /** @internal Where its first shape is a capsule from its origin. */
  readonly limb?: Limb;
  /** @internal Makes it a wall: solid to every moving link. A `plane` is endless, and faces along the link's z. */
  readonly wall?: Surface & { readonly plane?: boolean };
}

export interface Limb {
  readonly to: Vec3;
  readonly radius: number;
}

export interface Surface {
  /** The speed of parting over that of approach. */
  readonly elasticity: number;
  readonly friction: number;
}

export interface DynamicJoint extends Joint {
  readonly stiffness?: number;
  /** The value at which its spring is slack. */
  readonly slack?: number;
  /** The inertia of its drive. */
  readonly armature?: number;
}

/** A joint's state in MuJoCo's order: a quaternion has w first, and a spin is in the link's own frame. */
export interface JointMotion {
  readonly position?: ArrayLike<number>;
  readonly velocity?: ArrayLike<number>;
}

/** A frame fixed to a link, or to the world if there is none. */
export interface Site {
  readonly link?: string;
  readonly pose: Pose;
}

/** Something kept at zero: the gap between two sites, an axis's direction, or a joint's value. */
export type Constraint =
  | { readonly type: 'point' | 'weld'; readonly sites: readonly [Site, Site] }
  | { readonly type: 'direction'; readonly link: string; readonly axis: Vec3 }
  | { readonly type: 'joint'; readonly joint: string; readonly follows?: Joint['mimic'] };

export interface Tie {
  /** Several constraints may make up one tie. */
  readonly name: string;
  readonly constraint: Constraint;
}

/** Makes these links collide with those, or with the walls if there are no `others`. */
export interface ContactRule extends Partial<Surface> {
  readonly links: readonly string[];
  readonly others?: readonly string[];
}

/** For each link, the nearest link up the tree that has a joint; nothing for a link that is fixed to the world. */
export function movingOwners(links: readonly Link[]): Map<string | undefined, Link> {
  const owners = new Map<string | undefined, Link>();
  for (const link of links) {
    const owner = link.joints.length > 0 ? link : owners.get(link.parent);
    if (owner) owners.set(link.id, owner);
  }
  return owners;
}

export function changeLink(mechanism: Mechanism, id: string, change: (link: Link) => Partial<Link>): Mechanism {
  return { ...mechanism, links: mechanism.links.map((link) => (link.id === id ? { ...link, ...change(link) } : link)) };
}

export const freeJoint = (link: string): DynamicJoint => ({ name: `${link}.free`, type: 'free', axis: [0, 0, 1] });
