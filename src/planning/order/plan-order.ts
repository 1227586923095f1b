import { Bench } from '../gravity/bench.js';
import { uprightOf } from '../gravity/upright.js';
import type { Insertion, PlanningJob, Stage } from '../job.js';
import { areCopies, kindOf, type RigidUnit } from '../parts/units.js';
import { arrange } from './arrange.js';
import { rankBases } from './choose-base.js';
import { type Block, Disassembly } from './disassembly.js';

/** The assembly is taken apart from this many bases, and the best result is kept. */
const BEAM_WIDTH = 3;
/** No further base is tried that is this much less likely than the first, or once this fraction of the budget is spent. */
const MAX_BASE_COST = 4;
const MAX_BUDGET_SHARE = 0.08;
/** The penalties of a long plan add up by chance too, so they count by the root of its length, from this many units up. */
const SHORT_PLAN = 8;

/** Plans the order of these units. `outer` is the bench of the assembly that they are a subassembly of. */
export function planOrder(job: PlanningJob, units: readonly RigidUnit[], outer?: Bench): Stage[] {
  const parts = units.flatMap((unit) => unit.parts);
  const bases = rankBases(job, units).filter(
    ({ unit }, i, all) => all.findIndex((one) => kindOf(job, one.unit) === kindOf(job, unit)) === i,
  );
  const weight = Math.min(1, Math.sqrt(SHORT_PLAN / units.length));
  let best: { blocks: Block[]; bench: Bench; cost: number } | undefined;
  for (const { unit, cost } of bases.slice(0, BEAM_WIDTH)) {
    if (
      best &&
      (cost > Math.min(best.cost, MAX_BASE_COST) || job.budget.share > MAX_BUDGET_SHARE || job.budget.isSpent())
    )
      break;
    const { up } = uprightOf(job, unit.parts, parts);
    const bench = outer?.withBase(unit.parts) ?? Bench.forMachine(job, unit.parts, up);
    const disassembly = new Disassembly(bench, units, unit, up);
    const blocks = disassembly.run(((best?.cost ?? Infinity) - cost) / weight, outer ? () => {} : job.progress);
    if (blocks && (!best || !job.budget.isSpent())) best = { blocks, bench, cost: cost + weight * disassembly.penalty };
  }
  if (!best) return [];
  const { blocks, bench } = best;
  const originals: RigidUnit[] = [];
  const build = (insertion: Insertion): Insertion => {
    const { unit } = insertion;
    if (!unit.members) return insertion;
    const copyOf = originals.find((original) => areCopies(job, original, unit));
    if (!copyOf) originals.push(unit);
    return copyOf ? { ...insertion, copyOf } : { ...insertion, built: planOrder(job, unit.members, bench) };
  };
  return arrange(bench.withBase(blocks[0].insertions[0].unit.parts), blocks).map(({ insertions }) => ({
    insertions: insertions.map(build),
  }));
}
