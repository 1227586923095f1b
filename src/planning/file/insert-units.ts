import { firstOf, sortBy } from '../../core/collections.js';
import { fastenerOf, type PlanningJob, partsOf, type Stage } from '../job.js';
import { neighboursOf } from '../parts/machine.js';
import { kindOf, type RigidUnit, subassemblyOf } from '../parts/units.js';
import { blocksInsertion, canPlayTogether } from '../steps/simultaneous-moves.js';
import { routeFor } from './route-for.js';

/** Finds each unit a place among the stages, whose order and paths stay. Undefined if one has no such place. */
export function insertUnits(
  job: PlanningJob,
  stages: readonly Stage[],
  units: readonly RigidUnit[],
): readonly Stage[] | undefined {
  const bySize = sortBy(units, (unit) => -job.parts[unit.parts[0]].body.solid.size);
  let result: readonly Stage[] | undefined = stages;
  // A fastener waits for more parts than does any fastener that it waits for.
  for (const unit of sortBy(bySize, (one) => fastenerOf(job, one)?.after.length ?? -1))
    result &&= insert(job, result, unit);
  return result;
}

function insert(job: PlanningJob, stages: readonly Stage[], unit: RigidUnit): Stage[] | undefined {
  if (stages.length === 0 || job.budget.isSpent()) return undefined;
  const holdsAny = (parts: ReadonlySet<number>) => (stage: Stage) => partsOf(stage).some((part) => parts.has(part));
  const before = (place: number): Set<number> => new Set(stages.slice(0, place).flatMap(partsOf));
  const touched = neighboursOf(job, unit.parts);
  const lastBlocked = stages.findLastIndex(({ insertions }) =>
    insertions.some((one) => blocksInsertion(job, unit.parts, one)),
  );
  const earliest = Math.max(lastBlocked, 0) + 1;
  const supported = touched.size > 0 ? stages.findIndex(holdsAny(touched)) + 1 : stages.length;
  const fastened = stages.findLastIndex(holdsAny(new Set(fastenerOf(job, unit)?.after))) + 1;
  const natural = Math.max(earliest, supported, fastened);

  const withCopies = firstOf(stages.keys(), (place) => {
    const { insertions } = stages[place];
    if (place < natural || insertions[0].unit.members || kindOf(job, insertions[0].unit) !== kindOf(job, unit))
      return undefined;
    const insertion = { unit, route: routeFor(job, unit, before(place + 1), undefined, 'quick') };
    const fits = insertion.route && insertions.every((other) => canPlayTogether(job, insertion, other));
    return fits ? stages.with(place, { ...stages[place], insertions: [...insertions, insertion] }) : undefined;
  });
  const alone = (place: number): Stage[] | undefined => {
    const route = routeFor(job, unit, before(place));
    return route && stages.toSpliced(place, 0, { insertions: [{ unit, route }] });
  };
  const onBench = (place: number): Stage[] | undefined => {
    const [host, ...others] = stages[place].insertions;
    if (place < lastBlocked || others.length > 0 || !host.built || !holdsAny(touched)(stages[place])) return undefined;
    // A part that only one copy gets would make the others wrong.
    if (stages.some(({ insertions }) => insertions.some(({ copyOf }) => copyOf === host.unit))) return undefined;
    const built =
      !blocksInsertion(job, [...before(place)], { unit, route: host.route }) && insert(job, host.built, unit);
    const grown = subassemblyOf([...(host.unit.members ?? []), unit], host.unit.name);
    return built ? stages.with(place, { ...stages[place], insertions: [{ ...host, unit: grown, built }] }) : undefined;
  };
  return withCopies ?? alone(natural) ?? firstOf(stages.keys(), onBench) ?? alone(earliest);
}
