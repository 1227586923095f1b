import { fastenerOf, type Insertion, type PlanningJob } from '../job.js';
import type { PartSet } from '../parts/machine.js';

/** The tools that a step takes. A screw and its nut are tightened together, once both are `present`. */
export function toolsOf(job: PlanningJob, insertions: readonly Insertion[], present: PartSet): string[] {
  const { fasteners, links } = job;
  const tightens = (nut: number, screw: number): boolean =>
    fasteners.get(nut)?.role === 'nut' && fasteners.get(nut)?.closes?.needs === screw;
  const tightened = insertions.flatMap(({ unit }) => {
    if (!fastenerOf(job, unit)) return [];
    const [part] = unit.parts;
    const partners = [...links[part].keys()].filter((other) => tightens(part, other) || tightens(other, part));
    const fitted = partners.filter((other) => present.has(other));
    return partners.length > 0 && fitted.length === 0 ? [] : [part, ...fitted];
  });
  return [...new Set(tightened.flatMap((part) => fasteners.get(part)?.tool ?? []))];
}
