// What the picture of a step shows.
import { type Bounds, boundsCentre, boundsSize, overlaps, pointBounds, unite } from '../../core/bounds.js';
import { sortBy } from '../../core/collections.js';
import type { ManualStep, ShownPart, Slide } from '../../core/manual.js';
import { memoize } from '../../core/memoize.js';
import { add, clamp, scale, subtract, type UpAxis, type Vec3 } from '../../core/vectors.js';
import { inLensAxes } from '../../look/camera/lens.js';
import type { Axes } from '../../look/camera/view-directions.js';
import { viewBox, windowOnto } from '../camera/framings.js';
import type { StepView } from '../camera/step-views.js';
import { axesForUp } from '../camera/turned-view.js';
import { guidePaths } from '../guide-lines.js';
import { totalShift } from '../paths.js';
import { boundsOf, type DisplacedBody, type MoveLayout, type StepLayout } from '../steps/step-layout.js';
import { isInSight, pointInSight, sampleBodies, visibleShare } from '../visibility/visibility.js';
import type { PartPhrases } from './part-phrases.js';
import { atRest, framed, shownAs, wholeSlide } from './slides.js';

/** A new part should span the first of these fractions of the picture. Below the second, one copy is shown alone. */
const PART_SHARE = { wanted: 0.16, least: 0.06 };
/** A close-up is between these multiples of the room that the new parts and their arrows take. */
const ROOM = { min: 1.25, max: 2.4 };
/** A close-up that would show more than this fraction of the work shows all of it. */
const NEARLY_WHOLE = 0.72;
const MAX_SEAT_BALLOONS = 3;
const MAX_ARROWS = 16;
const SAMPLES = 16;
/** An arrow's tip is tested at these fractions of its last segment. The first is just before its seat. */
const ARROW_SHARES = Array.from({ length: 14 }, (_, i) => 0.95 - 0.05 * i);

const spanOf = (box: Bounds): number => Math.max(...boundsSize(box).slice(0, 2));

