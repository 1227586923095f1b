import { roughly } from '../../core/numbers.js';
import { pointAt } from '../../core/vectors.js';
import { idsOf } from '../parts/named-parts.js';
import type { Plan, Step } from '../plan.js';
import { withoutBlanks } from './annotate-steps.js';
import type { FileStep, PlanFile, StepOrigin } from './plan-file.js';
import type { ResolvedPlanFile } from './resolve-plan-file.js';
import { marksOf } from './written-marks.js';

/** The plan as a file. What the user wrote in the file that it followed stays, with the ids brought up to date. */
export function toFile(
  plan: Plan,
  planFile: PlanFile,
  resolved: ResolvedPlanFile,
  origins: readonly (StepOrigin | undefined)[],
): PlanFile {
  const { idOf } = resolved.matching;
  const isGuessed = resolved.named.parts.some(({ part }) => part.sizeIsGuessed);
  const declared = idsOf(resolved.named, resolved.flexible);
  const renamed = (name: string): string[] => (idOf.has(name) ? [idOf.get(name) ?? []].flat() : [name]);
  const list = (names: readonly string[] = []): string[] | undefined =>
    names.length > 0 ? names.flatMap(renamed) : undefined;
  const names = Object.entries(planFile.names ?? {}).flatMap(([key, name]) => renamed(key).map((id) => [id, name]));
  const items = Object.entries(planFile.items ?? {}).flatMap(([key, item]) => renamed(key).map((id) => [id, item]));
  const steps = plan.steps.map(fileStep);
  return withoutBlanks({
    version: 1,
    scale: isGuessed ? 'guessed' : undefined,
    title: plan.title,
    revision: plan.revision,
    base: planFile.base && renamed(planFile.base)[0],
    keep: list(planFile.keep),
    takeApart: list(planFile.takeApart),
    split: planFile.split?.length ? planFile.split : undefined,
    leftOut: list(planFile.leftOut),
    names: names.length > 0 ? Object.fromEntries(names) : undefined,
    items: items.length > 0 ? Object.fromEntries(items) : undefined,
    flexible: [...(list(planFile.flexible) ?? []), ...plan.flexible.filter((id) => !declared.includes(id))],
    steps,
    kept: plan.kept,
    forced: plan.forced.map((one) => ({
      ...one,
      depth: roughly(one.depth),
      point: pointAt(
        one.point.map((value) => Number(value.toFixed(5)) + 0),
        0,
      ),
    })),
    unresolved: plan.unresolved,
    loose: plan.loose,
    allowances: plan.allowances.map(({ parts, depth }) => ({ parts, depth: roughly(depth) })),
    model: resolved.records,
    surfaces: resolved.surfaces,
    written: marksOf(steps, (i) => resolved.steps[origins[i]?.step ?? -1]?.users),
  });
}

export function fileStep({ title, parts, within, moves, hint: _, facts: __, make, up, ...words }: Step): FileStep {
  const exits = moves.flatMap(({ from }) => from ?? []);
  const from = new Set(exits).size > 1 ? exits : exits[0];
  const copies = moves.filter(({ isCopy }) => isCopy).map((move) => move.parts);
  return withoutBlanks({
    title,
    within,
    make,
    up,
    parts,
    copies: copies.length > 0 ? copies : undefined,
    from,
    ...words,
  });
}
