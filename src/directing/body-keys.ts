import type { Track } from '../core/animation.js';
import { maxOf, sumBy } from '../core/collections.js';
import { makeKeys, poseValues } from '../core/keys.js';
import type { Interval } from '../core/numbers.js';
import { easeInOut } from '../core/numbers.js';
import { composePoses, decomposeMatrix, type Pose } from '../core/pose.js';
import { cross, length, subtract } from '../core/vectors.js';
import { displacementAt } from '../planning/legs.js';
import type { Leg } from '../planning/plan.js';
import type { RestingBody } from './actors.js';
import { KEYS_PER_EASE, shares, within } from './easing.js';

/** What one body does over a whole video, as keys in time order. */
export interface BodyKeys {
  readonly body: RestingBody;
  /** World-space displacements from its rest. */
  readonly displacements: [time: number, displacement: Pose][];
  readonly opacity: [time: number, opacity: number][];
  readonly highlight: [time: number, amount: number][];
  readonly visible: [time: number, shown: 0 | 1][];
}

export const emptyKeys = (body: RestingBody): BodyKeys => ({
  body,
  displacements: [],
  visible: [],
  opacity: [],
  highlight: [],
});

/** Positions blend in straight lines, so a turning part may deviate from its axis by this fraction of its size. */
const MAX_DEVIATION = 2e-4;
/** A part turns by at most this many radians between two keys. */
const MAX_TURN_PER_KEY = Math.PI / 6;

/** Each leg's part of a span. Moves of one step must agree, so it depends only on the longest of each leg. */
export function legSpans(span: Interval, paths: readonly (readonly Leg[])[]): Interval[] {
  const count = maxOf(paths, (path) => path.length);
  const weights = Array.from({ length: count }, (_, i) => Math.sqrt(maxOf(paths, (path) => path[i]?.distance ?? 0)));
  const total = sumBy(weights, (weight) => weight);
  const evened = weights.map((weight) => (total > 0 ? (0.6 * weight) / total + 0.4 / count : 1 / count));
  const ends = evened.map((_, i) => (i === count - 1 ? 1 : evened.slice(0, i + 1).reduce((sum, share) => sum + share)));
  return ends.map((end, i) => [within(span, ends[i - 1] ?? 0), within(span, end)]);
}

/** Eased displacements along each leg, from the seat outward, over that leg's span. A span may run backwards. */
export function travelKeys(body: RestingBody, path: readonly Leg[], spans: readonly Interval[]): [number, Pose][] {
  return path.flatMap((leg, i) =>
    shares(keyCount(body, leg)).map((share): [number, Pose] => [
      within(spans[i], share),
      displacementAt(path, i + easeInOut(share)),
    ]),
  );
}

function keyCount({ state: { matrix }, size }: RestingBody, { turn, direction }: Leg): number {
  if (!turn) return KEYS_PER_EASE;
  const radius = length(cross(subtract([matrix[12], matrix[13], matrix[14]], turn.point), direction));
  const perKey = Math.min(MAX_TURN_PER_KEY, Math.sqrt((8 * MAX_DEVIATION * size) / radius));
  // The ease's top speed is π/2 times its mean.
  return Math.max(KEYS_PER_EASE, Math.ceil((Math.abs(turn.angle) * Math.PI) / 2 / perKey));
}

export function tracksOf({ body, displacements, opacity, highlight, visible }: BodyKeys): Track[] {
  const { part, matrix } = body.state;
  const rest = decomposeMatrix(matrix);
  const poses = displacements.map(([time, pose]) => [time, poseValues(composePoses(pose, rest.pose))] as const);
  // Even a part that never moves needs a world pose, or it would move with a parent that does.
  const tracks: Track[] = [
    { part: part.id, channel: 'worldPose', keys: makeKeys(poses.length > 0 ? poses : [[0, poseValues(rest.pose)]]) },
  ];
  if (rest.scale.some((factor) => Math.abs(factor - 1) > 1e-9)) {
    tracks.push({ part: part.id, channel: 'scale', keys: makeKeys([[0, rest.scale]]) });
  }
  if (highlight.length > 0 && !body.hasChildren)
    tracks.push({ part: part.id, channel: 'highlight', keys: makeKeys(highlight) });
  for (const target of body.hasChildren ? part.shapes.filter((shape) => !shape.hidden) : [undefined]) {
    const owner = target ? { part: part.id, shape: target.id } : { part: part.id };
    const full = (target ?? part).opacity ?? 1;
    if (visible.length > 0) tracks.push({ ...owner, channel: 'visible', keys: makeKeys(visible) });
    const faded = opacity.map(([time, value]) => [time, value * full] as const);
    if (faded.length > 0) tracks.push({ ...owner, channel: 'opacity', keys: makeKeys(faded) });
  }
  return tracks;
}
