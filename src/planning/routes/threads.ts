import { areParallel } from '../../assembly/axis.js';
import { firstOf, getOrInsert, maxOf } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { translation } from '../../core/pose.js';
import { add, dot, scale, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { threadLead } from '../../geometry/thread-lead.js';
import { type Machine, type MachinePart, without } from '../parts/machine.js';
import { isClear, type RouteQuery } from './query.js';
import { type Route, straight } from './route.js';
import { stops } from './slides.js';

/** A modelled thread, or a helical toothing, in the world. */
interface Helix {
  readonly point: Vec3;
  readonly axis: Vec3;
  /** The advance in one turn; negative for a left hand. */
  readonly lead: number;
  /** It is a thread, which looks the same after each whole turn. */
  readonly isThread: boolean;
}

const helicesOf = memoize((_: Machine) => new Map<string, Helix | undefined>());
const routesOf = memoize((_: Helix) => new Map<string, Route>());

/** A route along a modelled thread or a helical toothing, then straight on. */
export function helicalRoute(machine: Machine, query: RouteQuery): Route | undefined {
  const { collider, links } = machine;
  const { movers, exits, present } = query;
  const pairs = movers.flatMap((mover) =>
    [...links[mover].keys()]
      .filter((other) => present.has(other) && !movers.includes(other))
      .map((other) => [mover, other]),
  );
  const axes = pairs
    .flat()
    .flatMap((part) => machine.parts[part].round?.axis ?? [])
    .map(({ direction }) => direction);
  const isAxial = (direction: DirectionId, axis: Vec3): boolean =>
    areParallel(collider.vectorOf(direction), axis, 2e-3);
  return firstOf(
    exits.filter((direction) => axes.some((axis) => isAxial(direction, axis))),
    (direction) => {
      // Measuring a thread is slow, so it waits until nothing else is in the way.
      if (
        !isClear(
          machine,
          {
            ...query,
            present: without(
              present,
              pairs.map(([, other]) => other),
            ),
          },
          straight(machine, direction),
        )
      )
        return undefined;
      const engaged: number[][] = [];
      const helices: Helix[] = [];
      for (const [a, b] of pairs) {
        if (!stops(machine, a, b, direction)) continue;
        engaged.push([a, b]);
        query.met.add(b);
        const helix = helixBetween(machine, a, b);
        if (!helix || !isAxial(direction, helix.axis)) return undefined;
        helices.push(helix);
      }
      const [helix] = helices;
      if (!helix) return undefined;
      const past = maxOf(engaged, ([a, b]) => collider.travelPast(a, b, direction, 0));
      const lead = Math.abs(helix.lead);
      const slidesAfter = (turns: number): boolean => {
        const from = translation(scale(collider.vectorOf(direction), turns * lead));
        return engaged.every(([a, b]) => !stops(machine, a, b, direction, { from }));
      };
      // The mate may reach on past its thread, so the fewest turns are sought that let the rest slide.
      // They are counted upwards, since a slide that is blocked is much quicker to test.
      let turns = helix.isThread ? 1 : past / lead;
      while (turns < past / lead && !slidesAfter(turns)) turns++;
      const route = getOrInsert(routesOf(helix), `${direction} ${turns}`, () => ({
        legs: [
          {
            direction,
            distance: turns * lead,
            turn: { point: helix.point, angle: 2 * Math.PI * turns * Math.sign(helix.lead) },
          },
        ],
        last: direction,
      }));
      return turns > 0 && isClear(machine, query, route) ? route : undefined;
    },
  );
}

function helixBetween(machine: Machine, mover: number, other: number): Helix | undefined {
  return getOrInsert(helicesOf(machine), `${mover} ${other}`, () => {
    if (machine.links[mover].get(other)?.some(({ type }) => type === 'teeth')) return toothHelix(machine.parts[mover]);
    const tried = [
      [mover, mover],
      [other, other],
      [mover, other],
      [other, mover],
    ];
    return firstOf(tried, ([threaded, mate]) => measureThread(machine, threaded, mate));
  });
}

/** A helical gear rolls into mesh as a screw does into its nut. */
function toothHelix({ features: { toothings = [] } }: MachinePart): Helix | undefined {
  const toothing = toothings.find(({ form }) => form === 'helical' || form === 'worm');
  if (!toothing) return undefined;
  const { form, teeth, pitch, helixAngle = 0, hand, axis } = toothing;
  const lead = ((hand === 'left' ? -1 : 1) * teeth * pitch) / (form === 'worm' ? 1 : Math.tan(helixAngle));
  return Number.isFinite(lead)
    ? { point: axis.point, axis: axis.direction, lead, isThread: form === 'worm' }
    : undefined;
}

/** Looks for a thread on one part, about the axis of the same part or of its round mate. */
function measureThread({ collider, parts }: Machine, threaded: number, mate: number): Helix | undefined {
  const { round } = parts[mate];
  if (!round) return undefined;
  const direction = collider.directionOf(round.axis.direction);
  const [u, v, axis] = collider.projectionAxes(direction);
  // A thread pulls the centroid off the axis, but leaves the outline centred.
  const { boxes } = collider.projection(mate, direction);
  const [centreU, centreV] = [(boxes[0] + boxes[3]) / 2, (boxes[1] + boxes[4]) / 2];
  const lead = threadLead(collider.projection(threaded, direction), centreU, centreV, round.diameter / 2);
  const point = add(add(scale(u, centreU), scale(v, centreV)), scale(axis, dot(axis, round.axis.point)));
  return lead === undefined ? undefined : { point, axis, lead, isThread: true };
}
