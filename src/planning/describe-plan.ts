import { groupBy } from '../core/collections.js';
import type { ForcedPath } from '../core/plan-faults.js';
import type { AskedForcing } from './file/follow-steps.js';
import { betterUpAxis } from './gravity/upright.js';
import { type Insertion, type PlanningJob, partsOf, type Stage } from './job.js';
import { connectedSets } from './parts/machine.js';
import { idsOf, type NamedParts } from './parts/named-parts.js';
import type { Plan } from './plan.js';
import type { PreparedJob } from './prepare-job.js';
import { exitDirections } from './routes/exit-directions.js';
import { deepestCut } from './routes/forcing.js';
import { findBlocker, straight } from './routes/route.js';
import { unitName } from './steps/titles.js';
import { writeSteps } from './steps/write-steps.js';

/** An accepted route stays accepted until it cuts this many times as deep. */
const MAX_DEEPENING = 1.25;
/** A file is a loose layout if it has more separate groups than this for each unit. */
const MAX_GROUPS = 0.5;

/** Every insertion, those of subassemblies included, in the order of the steps. */
export const allInsertions = (stages: readonly Stage[]): Insertion[] =>
  stages.flatMap(({ insertions }) =>
    insertions.flatMap((insertion) => [...allInsertions(insertion.built ?? []), insertion]),
  );

export function describePlan(
  { job, kept }: PreparedJob,
  stages: readonly Stage[],
  asked: readonly AskedForcing[],
): Plan {
  const insertions = allInsertions(stages);
  const { collider, parts, links } = job;
  const moveAsOne = (a: number, b: number): boolean =>
    kept.some((unit) => unit.parts.includes(a) && unit.parts.includes(b));
  return {
    version: 1,
    steps: writeSteps(job, stages),
    items: [...new Set(job.itemOf.values())],
    kept: kept.map((unit) => ({
      name: unit.name ?? unitName(job, unit),
      parts: idsOf(job, unit.parts),
      reason: unit.reason,
    })),
    forced: insertions.flatMap((insertion) => forcedPath(job, insertion, asked) ?? []),
    unresolved: insertions
      .filter(({ unit }) => unit.isStuck)
      .map(({ unit }) => ({ parts: idsOf(job, unit.parts), blockers: idsOf(job, lockingParts(job, unit.parts)) })),
    flexible: idsOf(
      job,
      new Set([...job.declaredFlexible, ...insertions.flatMap(({ route }) => route?.flex?.part ?? [])]),
    ),
    allowances: [...parts.keys()].flatMap((a) =>
      [...links[a].keys()]
        .filter((b) => a < b && !moveAsOne(a, b) && collider.overlap(a, b) > collider.tolerance(a, b))
        .sort((b, c) => b - c)
        .map((b) => ({ parts: [parts[a].part.id, parts[b].part.id] as const, depth: collider.overlap(a, b) })),
    ),
    loose: looseGroups(job),
    upright: stages.length > 1 ? betterUpAxis(job, partsOf(stages[0])) : undefined,
  };
}

/** Reordering may have left a forced route with fewer parts to pass through, or none. */
export function withoutIdleForcing(stages: readonly Stage[]): Stage[] {
  const present = new Set<number>();
  return stages.map((stage) => {
    for (const part of partsOf(stage)) present.add(part);
    const insertions = stage.insertions.map(({ route, built, ...rest }) => {
      const through = route?.through?.filter((part) => present.has(part));
      return {
        ...rest,
        built: built && withoutIdleForcing(built),
        route: route && through ? { ...route, through: through.length > 0 ? through : undefined } : route,
      };
    });
    return { ...stage, insertions };
  });
}

function forcedPath(
  job: PlanningJob,
  { unit, route }: Insertion,
  asked: readonly AskedForcing[],
): ForcedPath | undefined {
  const cut = route && deepestCut(job, unit.parts, route);
  if (!cut || !route.through) return undefined;
  const { depth, point } = cut;
  const isAccepted = (other: number): boolean =>
    asked.some(
      (one) =>
        one.accepted &&
        depth <= MAX_DEEPENING * (one.depth ?? Infinity) &&
        unit.parts.some(
          (part) =>
            (one.parts.includes(part) && one.through.includes(other)) ||
            (one.through.includes(part) && one.parts.includes(other)),
        ),
    );
  return {
    parts: idsOf(job, unit.parts),
    through: idsOf(job, route.through),
    depth,
    point,
    accepted: route.through.every(isAccepted),
  };
}

function looseGroups(job: PlanningJob): string[][] | undefined {
  const groups = connectedSets(job, job.parts.keys());
  const isLoose = groups.length > 1 && groups.length > MAX_GROUPS * job.leafUnits.length;
  return isLoose ? groups.map((group) => idsOf(job, group)) : undefined;
}

/** The plan of a model that there was no time to look at. */
export function emptyPlan(named: NamedParts): Plan {
  const ids = idsOf(named, named.parts.keys());
  const steps = ids.length > 0 ? [{ parts: ids, title: 'All parts', moves: [{ parts: ids, path: [] }] }] : [];
  const unresolved = ids.length > 1 ? [{ parts: ids, blockers: [] }] : [];
  const items = [...groupBy(named.parts, ({ part }) => part.name)].flatMap(([, namesakes]) =>
    [...groupBy(namesakes, ({ caption }) => caption)].map(([name, like]) => ({
      name,
      shortName: name,
      quantity: like.length,
      parts: like.map(({ part }) => part.id),
    })),
  );
  return { version: 1, steps, items, kept: [], forced: [], unresolved, flexible: [], allowances: [] };
}

/** The parts of a stuck group that block another one in its most natural directions. */
function lockingParts(job: PlanningJob, stuck: readonly number[]): number[] {
  if (job.budget.isSpent()) return [];
  const present = new Set(stuck);
  const found = stuck.flatMap((part) =>
    exitDirections(job, { parts: [part] }, present)
      .slice(0, 2)
      .flatMap(({ direction }) => findBlocker(job, [part], straight(job, direction), present) ?? []),
  );
  return [...new Set(found)];
}
