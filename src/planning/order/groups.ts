// Units that leave together, and so are built as a subassembly.
import { getOrInsert } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { fastenerOf } from '../job.js';
import { isDrivenBy, wheelsOn } from '../parts/shafts.js';
import type { RigidUnit } from '../parts/units.js';
import { exitDirections } from '../routes/exit-directions.js';
import { blockersOf, findBlocker, straight } from '../routes/route.js';
import type { RemainingParts } from './remaining-parts.js';

/** For each direction, sets of parts that tie a unit to a base for as long as they are all there. */
const anchorsOf = memoize((_: RigidUnit) => new Map<DirectionId, (readonly number[])[]>());

/** These units with the fasteners that hold nothing else. */
export function withOwnFasteners(remaining: RemainingParts, members: Iterable<RigidUnit>): RigidUnit {
  const { job, present } = remaining;
  const own = new Set([...members].flatMap(({ parts }) => parts));
  const isInner = (fastener: number): boolean =>
    job.fasteners
      .get(fastener)
      ?.after.every((part) => own.has(part) || job.fasteners.has(part) || !present.has(part)) ?? false;
  return remaining.group(remaining.unitsOf([...own, ...remaining.fastenersOn([...own]).filter(isInner)]));
}

/**
 * A unit with all that blocks it in one direction, all that blocks those, and so on. Undefined if that reaches the base.
 * With `carries`, it also takes what would be left hanging.
 */
export function slidingGroup(
  remaining: RemainingParts,
  seed: RigidUnit,
  direction: DirectionId,
  { carries }: { carries: boolean },
): RigidUnit | undefined {
  const { job, present, base } = remaining;
  const route = straight(job, direction);
  const anchorOf = (unit: RigidUnit): readonly number[] | undefined =>
    unit === base
      ? base.parts
      : anchorsOf(unit)
          .get(direction)
          ?.find((parts) => parts.includes(base.parts[0]) && parts.every((part) => present.has(part)));
  if (anchorOf(seed)) return undefined;
  /** Each member, and the one that it blocks. */
  const members = new Map<RigidUnit, RigidUnit | undefined>([[seed, undefined]]);
  const isOutside = (part: number): boolean => !members.has(present.get(part) ?? seed) && !job.fasteners.has(part);
  const isAnchored = (part: number): boolean => isOutside(part) && anchorOf(present.get(part) ?? base) !== undefined;
  const done = new Set<RigidUnit>();

  function markAnchored(blocked: RigidUnit, blocker: number): void {
    let chain = anchorOf(present.get(blocker) ?? base) ?? base.parts;
    for (let unit: RigidUnit | undefined = blocked; unit; unit = members.get(unit)) {
      chain = [...chain, unit.parts[0]];
      getOrInsert(anchorsOf(unit), direction, () => []).push(chain);
    }
  }

  for (;;) {
    for (const member of members.keys()) {
      if (done.has(member)) continue;
      done.add(member);
      const anchor = findBlocker(job, member.parts, route, { has: isAnchored });
      if (anchor !== undefined) markAnchored(member, anchor);
      if (anchor !== undefined || job.budget.isSpent()) return undefined;
      for (const blocker of blockersOf(job, member.parts, route, { has: isOutside }))
        getOrInsert(members, present.get(blocker) ?? seed, () => member);
    }
    const hanging = carries
      ? carriedBy(
          remaining,
          [...members.keys()].flatMap(({ parts }) => parts),
        )
      : [];
    for (const unit of hanging) members.set(unit, undefined);
    if (hanging.length > 0) continue;
    const group = withOwnFasteners(remaining, members.keys());
    const blocker = findBlocker(job, group.parts, route, remaining.unfasten(group).present);
    if (blocker === undefined) return group;
    const owner = present.get(blocker);
    if (!owner || anchorOf(owner)) return undefined;
    members.set(owner, undefined);
  }
}

/** What would be left hanging without these parts, and the gears that would be left without a shaft. */
function carriedBy(remaining: RemainingParts, parts: readonly number[]): RigidUnit[] {
  const { job, present, base } = remaining;
  const gears = parts
    .flatMap((shaft) => wheelsOn(job, shaft).filter((wheel) => isDrivenBy(job.parts[wheel], job.parts[shaft])))
    .filter((gear) => !parts.includes(gear) && present.get(gear) !== base);
  return [...remaining.hangingOn(parts), ...remaining.unitsOf(gears)];
}

/** The unit with each neighbour that no slide can part it from, as a nut is locked in its holder. */
export function lockedPairs(remaining: RemainingParts, unit: RigidUnit): RigidUnit[] {
  const { job, base } = remaining;
  return remaining
    .neighbours(unit)
    .filter((other) => other !== base && other.parts[0] > unit.parts[0] && !fastenerOf(job, other))
    .filter((other) => {
      const only = new Set(other.parts);
      return exitDirections(job, unit, only).every(
        ({ direction }) => findBlocker(job, unit.parts, straight(job, direction), only) !== undefined,
      );
    })
    .map((other) => withOwnFasteners(remaining, [unit, other]));
}
