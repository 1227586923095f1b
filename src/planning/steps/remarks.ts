// What a step says in words, beyond its title.

import { sortBy } from '../../core/collections.js';
import { formatLength } from '../../core/format-length.js';
import { listNames } from '../../core/names.js';
import { dot } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { MAX_HANDS, STEEP, type StagePose } from '../gravity/turn-overs.js';
import { fastenerOf, type Insertion, type PlanningJob, partsOf, type Stage } from '../job.js';
import type { PartSet } from '../parts/machine.js';
import { toolBlockers } from '../parts/tool-room.js';
import { mainPartOf, type RigidUnit } from '../parts/units.js';
import { explainsForcing } from '../plan-faults.js';
import { deepestCut } from '../routes/forcing.js';
import { nameOf, unitName } from './titles.js';

const captionsOf = (job: PlanningJob, some: Iterable<number>): string =>
  listNames([...new Set([...some].map((part) => nameOf(job, part)))], 3);

/** Says which part passes through which, how deep, and whether the model is to blame. */
export function forcedSentence(job: PlanningJob, { unit, route }: Insertion): string | undefined {
  const cut = route && deepestCut(job, unit.parts, route);
  if (!cut) return undefined;
  const size = (metres: number): string =>
    job.parts[cut.mover].part.sizeIsGuessed ? '' : ` by ${formatLength(metres)}`;
  const [mover, through] = [unitName(job, unit), route.through ?? []];
  const sunk = (other: number): number => Math.max(...unit.parts.map((part) => job.collider.overlap(part, other)));
  const [host] = sortBy(through, (other) => -sunk(other));
  const cause = explainsForcing(sunk(host), cut.depth)
    ? `The model has it overlapping ${nameOf(job, host)}${size(sunk(host))}.`
    : 'No free path was found for it.';
  return `${mover} is shown passing through ${captionsOf(job, through)}${size(cut.depth)}. ${cause}`;
}

/** The tool of a fastener and what is in its way, if it has no room. */
export function crampingOf(
  job: PlanningJob,
  { unit }: Insertion,
  present: PartSet,
): { tool: string; blockers: number[] } | undefined {
  const tool = fastenerOf(job, unit)?.tool;
  const blockers = tool ? [...toolBlockers(job.toolRoom(unit.parts[0]), present)] : [];
  return tool && blockers.length > 0 ? { tool, blockers } : undefined;
}

function crampedSentence(job: PlanningJob, insertion: Insertion, present: PartSet): string | undefined {
  const { tool, blockers = [] } = crampingOf(job, insertion, present) ?? {};
  return (
    tool &&
    `There is no room for the ${tool} at ${unitName(job, insertion.unit)}: ${captionsOf(job, blockers)} is in the way.`
  );
}

/** What the reader must know of the model's limits at this step. */
export function noteOn(job: PlanningJob, { insertions }: Stage, present: PartSet): string | undefined {
  if (insertions.some(({ unit }) => unit.isStuck)) return 'No way was found to put these parts together.';
  const bending = ({ route }: Insertion): string | undefined => {
    const part = route?.flex?.part;
    if (part === undefined) return undefined;
    return job.fasteners.get(part)?.role === 'rivet'
      ? `Push in ${nameOf(job, part)}, and set it.`
      : `${nameOf(job, part)} must flex to go into place.`;
  };
  const first = (say: (insertion: Insertion) => string | undefined): string | undefined =>
    insertions.map(say).find(Boolean);
  const sentences = [
    first((one) => forcedSentence(job, one)),
    first(bending),
    first((one) => crampedSentence(job, one, present)),
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

export function turnHint({ collider }: PlanningJob, from: DirectionId, to: DirectionId): string | undefined {
  if (from === to) return undefined;
  return dot(collider.vectorOf(from), collider.vectorOf(to)) < -STEEP
    ? 'Turn the work over.'
    : 'Turn the work on to another side.';
}

/** The unit of the first later stage after which nothing that is held at this one must still be held. */
export function securingUnit(stages: readonly Stage[], poses: readonly StagePose[], at: number): RigidUnit | undefined {
  const loose = new Set(poses[at].held.flat());
  const until = poses.findIndex(
    (pose, i) => i > at && !pose.held.some((parts) => parts.some((part) => loose.has(part))),
  );
  return loose.size > 0 ? stages[until]?.insertions[0].unit : undefined;
}

/** Says what to hold after a stage, and until when. */
export function holdHint(
  job: PlanningJob,
  stage: Stage,
  { held, heldToFix }: StagePose,
  until: RigidUnit | undefined,
): string | undefined {
  const fixing = heldToFix.length > 0 ? 'Hold in place and fix it. The model shows no fastener for it.' : undefined;
  if (held.length === 0) return fixing;
  const placed = new Set(partsOf(stage));
  const mains = held.map((parts) => mainPartOf(job, { parts }));
  const what = mains.every((part) => placed.has(part)) ? '' : `${captionsOf(job, mains)} `;
  const when = until ? `${unitName(job, until)} is in` : 'the subassembly is fitted';
  const help = held.length > MAX_HANDS ? 'This takes more than two hands, so use tape, grease or a clamp.' : undefined;
  return [fixing, `Hold ${what}in place until ${when}.`, help].filter(Boolean).join(' ');
}
