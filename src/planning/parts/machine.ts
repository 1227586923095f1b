import { type Assembly, type AssemblyPart, findAssembly } from '../../assembly/assembly.js';
import { partInputs } from '../../assembly/cached-assembly.js';
import type { Mate } from '../../assembly/mates/mate.js';
import { overlaps } from '../../core/bounds.js';
import { getOrInsert, reachable, sortBy } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { transformVector } from '../../core/pose.js';
import { cross, dot, perpendicular, type Vec3 } from '../../core/vectors.js';
import { Collider } from '../../geometry/collision/collider.js';
import { findContact } from '../../geometry/collision/contact.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { solidAxes } from '../../geometry/solid-axes.js';
import { restFrame } from '../../templates/placed-meshes.js';
import type { Budget } from '../budget.js';
import type { NamedPart, NamedParts } from './named-parts.js';
import { isDrivenBy } from './shafts.js';

export interface MachinePart extends NamedPart, Pick<AssemblyPart, 'features' | 'item' | 'round'> {
  /** Its volume stands for its weight. */
  readonly weight: number;
  readonly centreOfMass: Vec3;
}

/** The parts with what the `Assembly` knows of them, and a collider for their sweeps. All share one numbering. */
export interface Machine extends NamedParts {
  readonly parts: readonly MachinePart[];
  readonly assembly: Assembly;
  readonly collider: Collider;
  /** For each part, the mates with each of its neighbours. A neighbour that only overlaps it, or is only near, has none. */
  readonly links: readonly Map<number, readonly Mate[]>[];
}

export type PartSet = Pick<ReadonlySet<number>, 'has'>;

/** An open sheet weighs as much as a wall whose thickness is this fraction of its size. */
const SHEET_THICKNESS = 0.002;
/** A part that is drawn a little off its place still belongs to what lies within this fraction of the smaller size. */
const MAX_DRAWING_GAP = 0.05;
/** A gear that is in line with a shaft belongs on it, even if it is drawn this fraction of the smaller size short of it. */
const MAX_SHAFT_GAP = 0.15;

/** Undefined if the budget runs out first. */
export function readMachine(
  named: NamedParts,
  budget: Budget,
  progress: (fraction: number) => void,
): Machine | undefined {
  const collider = new Collider(named.parts.map(({ body }) => body));
  budget.watch(collider.meter, named.parts.length);
  if (budget.isSpent()) return undefined;
  const ids = new Set(named.parts.map(({ part }) => part.id));
  const inputs = partInputs(named.model, restFrame(named.model));
  const assembly = findAssembly(inputs.map((input) => (ids.has(input.id) ? input : { ...input, meshes: [] })));
  const parts = named.parts.map((part, i): MachinePart => {
    const { features, item, round, inertia } = assembly.parts[i];
    const { size, area } = part.body.solid;
    const weight = inertia?.mass ?? SHEET_THICKNESS * size * area;
    return { ...part, features, item, round, weight, centreOfMass: inertia?.centre ?? part.centre };
  });

  const links = parts.map(() => new Map<number, Mate[]>());
  const sets = new DisjointSets(parts.length);
  const link = (a: number, b: number): Mate[] => {
    const mates = getOrInsert(links[a], b, () => []);
    links[b].set(a, mates);
    sets.join(a, b);
    return mates;
  };
  for (const mate of assembly.mates) link(...mate.parts).push(mate);
  const near: { a: number; b: number; reach: number }[] = [];
  for (const [a, { body }] of parts.entries()) {
    progress(a / parts.length);
    for (let b = 0; b < a; b++) {
      const size = Math.min(body.solid.size, parts[b].body.solid.size);
      if (!overlaps(body.bounds, parts[b].body.bounds, MAX_SHAFT_GAP * size)) continue;
      if (budget.isSpent()) return undefined;
      if (links[a].has(b) || collider.touches(a, b) || isDrivenBy(parts[a], parts[b]) || isDrivenBy(parts[b], parts[a]))
        link(a, b);
      else near.push({ a, b, reach: MAX_DRAWING_GAP * size });
    }
  }
  const apart = near.filter(({ a, b }) => sets.find(a) !== sets.find(b));
  const gaps = apart.flatMap(({ a, b, reach }) => {
    const contact = budget.isSpent() ? undefined : findContact(parts[a].body, parts[b].body, reach, collider.meter);
    return contact ? { a, b, gap: contact.gap } : [];
  });
  for (const { a, b } of sortBy(gaps, ({ gap }) => gap)) if (sets.find(a) !== sets.find(b)) link(a, b);
  return { model: named.model, parts, assembly, collider, links };
}

const ownAxes = memoize(solidAxes);

/** The directions of a part's edges, cylinders and flat faces, in the world, the most telling first. */
export const axesOf = ({ body }: NamedPart): Vec3[] =>
  ownAxes(body.solid).map((axis) => transformVector(body.matrix, axis));

/** Three square axes, as near to the first of these as may be. */
export function frameOf([first, ...others]: readonly Vec3[]): Vec3[] {
  const second = others.find((axis) => Math.abs(dot(axis, first)) < 1e-3) ?? perpendicular(first);
  return [first, second, cross(first, second)];
}

/** The parts that these meet, other than themselves. */
export function neighboursOf({ links }: Machine, parts: readonly number[]): Set<number> {
  const found = new Set<number>();
  for (const part of parts) for (const other of links[part].keys()) found.add(other);
  for (const part of parts) found.delete(part);
  return found;
}

/** A mate between one of some parts, which is `own`, and another part. */
export interface OuterMate {
  readonly own: number;
  readonly other: number;
  readonly mate: Mate;
}

/** The mates of these parts with those that are present. */
export function outerMates({ links }: Machine, parts: readonly number[], present: PartSet): OuterMate[] {
  const inside = new Set(parts);
  const found: OuterMate[] = [];
  for (const own of parts) {
    for (const [other, mates] of links[own])
      if (!inside.has(other) && present.has(other)) for (const mate of mates) found.push({ own, other, mate });
  }
  return found;
}

/** Splits parts into the sets that are connected. */
export function connectedSets({ links }: Machine, parts: Iterable<number>): number[][] {
  const left = new Set(parts);
  const sets: number[][] = [];
  for (const start of left) {
    const set = [...reachable([start], (part) => links[part].keys(), left)];
    for (const part of set) left.delete(part);
    sets.push(set);
  }
  return sets;
}

/** Links parts that move as one, where the model leaves them apart. */
export function linkParts(machine: Machine, parts: readonly number[]): void {
  const [[first], ...others] = connectedSets(machine, parts);
  for (const [other] of others) {
    machine.links[first].set(other, []);
    machine.links[other].set(first, []);
  }
}

export const without = (present: PartSet, parts: Iterable<number>): PartSet => {
  const gone = new Set(parts);
  return { has: (part) => !gone.has(part) && present.has(part) };
};
