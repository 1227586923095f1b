import { firstOf } from '../core/collections.js';
import { memoize } from '../core/memoize.js';
import { composePoses, multiplyMatrices, poseMatrix, translation, turnAbout } from '../core/pose.js';
import { add, dot, scale } from '../core/vectors.js';
import type { Heading } from '../geometry/collision/collider.js';
import { overlapsBy } from '../geometry/collision/contact.js';
import type { Line } from '../geometry/envelope.js';
import { threadLead } from '../geometry/thread-lead.js';
import type { Assembly } from './assembly.js';
import { canSpin } from './spin.js';

/** A modelled thread, in world space. */
export interface Thread extends Line {
  /** The advance in one turn; negative for a left-hand thread. */
  readonly lead: number;
  /** The two pieces that it joins. */
  readonly pair: readonly [number, number];
}

/** Leads that differ by a smaller share are those of one thread. */
const SAME_LEAD = 0.1;
/** Turns between the poses that are tested: the first turn closely, later ones at ever new angles. */
const [FIRST_STRIDE, LATER_STRIDE] = [1 / 8, 0.382];

const threadsOf = memoize((_: Assembly) => new Map<string, Thread | undefined>());
const verdictsOf = memoize((_: Thread) => new Map<string, boolean>());

/** The helix that a line along either piece's axis meets again and again, if there is one. */
export function threadBetween(assembly: Assembly, a: number, b: number): Thread | undefined {
  const known = threadsOf(assembly);
  const key = `${Math.min(a, b)} ${Math.max(a, b)}`;
  if (!known.has(key)) {
    const tries = [
      [a, a],
      [b, b],
      [a, b],
      [b, a],
    ];
    const found = firstOf(tries, ([threaded, round]) => measureThread(assembly, threaded, round));
    known.set(key, found && { ...found, pair: [a, b] });
  }
  return known.get(key);
}

/** Whether the mover can follow the thread for this leg without running into the other piece. */
export function canUnscrew(
  assembly: Assembly,
  mover: number,
  other: number,
  leg: { readonly heading: Heading; readonly distance: number },
  thread: Thread,
): boolean {
  const known = verdictsOf(thread);
  const key = `${mover} ${other} ${leg.heading} ${leg.distance}`;
  const verdict = known.get(key) ?? (canSpin(assembly, mover, other, leg, thread) || followsThread());
  known.set(key, verdict);
  return verdict;

  function followsThread(): boolean {
    const { collider, pieces } = assembly;
    if (!collider.contactsOf(mover).has(other)) return false;
    const isMate = thread.pair.includes(mover) && thread.pair.includes(other);
    const mate = isMate ? thread : threadBetween(assembly, mover, other);
    if (!mate || Math.abs(mate.lead / thread.lead - 1) > SAME_LEAD) return false;
    const direction = collider.direction(leg.heading);
    const allowed = collider.overlap(mover, other) + collider.tolerance(mover, other);
    const { body } = pieces[mover];
    for (
      let turns = FIRST_STRIDE;
      turns * Math.abs(thread.lead) < leg.distance;
      turns += turns < 1 ? FIRST_STRIDE : LATER_STRIDE
    ) {
      const turn = turnAbout(thread.point, direction, 2 * Math.PI * turns * Math.sign(thread.lead));
      const pose = composePoses(translation(scale(direction, turns * Math.abs(thread.lead))), turn);
      const moved = { ...body, matrix: multiplyMatrices(poseMatrix(pose), body.matrix) };
      if (overlapsBy(moved, pieces[other].body, allowed)) return false;
    }
    return true;
  }
}

/** Looks for a thread on one piece, about the axis of the same piece or of its round mate. */
function measureThread(
  { collider, pieces }: Assembly,
  threaded: number,
  mate: number,
): Omit<Thread, 'pair'> | undefined {
  const { round } = pieces[mate];
  if (!round) return undefined;
  const heading = collider.heading(round.axis) & ~1;
  const [u, v, axis] = collider.shadowAxes(heading);
  // A thread pulls the centroid off the axis, but leaves the outline centred.
  const { boxes } = collider.shadow(mate, heading);
  const [centreU, centreV] = [(boxes[0] + boxes[3]) / 2, (boxes[1] + boxes[4]) / 2];
  const shadow = collider.shadow(threaded, heading);
  const lead = threadLead(shadow, centreU, centreV, round.radius);
  const point = add(add(scale(u, centreU), scale(v, centreV)), scale(axis, dot(axis, round.centre)));
  return lead === undefined ? undefined : { point, axis, lead };
}
