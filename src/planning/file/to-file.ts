import type { Plan, Step } from '../plan.js';
import { withoutBlanks } from './annotate-steps.js';
import type { Matching } from './match-parts.js';
import type { FileStep, PartRecord, PlanFile } from './plan-file.js';
import { formatWay } from './way-text.js';

/** The plan as a file. The wishes in the file that it followed stay as the user wrote them, ids brought up to date. */
export function toFile(plan: Plan, wishes: PlanFile, { idOf }: Matching, model: readonly PartRecord[]): PlanFile {
  const renamed = (name: string): string[] => (idOf.has(name) ? [idOf.get(name) ?? []].flat() : [name]);
  const list = (names: readonly string[] = []): string[] | undefined =>
    names.length > 0 ? names.flatMap(renamed) : undefined;
  const names = Object.entries(wishes.names ?? {}).flatMap(([key, name]) => renamed(key).map((id) => [id, name]));
  return withoutBlanks({
    version: 1,
    title: plan.title,
    revision: plan.revision,
    base: wishes.base && renamed(wishes.base)[0],
    keep: list(wishes.keep),
    leftOut: list(wishes.leftOut),
    names: names.length > 0 ? Object.fromEntries(names) : undefined,
    flexible: plan.flexible,
    steps: plan.steps.map(fileStep),
    kept: plan.kept,
    unresolved: plan.unresolved,
    allowances: plan.allowances.map(({ parts, depth }) => ({ parts, depth: Number(depth.toPrecision(3)) })),
    model,
  });
}

function fileStep({ title, parts, within, moves, hint: _, ...words }: Step): FileStep {
  const ways = moves.map(({ path }) => formatWay(path));
  const from = new Set(ways).size > 1 ? ways : ways[0] || undefined;
  return withoutBlanks({ title, within, parts, from, ...words });
}
