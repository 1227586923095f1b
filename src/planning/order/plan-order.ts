import { getOrInsert, sumBy } from '../../core/collections.js';
import { memoize, once } from '../../core/memoize.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { Bench } from '../gravity/bench.js';
import { poseStages } from '../gravity/turn-overs.js';
import { uprightOf } from '../gravity/upright.js';
import type { Insertion, PlanningJob, Stage } from '../job.js';
import { kindOf, type RigidUnit } from '../parts/units.js';
import { blocksInsertion } from '../steps/simultaneous-moves.js';
import { arrange } from './arrange.js';
import { areBuiltAlike, type Block, partsIn } from './block.js';
import { rankBases } from './choose-base.js';
import { Disassembly } from './disassembly.js';

/** One way to build an assembly, and what is wrong with it. */
interface Order {
  readonly blocks: readonly Block[];
  readonly stages: Stage[];
  readonly bench: Bench;
  readonly cost: number;
}

/** The assembly is taken apart from this many bases, and again with what those runs have shown. The best result is kept. */
const MAX_BASES = 3;
/** Every other run finds subassemblies this much cheaper. */
const GROUP_DISCOUNT = 1.2;
/** No further base is tried that is this much less likely than the first. */
const MAX_BASE_COST = 6;
/** All further runs together may do this fraction of the work that the first did, and this much more. */
const FURTHER_WORK = { share: 0.5, more: 25e6, inSubassembly: 4e6 };
/** The faults of a long plan add up by chance too, so they count by the root of its length, from this many units up. */
const SHORT_PLAN = 6;
const COST = { step: 0.2, subassembly: 1.5, treeSubassembly: -0.6 };

const ordersOf = memoize((_: PlanningJob) => new Map<RigidUnit, Order>());

/** Plans the order of the whole machine. */
export const planOrder = (job: PlanningJob): Stage[] => bestOrder(job, job.leafUnits).stages;

/** `outer` is the bench of the assembly that these units are a subassembly of. */
function bestOrder(job: PlanningJob, units: readonly RigidUnit[], outer?: Bench): Order {
  const { meter } = job.collider;
  const parts = units.flatMap((unit) => unit.parts);
  const bases = rankBases(job, units).filter(
    ({ unit }, i, all) => all.findIndex((one) => kindOf(job, one.unit) === kindOf(job, unit)) === i,
  );
  const weight = Math.min(1, Math.sqrt(SHORT_PLAN / units.length));
  const attempts = bases
    .slice(0, MAX_BASES)
    .filter(({ cost }) => cost <= MAX_BASE_COST)
    .map(({ unit }) => {
      const { up } = uprightOf(job, unit.parts, parts);
      const bench = once(() => outer?.withBase(unit.parts) ?? Bench.forMachine(job, unit.parts, up));
      return { unit, up, bench, holdTimes: new Map<RigidUnit, number>() };
    });
  const groupCosts = new Map<RigidUnit, number>();
  const start = meter.spent;
  let limit = Infinity;
  const isOver = (): boolean => job.budget.isSpent() || meter.spent > limit;

  function run(attempt: (typeof attempts)[number], groupDiscount: number) {
    const { unit, up, bench, holdTimes } = attempt;
    const lessons = { holdTimes, groupCosts, groupDiscount };
    const blocks = new Disassembly(bench(), units, unit, up, lessons).run(isOver, outer ? () => {} : job.progress);
    const first = blocks[0].insertions[0].unit;
    if (first.isStuck && limit < Infinity && isOver()) return undefined;
    const order = judge(bench(), blocks, up);
    for (const { unit: group } of blocks.flatMap(({ insertions }) => insertions)) {
      const inner = ordersOf(job).get(group);
      if (inner) groupCosts.set(group, Math.max(0, inner.cost - 2 * COST.step * inner.stages.length));
    }
    const unlikeliness = bases.find((base) => kindOf(job, base.unit) === kindOf(job, first))?.cost ?? 2 * MAX_BASE_COST;
    return { attempt, order, cost: unlikeliness + weight * order.cost };
  }

  let best = run(attempts[0], 0) as NonNullable<ReturnType<typeof run>>;
  limit =
    meter.spent + FURTHER_WORK.share * (meter.spent - start) + (outer ? FURTHER_WORK.inSubassembly : FURTHER_WORK.more);
  const further = [
    () => run(attempts[0], GROUP_DISCOUNT),
    ...attempts.slice(1).map((attempt) => () => run(attempt, 0)),
    () => run(best.attempt, 0),
    () => run(best.attempt, GROUP_DISCOUNT),
  ];
  for (const next of further) {
    const found = isOver() ? undefined : next();
    if (found && found.cost < best.cost - 1e-6 && !job.budget.isSpent()) best = found;
  }
  return withoutIdleSubassemblies(best.order);
}