/** The new parts wait at the start of their paths, with an arrow from each feature to the one that it meets. */
export function stepSlides(
  layout: StepLayout,
  { angles, ghosts }: StepView,
  phrases: PartPhrases,
  upAxis: UpAxis,
): Pick<ManualStep, 'slide' | 'overview'> {
  const { moves, joined, shift } = layout;
  const axes = axesForUp(angles, upAxis, layout.up);
  const waiting = ({ bodies, path }: MoveLayout): DisplacedBody[] =>
    bodies.map((body) => ({ body, shift: add(shift, totalShift(path)) }));
  const seated = ({ bodies }: MoveLayout): DisplacedBody[] => bodies.map((body) => ({ body, shift }));
  const opaque = joined.filter(({ body }) => !ghosts.includes(body.id));
  const arrowsOf = memoize((move: MoveLayout): Vec3[][] =>
    guidePaths(move, axes, Math.max(1, Math.floor(MAX_ARROWS / moves.length))).map((line) => {
      const shown = whileInSight(
        line.map((point) => add(point, shift)),
        (point) => isInSight(point, axes.back, opaque),
      );
      return layout.isRemoval ? shown.toReversed() : shown;
    }),
  );
  const actionOf = (some: readonly MoveLayout[]): Bounds =>
    some
      .flatMap(arrowsOf)
      .flat()
      .map((point) => pointBox(point, axes))
      .reduce(unite, viewBox(some.flatMap(waiting), axes));

  const whole = unite(actionOf(moves), viewBox(joined, axes));
  const partSpan = Math.min(...moves.map(({ bodies }) => spanOf(viewBox(atRest(bodies), axes))));
  const inSight = (move: MoveLayout): number =>
    visibleShare(sampleBodies(move.bodies, SAMPLES), shift, axes.back, joined);
  const isScattered = moves.length > 1 && partSpan < PART_SHARE.least * spanOf(actionOf(moves));
  const focus = isScattered ? sortBy(moves, (move) => -inSight(move)).slice(0, 1) : moves;
  const action = unite(actionOf(focus), viewBox(focus.flatMap(seated), axes));
  const span = clamp(partSpan / PART_SHARE.wanted, ROOM.min * spanOf(action), ROOM.max * spanOf(action));
  const isCloseUp = span < NEARLY_WHOLE * spanOf(whole);
  const window = isCloseUp
    ? windowOnto(whole, action, [span, Math.max(0.7 * span, ROOM.min * boundsSize(action)[1])])
    : whole;

  const seats = moves.flatMap(({ seat }) => (seat ? [...seat.hosts, seat.base ?? [], ...seat.meshesWith].flat() : []));
  const roleOf = (id: string): ShownPart['role'] =>
    ghosts.includes(id) ? 'ghost' : seats.includes(id) ? 'seat' : 'earlier';
  const there = joined.map(({ body, shift: own }) => ({ id: body.id, shift: own, role: roleOf(body.id) }));
  const coming = moves.flatMap(waiting);
  const scene = [...opaque, ...coming];
  const isInWindow = (point: Vec3): boolean => !isCloseUp || overlaps(deep(window), pointBox(point, axes));
  const balloons = new Map<string, NonNullable<Slide['balloons']>[number]>();
  function addBalloon(text: string | undefined, one: DisplacedBody, isNew: boolean): void {
    if (text === undefined || (balloons.has(text) && (isNew || balloons.get(text)?.isNew === false))) return;
    const point = pointInSight(one, scene, axes.back, (at) => isInWindow(add(at, one.shift)));
    if (point && !balloons.has(text)) balloons.set(text, { text, point: add(point, one.shift), isNew });
  }
  for (const move of [...focus, ...moves]) {
    const letter = phrases.letterOfMove(layout.step.moves[moves.indexOf(move)]);
    for (const one of sortBy(waiting(move), ({ body }) => -body.size))
      addBalloon(letter ?? phrases.partOf(one.body.id)?.number.toString(), one, true);
  }
  const limit = balloons.size + MAX_SEAT_BALLOONS;
  for (const one of joined)
    if (seats.includes(one.body.id) && balloons.size < limit)
      addBalloon(phrases.partOf(one.body.id)?.number.toString(), one, false);

  const view = { isFromBelow: angles[1] < 0, shown: [...there, ...shownAs(coming, 'new')] };
  const slide = {
    ...framed(window, axes),
    ...view,
    isCloseUp,
    arrows: moves.flatMap((move) => arrowsOf(move).filter((line) => focus.includes(move) || line.every(isInWindow))),
    balloons: [...balloons.values()],
  };
  if (!isCloseUp) return { slide };
  const rings = moves.map(({ bodies }) => ({
    point: add(boundsCentre(boundsOf(bodies)), shift),
    radius: partSpan / 2,
  }));
  const shown = [...shownAs(joined, 'seat'), ...shownAs(moves.flatMap(seated), 'new')];
  return { slide, overview: { ...wholeSlide([...joined, ...moves.flatMap(seated)], axes), ...view, shown, rings } };
}

/** An arrow ends where it goes behind a part. Drawn further, it would seem to point at that part. */
function whileInSight(line: readonly Vec3[], isSeen: (point: Vec3) => boolean): Vec3[] {
  const [from, to] = line.slice(-2);
  const at = (share: number): Vec3 => add(from, scale(subtract(to, from), share));
  const share = ARROW_SHARES.find((one) => isSeen(at(one))) ?? ARROW_SHARES[0];
  return [...line.slice(0, -1), share === ARROW_SHARES[0] ? to : at(share)];
}

const pointBox = (point: Vec3, axes: Axes): Bounds => pointBounds(inLensAxes(axes, point));

/** The same box with no end in depth. */
const deep = ({ min, max }: Bounds): Bounds => ({ min: [min[0], min[1], -Infinity], max: [max[0], max[1], Infinity] });
