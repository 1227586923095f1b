import type { AssemblyPart } from '../../assembly/assembly.js';
import { areParallel, distanceFrom, heightOn } from '../../assembly/axis.js';
import type { Mate } from '../../assembly/mates/mate.js';

type RoundPart = Pick<AssemblyPart, 'round' | 'features'>;

/** What these functions need of a machine. */
interface LinkedParts {
  readonly parts: readonly RoundPart[];
  readonly links: readonly ReadonlyMap<number, readonly Mate[]>[];
}

const MAX_TILT = 0.03;
/** A wheel may be this fraction of its bore off the shaft's axis, and a shaft may differ from the bore by as much. */
const MAX_OFFSET = 0.15;
/** A plain wheel is at most this fraction of its shaft's length wide. */
const MAX_WIDTH = 0.7;

function areInLine({ round: inner }: RoundPart, { round: outer }: RoundPart): boolean {
  if (!inner || !outer || outer.bore <= inner.bore) return false;
  return (
    areParallel(inner.axis.direction, outer.axis.direction, MAX_TILT) &&
    distanceFrom(inner.axis, outer.axis.point) < MAX_OFFSET * outer.bore
  );
}

/** Whether a gear or a pulley is in line with a shaft of the size of its bore. It may be drawn a little short of it. */
export function isDrivenBy(wheel: RoundPart, shaft: RoundPart): boolean {
  const [{ bore = 0 } = {}, { diameter = 0 } = {}] = [wheel.round, shaft.round];
  return (
    ['gear', 'pulley'].includes(wheel.features.kind ?? '') &&
    areInLine(shaft, wheel) &&
    Math.abs(diameter - bore) < MAX_OFFSET * bore
  );
}

/** Whether one part is a shaft or a pin, and the other a wheel, a roller or a ring on it. The shaft need not be plain. */
export function carries({ parts, links }: LinkedParts, shaft: number, wheel: number): boolean {
  const [inner, outer, mates] = [parts[shaft].round, parts[wheel].round, links[shaft].get(wheel)];
  if (!inner || !outer || !mates || !areInLine(parts[shaft], parts[wheel])) return false;
  if (isDrivenBy(parts[wheel], parts[shaft])) return true;
  return (
    outer.length < MAX_WIDTH * inner.length &&
    Math.abs(heightOn(inner.axis, outer.axis.point)) < inner.length / 2 &&
    // A ring in the bore of a long housing is in line with it too, but narrower.
    (inner.diameter < outer.diameter || mates.some((mate) => mate.radius && mate.parts[0] === wheel))
  );
}

export const shaftsOf = (machine: LinkedParts, wheel: number): number[] =>
  [...machine.links[wheel].keys()].filter((other) => carries(machine, other, wheel));

export const wheelsOn = (machine: LinkedParts, shaft: number): number[] =>
  [...machine.links[shaft].keys()].filter((other) => carries(machine, shaft, other));
