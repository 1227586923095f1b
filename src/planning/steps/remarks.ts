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
import { mainPartOf } from '../parts/units.js';
import { explainsForcing } from '../plan-faults.js';
import { deepestCut } from '../routes/forcing.js';
import { unitName } from './titles.js';

const captionsOf = ({ parts }: PlanningJob, some: Iterable<number>): string =>
  listNames([...new Set([...some].map((part) => parts[part].caption))], 3);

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
    ? `The model has it overlapping ${job.parts[host].caption}${size(sunk(host))}.`
    : 'No free path was found for it.';
  return `${mover} is shown passing through ${captionsOf(job, through)}${size(cut.depth)}. ${cause}`;
}

/** Says that a tool has no room, and what is in its way. */
export function crampedSentence(job: PlanningJob, { unit }: Insertion, present: PartSet): string | undefined {
  const tool = fastenerOf(job, unit)?.tool;
  const blockers = tool ? toolBlockers(job.toolRoom(unit.parts[0]), present) : [];
  return blockers.length > 0
    ? `There is no room for the ${tool} at ${unitName(job, unit)}: ${captionsOf(job, blockers)} is in the way.`
    : undefined;
}

/** What the reader must know of the model's limits at this step. */
export function noteOn(job: PlanningJob, { insertions }: Stage, present: PartSet): string | undefined {
  if (insertions.some(({ unit }) => unit.isStuck)) return 'No way was found to put these parts together.';
  const bending = ({ route }: Insertion): string | undefined => {
    const part = route?.flex?.part;
    if (part === undefined) return undefined;
    return job.fasteners.get(part)?.role === 'rivet'
      ? `Push in ${job.parts[part].caption}, and set it.`
      : `${job.parts[part].caption} must flex to go into place.`;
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

/** Says what to hold after a stage, and until when. `titles` are those of the stages. */
export function holdHint(
  job: PlanningJob,
  stages: readonly Stage[],
  poses: readonly StagePose[],
  titles: readonly string[],
  at: number,
): string | undefined {
  const { held, heldToFix } = poses[at];
  const fixing = heldToFix.length > 0 ? 'Hold in place and fix it. The model shows no fastener for it.' : undefined;
  if (held.length === 0) return fixing;
  const [loose, placed] = [new Set(held.flat()), new Set(partsOf(stages[at]))];
  const until = poses.findIndex(
    (pose, i) => i > at && !pose.held.some((parts) => parts.some((part) => loose.has(part))),
  );
  const mains = held.map((parts) => mainPartOf(job, { parts }));
  const what = mains.every((part) => placed.has(part)) ? '' : `${captionsOf(job, mains)} `;
  const when = until < 0 ? 'the subassembly is fitted' : `${titles[until].replace(/ × \d+(,.*)?$/, '')} is in`;
  const help = held.length > MAX_HANDS ? 'This takes more than two hands, so use tape, grease or a clamp.' : undefined;
  return [fixing, `Hold ${what}in place until ${when}.`, help].filter(Boolean).join(' ');
}
