import type { Model } from '../core/model.js';
import { listNames } from '../core/names.js';
import { type Assembly, readAssembly } from './assembly.js';
import { waysOut } from './headings.js';
import type { Fitting, Job, Stage } from './job.js';
import type { Plan } from './plan.js';
import { findBlocker, straight } from './route.js';
import { type Start, startJob } from './start-job.js';
import { planUnits } from './take-apart.js';
import { treeUnits } from './units.js';
import { writeSteps } from './write-steps.js';

export interface Request {
  readonly model: Model;
  /** Seconds. */
  readonly timeLimit?: number;
}

export interface Outcome {
  readonly plan: Plan;
  readonly warnings: readonly string[];
  /** Whether the time limit cut the search short. */
  readonly isCutShort: boolean;
}

/** Plans a model from its geometry alone. */
export function findPlan(
  { model, timeLimit = Infinity }: Request,
  progress: (fraction: number) => void = () => {},
): Outcome {
  const deadline = performance.now() + 1000 * timeLimit;
  let isCutShort = false;
  const isOutOfTime = (): boolean => (isCutShort ||= performance.now() > deadline);
  const assembly = readAssembly(model);
  const start =
    assembly.pieces.length > 0
      ? startJob(assembly, { keep: [], flexible: new Set() }, { isOutOfTime, progress })
      : undefined;
  if (!start) return { plan: unplanned(assembly), warnings: [], isCutShort };
  const { job, atoms, duplicates } = start;
  const plan = describe(start, planUnits(job, treeUnits(job, atoms, job.fasteners)));
  const warnings = duplicates.map(
    (pieces) => `these parts fill the same place, and move as one: ${listNames(idsOf(job, pieces))}`,
  );
  return { plan, warnings, isCutShort };
}

const idsOf = ({ pieces }: Assembly, some: Iterable<number>): string[] =>
  [...some].map((piece) => pieces[piece].part.id);

function unplanned(assembly: Assembly): Plan {
  const parts = idsOf(assembly, assembly.pieces.keys());
  const steps = parts.length > 0 ? [{ parts, title: 'All parts', moves: [{ parts, path: [] }] }] : [];
  const unresolved = parts.length > 1 ? [{ parts, blockers: [] }] : [];
  return { version: 1, steps, kept: [], unresolved, flexible: [], allowances: [] };
}

function describe({ job, kept }: Start, stages: readonly Stage[]): Plan {
  const all = (sequence: readonly Stage[]): Fitting[] =>
    sequence.flatMap(({ fittings }) => fittings.flatMap((fitting) => [...all(fitting.built ?? []), fitting]));
  const fittings = all(stages);
  const { collider, pieces } = job;
  return {
    version: 1,
    steps: writeSteps(job, stages),
    kept: kept.map((group) => ({ parts: idsOf(job, group.pieces), reason: group.reason })),
    unresolved: fittings
      .filter(({ isStuck }) => isStuck)
      .map(({ unit }) => ({ parts: idsOf(job, unit.pieces), blockers: idsOf(job, lockingPieces(job, unit.pieces)) })),
    flexible: idsOf(
      job,
      new Set([...job.declaredFlexible, ...fittings.flatMap(({ route }) => route?.flex?.piece ?? [])]),
    ),
    allowances: [...pieces.keys()].flatMap((a) =>
      [...collider.contactsOf(a)]
        .filter(([b, { depth }]) => a < b && depth > collider.tolerance(a, b))
        .map(([b, { depth }]) => ({ parts: [pieces[a].part.id, pieces[b].part.id] as const, depth })),
    ),
  };
}

/** Those of a stuck group that stand in another's way where it would most naturally leave. */
function lockingPieces(job: Job, stuck: readonly number[]): number[] {
  if (job.isOutOfTime()) return [];
  const present = new Set(stuck);
  const found = stuck.flatMap((piece) =>
    waysOut(job, [piece], present)
      .slice(0, 2)
      .flatMap(({ heading }) => findBlocker(job, [piece], straight(heading), present) ?? []),
  );
  return [...new Set(found)].sort((a, b) => a - b);
}
