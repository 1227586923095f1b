import { heightOn } from '../../assembly/axis.js';
import { overlaps, pointBounds } from '../../core/bounds.js';
import { sortBy } from '../../core/collections.js';
import { invertMatrix, transformPoint } from '../../core/pose.js';
import { add, cross, distance, dot, lerp, perpendicular, scale, type Vec3 } from '../../core/vectors.js';
import { pointQueryOf } from '../../geometry/collision/point-query.js';
import type { Fastener } from './fasteners.js';
import { axesOf, type Machine, type PartSet } from './machine.js';

/** For each way to apply a fastener's tool, the parts that are in that way. */
export type ToolRoom = readonly (readonly number[])[];

interface Capsule {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly radius: number;
}

/**
 * The least room that tools take, in widths of the drive. The short leg of a hex key follows ISO 2936, less the part
 * that is in the socket. A screwdriver's is in diameters of the screw, and is that of a short one.
 */
const HEX_KEY = { radius: 0.5, length: 4.5 };
const SCREWDRIVER = { radius: 0.35, length: 12 };
const SOCKET = { radius: 0.65, length: 2 };
const OPEN_SPANNER = { radius: 0.2, start: 0.9, length: 5, sides: 12 };

/** Empty for a fastener that takes no tool, or whose tool needs no particular room. */
export function toolRoomOf(machine: Machine, part: number, { role, out, tool }: Fastener, own: PartSet): ToolRoom {
  const { features, round } = machine.parts[part];
  const { drive, driveSize, diameter = 0 } = features;
  if (out === undefined || !round || !tool || (role !== 'screw' && role !== 'nut')) return [];
  const axis = machine.collider.vectorOf(out);
  const top = add(round.axis.point, scale(axis, round.length / 2));
  const along = ({ radius, length }: typeof HEX_KEY, size: number): Capsule => ({
    from: add(top, scale(axis, radius * size)),
    to: add(top, scale(axis, (length - radius) * size)),
    radius: radius * size,
  });
  const ways = (): Capsule[] => {
    if (!driveSize || drive === 'cross' || drive === 'slot') return [along(SCREWDRIVER, diameter)];
    if (drive === 'hex socket' || drive === 'torx') return [along(HEX_KEY, driveSize)];
    const headHeight = role === 'nut' || !features.axis ? round.length : -heightOn(features.axis, top);
    const middle = add(top, scale(axis, -Math.min(headHeight / 2, OPEN_SPANNER.radius * driveSize)));
    const u = axesOf(machine.parts[part]).find((one) => Math.abs(dot(one, axis)) < 0.01) ?? perpendicular(axis);
    const spanners = Array.from({ length: OPEN_SPANNER.sides }, (_, i): Capsule => {
      const angle = (2 * Math.PI * i) / OPEN_SPANNER.sides;
      const side = add(scale(u, driveSize * Math.cos(angle)), scale(cross(axis, u), driveSize * Math.sin(angle)));
      const radius = Math.min(OPEN_SPANNER.radius * driveSize, 0.4 * headHeight);
      return {
        from: add(middle, scale(side, OPEN_SPANNER.start)),
        to: add(middle, scale(side, OPEN_SPANNER.length)),
        radius,
      };
    });
    return [along(SOCKET, driveSize), ...spanners];
  };
  const room: number[][] = [];
  for (const way of ways()) {
    const blockers = partsIn(machine, way).filter((other) => other !== part && !own.has(other));
    if (blockers.length === 0) return [];
    room.push(blockers);
  }
  return room;
}

/** The present parts that block the freest way to apply the tool. There are none where it has room. */
export const toolBlockers = (room: ToolRoom, present: PartSet): number[] =>
  sortBy(
    room.map((way) => way.filter((part) => present.has(part))),
    ({ length }) => length,
  )[0] ?? [];

function partsIn({ parts }: Machine, { from, to, radius }: Capsule): number[] {
  const box = pointBounds([...from, ...to]);
  const span = distance(from, to);
  return [...parts.keys()].filter((part) => {
    const { solid, matrix, bounds } = parts[part].body;
    if (!overlaps(box, bounds, radius)) return false;
    const [query, toLocal] = [pointQueryOf(solid), invertMatrix(matrix)];
    const [start, end] = [from, to].map((point) => transformPoint(toLocal, point));
    // Each step is no longer than the room that is known to be free, or than half the radius.
    for (let at = 0; at <= span; ) {
      const room = query.distance(lerp(start, end, at / span), span + radius) - radius;
      if (room < -Math.min(solid.tolerance, radius / 2)) return true;
      at += Math.max(room, radius / 2);
    }
    return query.contains(start);
  });
}
