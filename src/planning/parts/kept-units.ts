import type { Unit } from '../../assembly/units.js';
import { roughly } from '../../core/numbers.js';
import { connectedSets, type Machine } from './machine.js';
import { sharedAncestry } from './named-parts.js';
import { tidyName, withoutInstanceNumber } from './tidy-name.js';
import { mainPartOf, type RigidUnit } from './units.js';

export interface KeptUnit extends RigidUnit {
  readonly reason: string;
}

/** What the user says about keeping parts together. */
export interface Keeping {
  /** Sets of parts to keep whole. */
  readonly keep: readonly KeptUnit[];
  /** Sets of single parts, which stay together where they touch. */
  readonly keepTouching: readonly (readonly number[])[];
  /** The groups that the plan file lists under `kept`. */
  readonly listed: readonly KeptUnit[];
  /** Sets of parts that are to be built, although they would be kept. */
  readonly takeApart: readonly (readonly number[])[];
  /** The parts of each of the user's steps. A unit that these build bit by bit is not kept. */
  readonly steps: readonly { readonly parts: readonly number[] }[];
  /** The user's names for groups of parts. */
  readonly groupNames: readonly RigidUnit[];
}

/** The reasons in `kept` that the planner gives. */
export const KEPT_REASONS = { bearing: 'bearing', bought: 'bought', asked: 'asked for' } as const;

const holdsAll = (outer: readonly number[], inner: readonly number[]): boolean =>
  inner.every((part) => outer.includes(part));

/** The units that stay whole: those that the user asks for, bearings, and bought things. None lies inside another. */
export function findKeptUnits(machine: Machine, keeping: Keeping): KeptUnit[] {
  const touching = keeping.keepTouching.flatMap((parts) => connectedSets(machine, parts));
  const asked: KeptUnit[] = [...keeping.keep, ...touching.map((parts) => ({ parts, reason: KEPT_REASONS.asked }))];
  const recognised = machine.assembly.units.map((unit) => ({
    parts: unit.parts,
    name: nameOf(machine, unit),
    reason: unit.features.kind === 'bearing' ? KEPT_REASONS.bearing : KEPT_REASONS.bought,
  }));
  const isBuiltInSteps = ({ parts }: KeptUnit): boolean =>
    keeping.steps.some((step) => step.parts.some((part) => parts.includes(part)) && !holdsAll(step.parts, parts));
  // To build a motor is not to build its bearings, so a pattern opens only the outermost units that it names.
  const found = [...keeping.listed, ...recognised.filter((unit) => !isBuiltInSteps(unit))];
  const opened = keeping.takeApart.flatMap((parts) =>
    outermost(found.filter((unit) => unit.parts.some((part) => parts.includes(part)))),
  );
  const isOpened = (unit: KeptUnit): boolean => opened.some(({ parts }) => holdsAll(unit.parts, parts));
  return outermost([...asked, ...found.filter((unit) => !isOpened(unit))].filter(({ parts }) => parts.length > 1)).map(
    (unit) => {
      const given = keeping.groupNames.find(({ parts }) => holdsAll(parts, unit.parts));
      return { ...unit, name: given?.name ?? unit.name };
    },
  );
}

/** Of two units with the same parts, the first stays. */
function outermost(units: readonly KeptUnit[]): KeptUnit[] {
  return units.filter(
    (unit, i) =>
      !units.some((other, k) => (other.parts.length > unit.parts.length || k < i) && holdsAll(other.parts, unit.parts)),
  );
}

/** The name of its own node in the tree, if it has one. */
function nameOf(machine: Machine, { parts, features, group }: Unit): string {
  const ancestry = sharedAncestry(machine);
  const node = ancestry(parts).at(-1);
  const isOwn =
    node &&
    (group !== undefined ||
      [...machine.parts.keys()].filter((part) => ancestry([part]).includes(node)).length === parts.length);
  const main = machine.parts[mainPartOf(machine, { parts })];
  const size = main.part.sizeIsGuessed ? '' : ` ${features.standard ?? `⌀${roughly(1000 * (features.diameter ?? 0))}`}`;
  const own = isOwn ? withoutInstanceNumber(tidyName(node.name)) : '';
  return own || (features.kind === 'bearing' ? `Bearing${size}` : main.caption);
}
