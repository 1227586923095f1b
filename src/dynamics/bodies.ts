import type { Pose } from '../core/pose.js';
import type { Vec3 } from '../core/vectors.js';
import type { Link } from './mechanism.js';

/** Where the links are, and how they move. All results are in the world's frame. */
export interface Bodies {
  pose(link: string): Pose;
  /** Where a point in the link's frame is; by default its centre of mass. */
  point(link: string, local?: Vec3): Vec3;
  /** A vector in the link's frame. */
  vector(link: string, local: Vec3): Vec3;
  /** Of the link's material at a point of the world. */
  velocity(link: string, point: Vec3): Vec3;
  spin(link: string): Vec3;
  /** Its mass, shapes and joints, as events have left them. */
  link(link: string): Link;
  /** What it has been connected to, or else its parent in the tree. */
  parent(link: string): string | undefined;
}

/** What an event does to a link. Points and vectors are in the world's frame. */
export interface Load {
  readonly link: string;
  /** By default its centre of mass. */
  readonly point?: Vec3;
  readonly force?: Vec3;
  readonly torque?: Vec3;
  /** The link that takes the reaction, if not the world, and where; by default at the same point. */
  readonly against?: { readonly link?: string; readonly point?: Vec3 };
  /** The energy that it stores, such as a spring's. */
  readonly energy?: number;
}
