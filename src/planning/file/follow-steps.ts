import { firstOf, getOrInsert, sortBy } from '../../core/collections.js';
import type { Problem } from '../../core/errors.js';
import { waysUp } from '../gravity/upright.js';
import { type Insertion, type PlanningJob, partsOf, type Stage } from '../job.js';
import { canMoveAsOne } from '../order/block.js';
import { neighboursOf } from '../parts/machine.js';
import { areCopies, type RigidUnit, subassemblyOf } from '../parts/units.js';
import { type Route, straight } from '../routes/route.js';
import { canPlayTogether } from '../steps/simultaneous-moves.js';
import type { Conflicts } from './conflicts.js';
import { formatDirection, parseDirection, parsePath, type WrittenPath } from './path-text.js';
import type { FileStep } from './plan-file.js';
import { blockerFor, forcedRouteFor, routeFor, snapDirection } from './route-for.js';

/** A step of the file, with its parts looked up. */
export interface AskedStep {
  readonly written: FileStep;
  /** The same without the values that the planner wrote. */
  readonly users: FileStep;
  readonly parts: readonly number[];
  readonly copies: readonly (readonly number[])[];
  readonly problem: Problem;
}

/** An entry of the file's `forced`. */
export interface AskedForcing {
  readonly parts: readonly number[];
  readonly through: readonly number[];
  readonly depth?: number;
  readonly accepted: boolean;
}

export interface FollowSettings {
  readonly job: PlanningJob;
  /** Parts that are not as they were when the steps were written. If they collide, that is no fault of the user's. */
  readonly altered: ReadonlySet<number>;
  readonly forced: readonly AskedForcing[];
  readonly conflicts: Conflicts;
  warn(message: string): void;
}

interface Entry extends Insertion {
  readonly exit?: WrittenPath;
}