/** Arranges blocks into stages, plans their subassemblies, and adds up what is wrong with all that. */
function judge(outer: Bench, blocks: readonly Block[], upright?: DirectionId): Order {
  const { job } = outer;
  const base = partsIn(blocks[0].insertions);
  const bench = outer.withBase(base);
  const originals: RigidUnit[] = [];
  let cost = sumBy(blocks, ({ penalty }) => penalty);
  const build = (insertion: Insertion): Insertion => {
    const { unit } = insertion;
    if (!unit.members) return insertion;
    const copyOf = originals.find((original) => areBuiltAlike(job, original, unit));
    if (copyOf) return { ...insertion, copyOf };
    originals.push(unit);
    const inner = getOrInsert(ordersOf(job), unit, () => bestOrder(job, unit.members ?? [], bench));
    cost += inner.cost + (job.treeGroups.includes(unit) ? COST.treeSubassembly : COST.subassembly);
    return { ...insertion, built: inner.stages };
  };
  const stages = arrange(bench, blocks).map(({ insertions }) => ({ insertions: insertions.map(build) }));
  const up = upright ?? blocks[blocks.length - 1].up;
  return { blocks, stages, bench, cost: cost + COST.step * stages.length + poseStages(bench, stages, up).cost };
}

/** Builds in place each subassembly that can be built so, unless that is worse. */
function withoutIdleSubassemblies(start: Order): Order {
  const { job } = start.bench;
  let order = start;
  for (const block of start.blocks) {
    const [{ unit, route }] = block.insertions;
    const inner = ordersOf(job).get(unit);
    if (
      !inner ||
      job.budget.isSpent() ||
      order.stages.some(({ insertions }) => insertions.some(({ copyOf }) => copyOf === unit))
    )
      continue;
    const at = order.blocks.indexOf(block);
    const before = order.blocks
      .slice(0, at)
      .flatMap(({ insertions, fasteners }) => partsIn([...insertions, ...fasteners]));
    const inPlace = inner.blocks.map(
      (one, i): Block => ({
        ...one,
        up: block.up,
        insertions: one.insertions.map((insertion) => ({ route, ...insertion })),
        penalty: one.penalty + (i === 0 ? block.penalty : 0),
      }),
    );
    // Each of these then moves forward to what it holds.
    for (const fastener of block.fasteners)
      inPlace.push({ ...block, insertions: [fastener], fasteners: [], penalty: 0 });
    const own = inner.blocks.flatMap(({ insertions, fasteners }) => [...insertions, ...fasteners]);
    const takesRoom = unit.parts.some((part) =>
      job.toolRoom(part).some((way) => way.some((other) => before.includes(other))),
    );
    if (takesRoom || route?.through || own.some((insertion) => blocksInsertion(job, before, insertion))) continue;
    const changed = judge(order.bench, order.blocks.toSpliced(at, 1, ...inPlace));
    if (changed.cost < order.cost) order = changed;
  }
  return order;
}
