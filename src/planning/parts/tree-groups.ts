import { getOrInsert } from '../../core/collections.js';
import type { Part } from '../../core/model.js';
import { copyNumberRemover } from '../items/copy-numbers.js';
import type { Fastener } from './fasteners.js';
import { connectedSets, type Machine, neighboursOf } from './machine.js';
import { sharedAncestry } from './named-parts.js';
import { tidyName, withoutInstanceNumber } from './tidy-name.js';
import { type RigidUnit, subassemblyOf } from './units.js';

/** A subassembly with fewer members than this is quicker to show built in place. */
const MIN_MEMBERS = 3;

/** The subassemblies of the CAD tree, each without what cannot be fitted to it on a bench, and the groups that lie apart. Members are `leafUnits`. */
export function treeGroups(
  machine: Machine,
  leafUnits: readonly RigidUnit[],
  fasteners: ReadonlyMap<number, Fastener>,
): RigidUnit[] {
  const ancestry = sharedAncestry(machine);
  const below = new Map<Part, RigidUnit[]>();
  for (const leaf of leafUnits) for (const node of ancestry(leaf.parts)) getOrInsert(below, node, () => []).push(leaf);
  const captions = new Set(machine.parts.map(({ caption }) => caption.toLowerCase()));
  const stemOf = (node: Part): string => withoutInstanceNumber(tidyName(node.name));
  const withoutCopyNumber = copyNumberRemover([...below.keys()].map(stemOf));

  /** A subassembly is often named after its main part, and a caption must tell the two apart. */
  function nameOf(node: Part): string | undefined {
    const name = withoutCopyNumber(stemOf(node));
    return captions.has(name.toLowerCase()) ? `${name} subassembly` : name || undefined;
  }

  /** Screws that hold a subassembly to something else go in once it is fitted, as do parts that it does not touch. */
  function onBench(members: readonly RigidUnit[]): RigidUnit[] {
    const inside = new Set(members.flatMap((member) => member.parts));
    for (let size = Infinity; inside.size < size; ) {
      size = inside.size;
      for (const part of inside)
        if (fasteners.get(part)?.after.some((other) => !inside.has(other))) inside.delete(part);
    }
    const core = new Set(connectedSets(machine, inside).sort((a, b) => b.length - a.length)[0]);
    return members.filter((member) => member.parts.some((part) => core.has(part)));
  }

  const groups = new Map<string, RigidUnit>();
  for (const [node, leaves] of below) {
    if (leaves.length < MIN_MEMBERS || leaves.length === leafUnits.length) continue;
    const group = subassemblyOf(onBench(leaves), nameOf(node));
    const structural = group.members?.filter(({ parts }) => !fasteners.has(parts[0])) ?? [];
    const isWorthIt =
      (group.members?.length ?? 0) >= MIN_MEMBERS &&
      structural.length >= 2 &&
      neighboursOf(machine, group.parts).size > 0;
    if (isWorthIt) getOrInsert(groups, group.parts.join(), () => group);
  }
  // Parts that lie apart from the rest are an assembly of their own.
  const leafOf = new Map(leafUnits.map((leaf) => [leaf.parts[0], leaf]));
  const islands = connectedSets(machine, machine.parts.keys());
  for (const island of islands.length > 1 ? islands : []) {
    const members = island.toSorted((a, b) => a - b).flatMap((part) => leafOf.get(part) ?? []);
    const node = ancestry(island).at(-1);
    const group = subassemblyOf(members, node && below.get(node)?.length === members.length ? nameOf(node) : undefined);
    if (members.length >= MIN_MEMBERS) groups.set(group.parts.join(), group);
  }
  return [...groups.values()];
}
