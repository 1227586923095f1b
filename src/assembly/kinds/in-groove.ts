import { groupBy } from '../../core/collections.js';
import { invertMatrix } from '../../core/pose.js';
import { dot } from '../../core/vectors.js';
import { moveAxis } from '../axis.js';
import { otherPart } from '../mates/find-mates.js';
import type { Mate } from '../mates/mate.js';
import type { PlacedPart } from '../placed-part.js';
import type { Features } from './features.js';
import { sliceAt } from './profile.js';
import { AxialView } from './sections.js';

/** A ring is at most this fraction of its diameter thick, and wraps this fraction of a turn. */
const MAX_THICKNESS = 0.13;
const MIN_WRAP = 0.5;
/** Its bore is at least this fraction of its diameter. */
const MIN_BORE = 0.3;

/** A thin, split ring that sits in a groove is a retaining ring, whatever it is called. The features are in the world. */
export function ringInGroove(
  index: number,
  { shape, matrix }: PlacedPart,
  mates: readonly Mate[],
): Features | undefined {
  for (const withOne of groupBy(mates, (mate) => otherPart(mate, index)).values()) {
    const seat = withOne.find(({ type }) => type === 'cylinder');
    const facing = (mate: Mate): number =>
      mate.type === 'plane' && seat ? dot(mate.direction, seat.direction) * (mate.parts[0] === index ? 1 : -1) : 0;
    if (!seat || ![1, -1].every((side) => withOne.some((mate) => side * facing(mate) > 0.99))) continue;
    const view = new AxialView(shape, moveAxis({ point: seat.point, direction: seat.direction }, invertMatrix(matrix)));
    const { coverage, inside } = sliceAt(view, (view.low + view.high) / 2);
    const [diameter, bore] = [2 * view.radius, 2 * inside.min];
    if (view.length > MAX_THICKNESS * diameter || coverage < MIN_WRAP || coverage === 1 || bore < MIN_BORE * diameter)
      continue;
    return {
      kind: 'retaining ring',
      axis: { point: seat.point, direction: seat.direction },
      diameter,
      bore,
      length: view.length,
    };
  }
  return undefined;
}
