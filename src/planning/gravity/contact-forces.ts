import { heightOn, pointOn } from '../../assembly/axis.js';
import type { Mate } from '../../assembly/mates/mate.js';
import { add, cross, dot, length, normalize, perpendicular, scale, subtract, type Vec3 } from '../../core/vectors.js';

/** A push at a point, or a pure torque about `direction` if there is no point. A contact can give any amount of it. */
export interface ContactForce {
  readonly direction: Vec3;
  readonly point?: Vec3;
}

/** The coefficient of friction, which is that of dry metal or plastic on the low side. */
export const FRICTION = 0.3;
const FRICTION_COSINE = 1 / Math.hypot(1, FRICTION);
const MAX_CORNERS = 8;
/** A hole surrounds its shaft if it covers this fraction of a turn. */
const MIN_SURROUND = 0.6;

export const surrounds = ({ area = 0, radius = 0, length = 0 }: Mate): boolean =>
  area > MIN_SURROUND * 2 * Math.PI * radius * length;

const bothWays = (direction: Vec3, point?: Vec3): ContactForce[] =>
  [1, -1].map((sign) => ({ direction: scale(direction, sign), point }));

/**
 * The forces that a mate can put on its second part.
 *
 * Friction acts only on faces that are level enough for weight to press them. On others the solver could squeeze a
 * loose part between two faces, and so hold it by a friction that does not exist.
 */
export function contactForces(mate: Mate, up: Vec3): ContactForce[] {
  const { type, direction, point, region } = mate;
  if (type === 'teeth') return [];
  if (type === 'plane' || type === 'contact') return pushesOnFace(region, direction, up);
  if (type === 'sphere') {
    const pushes = [...region.map((at) => normalize(subtract(point, at))), direction];
    const u = perpendicular(direction);
    return [
      ...pushes.map((push) => ({ direction: push, point })),
      ...[direction, u, cross(direction, u)].flatMap((axis) => bothWays(axis)),
    ];
  }
  // The region is two rings, whose points pair up along the wall.
  const pushes = region.map((at, i) => {
    const inward = subtract(pointOn(mate, heightOn(mate, at)), at);
    const wall = normalize(subtract(region[(i + region.length / 2) % region.length], at));
    return { direction: normalize(subtract(inward, scale(wall, dot(inward, wall)))), point: at };
  });
  const isLevel = 1 - dot(direction, up) ** 2 > FRICTION_COSINE ** 2;
  // A part that can only swing on its pin does not fall off.
  return [...pushes, ...(isLevel ? bothWays(direction, point) : []), ...(surrounds(mate) ? bothWays(direction) : [])];
}

/** The pushes of a flat face, along `normal`, at the corners of the region where it bears. */
export function pushesOnFace(region: readonly Vec3[], normal: Vec3, up: Vec3): ContactForce[] {
  const count = Math.min(MAX_CORNERS, region.length);
  const corners = Array.from({ length: count }, (_, i) => region[Math.floor((i * region.length) / count)]);
  const level = cross(normal, up);
  const across = length(level) > 1e-6 ? normalize(level) : perpendicular(normal);
  const slips = [across, cross(normal, across)].flatMap((slip) => [scale(slip, FRICTION), scale(slip, -FRICTION)]);
  const directions = Math.abs(dot(normal, up)) > FRICTION_COSINE ? slips.map((slip) => add(normal, slip)) : [normal];
  return corners.flatMap((point) => directions.map((direction) => ({ direction, point })));
}