/** The user's steps with checked paths. Units that they do not place, or can no longer place, are `unplaced`. */
export function followSteps(
  settings: FollowSettings,
  steps: readonly AskedStep[],
): { stages: Stage[]; unplaced: RigidUnit[] } {
  const { job, altered, conflicts } = settings;
  const leafOf = new Map(job.leafUnits.flatMap((leaf) => leaf.parts.map((part) => [part, leaf] as const)));
  const benches = new Map<string | undefined, Stage[]>([[undefined, []]]);
  /** The assembly that each part has gone into so far, and the step that put it there. */
  const homes = new Map<number, { within?: string; step: AskedStep }>();
  const dropped = new Set<RigidUnit>();
  const idOf = (part: number): string => job.parts[part].part.id;

  for (const step of steps) {
    const { within } = step.written;
    const entries = entriesOf(step);
    if (entries.length === 0) continue;
    const stages = getOrInsert(benches, within, () => []);
    const added = stagesOf(step, entries, new Set(stages.flatMap(partsOf)));
    for (const part of added.flatMap(partsOf)) homes.set(part, { within, step });
    const up = parseDirection(step.users.up ?? '');
    const [first] = [...stages, ...added];
    stages.push(
      ...added.map((stage) =>
        up ? { ...stage, up: snapDirection(job, up, waysUp(job, partsOf(first), [...job.parts.keys()])) } : stage,
      ),
    );
  }
  for (const [within, { step }] of new Map([...homes.values()].map((home) => [home.within, home]))) {
    const advice = 'Add a later step that lists its parts, or delete "within".';
    if (within !== undefined)
      conflicts.add(`the subassembly "${within}" is built but never fitted`, { ...step.problem, advice });
  }
  return { stages: benches.get(undefined) ?? [], unplaced: job.leafUnits.filter((leaf) => !homes.has(leaf.parts[0])) };

  function entriesOf(step: AskedStep): Entry[] {
    const entries: Entry[] = [];
    const listed = new Set(step.parts);
    const taken = new Set<number>();
    // A copy needs its original, which may be listed after it.
    for (const part of sortBy(step.parts, (one) => Number(step.copies.some((copy) => copy.includes(one))))) {
      const [home, leaf] = [homes.get(part), leafOf.get(part)];
      if (!leaf || taken.has(part) || dropped.has(leaf)) continue;
      if (home && (home.within === undefined || home.within === step.written.within)) {
        const advice = `It went in at ${home.step.problem.place}. Delete it from one of the two steps.`;
        conflicts.add(`"${leaf.name ?? idOf(part)}" is already in place`, { ...step.problem, advice });
        for (const one of leaf.parts) taken.add(one);
        continue;
      }
      // A group that is now kept whole was built up over several steps.
      if (!home && !leaf.parts.every((one) => listed.has(one))) continue;
      const entry = home ? takeBench(home.within) : (copyWith(part, step, entries) ?? { unit: leaf });
      for (const one of entry.unit.parts) taken.add(one);
      entries.push(entry);
    }
    const exits = [step.written.from ?? []].flat().map(parsePath);
    const placeOf = ({ unit }: Entry): number => step.parts.findIndex((part) => unit.parts.includes(part));
    return sortBy(entries, placeOf).map((entry, i) => ({
      ...entry,
      exit: exits.length === entries.length ? exits[i] : exits.length === 1 ? exits[0] : undefined,
    }));
  }

  function takeBench(name: string | undefined): Insertion {
    const built = benches.get(name) ?? [];
    benches.delete(name);
    const insertions = built.flatMap((stage) => stage.insertions);
    if (insertions.length === 1) return insertions[0];
    const members = insertions.map(({ unit }) => unit);
    return { unit: subassemblyOf(members, name), built };
  }

  /** The further copy of a subassembly that a part belongs to, if the step has one and it still is a copy. */
  function copyWith(part: number, { copies, written }: AskedStep, entries: readonly Entry[]): Insertion | undefined {
    const parts = copies.find((copy) => copy.includes(part));
    if (!parts || parts.some((one) => homes.has(one))) return undefined;
    const unit = subassemblyOf([...new Set(parts.flatMap((one) => leafOf.get(one) ?? []))]);
    const fitted = [...(benches.get(written.within) ?? []).flatMap(({ insertions }) => insertions), ...entries];
    const original = fitted.find((one) => one.built && areCopies(job, one.unit, unit));
    return original && { unit, copyOf: original.unit };
  }

  /** Takes the step's units off again, one by one, to find an order among them. */
  function stagesOf(step: AskedStep, entries: readonly Entry[], before: ReadonlySet<number>): Stage[] {
    const bases: Entry[] = [];
    for (const entry of before.size === 0 ? entries : []) {
      const touched = neighboursOf(job, entry.unit.parts);
      if (!bases.some(({ unit }) => unit.parts.some((part) => touched.has(part))))
        bases.push({ ...entry, route: undefined });
    }
    const left = entries.filter(({ unit }) => !bases.some((base) => base.unit === unit)).reverse();
    const present = new Set([...before, ...entries.flatMap(({ unit }) => unit.parts)]);
    const attempts: ((entry: Entry) => Route | undefined)[] = [
      ({ unit, exit }) => routeFor(job, unit, present, exit, 'quick'),
      ({ unit, exit }) => routeFor(job, unit, present, exit),
      ({ unit, exit }) => forcedRouteFor(job, unit, present, allowedFor(unit), exit),
      // A path that the planner wrote binds nobody once the order has changed.
      ({ unit, exit }) => (exit && step.users.from === undefined ? anyRoute(unit, present) : undefined),
    ];
    const routed: Entry[] = [];
    while (left.length > 0) {
      const next =
        firstOf(attempts, (attempt) =>
          firstOf(left, (entry) => {
            const route = attempt(entry);
            return route && { ...entry, route };
          }),
        ) ?? reroute(step, left[0], present);
      const index = left.findIndex((entry) => entry.unit === next?.unit);
      const [{ unit }] = left.splice(Math.max(0, index), 1);
      for (const part of unit.parts) present.delete(part);
      if (next) routed.unshift(next);
    }
    const groups: Insertion[][] = [];
    for (const insertion of withSharedRoute(routed, before) ?? routed) {
      const last = groups.at(-1);
      if (last?.every((other) => canPlayTogether(job, insertion, other))) last.push(insertion);
      else groups.push([insertion]);
    }
    const all = [...(bases.length > 0 ? [bases] : []), ...groups];
    if (all.length > 1)
      settings.warn(
        `the parts of ${step.problem.place} cannot all move at once, so it is shown as ${all.length} steps`,
      );
    return all.map((insertions) => ({ insertions }));
  }

  /** Parts that hook into each other cannot take their written line one by one, but can be held together for it. */
  function withSharedRoute(routed: readonly Entry[], before: ReadonlySet<number>): Entry[] | undefined {
    const exit = routed[0]?.exit;
    const isPlain = ({ unit, route, exit: own }: Entry): boolean =>
      !unit.members && !route?.through && !route?.flex && own?.legs.length === 0 && `${own.last}` === `${exit?.last}`;
    if (before.size === 0 || !routed.every(isPlain) || canMoveAsOne(job, routed)) return undefined;
    const route = routeFor(job, { parts: routed.flatMap(({ unit }) => unit.parts) }, before, exit, 'quick');
    return route && routed.map((entry) => ({ ...entry, route }));
  }

  function allowedFor({ parts }: RigidUnit): Set<number> {
    const has = (some: readonly number[]): boolean => some.some((part) => parts.includes(part));
    // It does not matter which of the two comes first.
    return new Set(
      settings.forced.flatMap((one) => [
        ...(has(one.parts) ? one.through : []),
        ...(has(one.through) ? one.parts : []),
      ]),
    );
  }

  function anyRoute(unit: RigidUnit, present: ReadonlySet<number>): Route | undefined {
    const forced = (): Route | undefined =>
      allowedFor(unit).size > 0 ? forcedRouteFor(job, unit, present, allowedFor(unit)) : undefined;
    return routeFor(job, unit, present) ?? forced();
  }

  /** Undefined where a change to the model has left the unit with no route at this step. */
  function reroute(step: AskedStep, entry: Entry, present: ReadonlySet<number>): Entry | undefined {
    const { unit, exit } = entry;
    const blocker = blockerFor(job, unit, present, exit) ?? unit.parts[0];
    const route = exit && anyRoute(unit, present);
    if ([blocker, ...unit.parts].some((part) => altered.has(part))) {
      settings.warn(`"${idOf(unit.parts[0])}" no longer goes in as ${step.problem.place} says, and was planned again`);
      for (const part of route ? [] : unit.parts) {
        homes.delete(part);
        dropped.add(leafOf.get(part) ?? unit);
      }
      return route && { ...entry, route };
    }
    const other =
      route?.legs.length === 0 ? `come from ${formatDirection(job.collider.vectorOf(route.last))}` : 'take another way';
    const earlier = homes.get(blocker)?.step.problem.place ?? 'the one that fits that part';
    const advice = route
      ? `It could ${other}: change or delete "from".`
      : `Move this step before ${earlier}, or list one of the two under "flexible".`;
    conflicts.add(`"${unit.name ?? idOf(unit.parts[0])}" would run into "${idOf(blocker)}"`, {
      ...step.problem,
      advice,
    });
    // The later steps are checked as if this one had worked.
    return { ...entry, route: route ?? straight(job, job.collider.directionOf(exit?.last ?? [0, 0, 1])) };
  }
}
