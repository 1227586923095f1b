import { distance, ORIGIN, subtract, type Vec3 } from '../../../core/vectors.js';
import { type Box, boxesTouch } from '../../boxes.js';
import { type Body, isOpaque } from '../body.js';
import { inPaintingOrder } from '../draw-picture.js';
import { shiftBox } from '../polygon.js';
import { projectionOf } from '../projection.js';
import { boxOfBodies, type Sight, see, showsHidden } from '../sight.js';
import { type Tracing, traceBody, traceInOrder } from '../stencils.js';
import type { Interval } from './intervals.js';
import { stepped } from './moments.js';
import { findUnseen, type Unseen } from './unseen.js';

/** Bodies that have been seen and traced, at some time when they stood as they do now but for a shift. */
export interface Traced {
  readonly bodies: readonly Body[];
  readonly sights: ReadonlyMap<Body, Sight>;
  readonly tracings: readonly Tracing[];
  /** All the edges of the bodies that show hidden ones. Painted dashed over everything, they show only where hidden. */
  readonly dashes: readonly Tracing[];
}

/** Bodies that move as one in an interval. */
export interface Troupe {
  /** Its shift since the interval's start, at each moment. */
  readonly path: readonly Vec3[];
  /** The body, as it was traced, whose shift since then is everyone's. Absent for those that stand still. */
  readonly leader: Body | undefined;
  /** The opaque bodies, in tiers. Each tier is painted over those before it, and lacks what they hide. */
  readonly tiers: readonly Traced[];
  readonly sheer: Traced;
}

/** In pixels: paths that differ by less are the same. */
const SAME_PATH = 0.05;
const SOME_OPACITY = 0.5;

/** Works out what is seen of the bodies in each interval. What has not changed since the last one is not redone. */
export class Cast {
  /** For each interval and body, when it came to stand as it does, and when it will change. */
  private readonly stays: Map<string, { first: number; last: number }>[] = [];
  private readonly bodies = new Map<string, { state: string; body: Body }>();
  private readonly unseen: Unseen;
  private kept = new Map<string, unknown>();
  private used = new Map<string, unknown>();

  constructor(
    private readonly intervals: readonly Interval[],
    private readonly limits: Box,
    private readonly longestTravel: number,
  ) {
    this.unseen = findUnseen(intervals, limits);
    const states = new Map<string, string>();
    for (const [index, interval] of intervals.entries()) {
      const stays = new Map<string, { first: number; last: number }>();
      for (const key of interval.moments[0].bodies.keys()) {
        const state = interval.paths.has(key) ? `moving ${index}` : stateOf(interval, key);
        const stay = (states.get(key) === state && this.stays[index - 1].get(key)) || { first: index, last: index };
        stay.last = index;
        stays.set(key, stay);
        states.set(key, state);
      }
      this.stays.push(stays);
    }
  }

  /** Those that stand still come first. Intervals must be asked for in order. */
  troupesIn(index: number): Troupe[] {
    [this.kept, this.used] = [this.used, new Map()];
    const interval = this.intervals[index];
    const moving: { path: readonly Vec3[]; members: Body[] }[] = [];
    const still: Body[] = [];
    for (const key of interval.moments[0].bodies.keys()) {
      const [body, path] = [this.bodyIn(interval, key), interval.paths.get(key)];
      const troupe = path && moving.find((one) => one.path.every((shift, i) => distance(shift, path[i]) < SAME_PATH));
      if (path && !troupe) moving.push({ path, members: [body] });
      else (troupe?.members ?? still).push(body);
    }
    return [
      this.stillTroupe(still, index),
      ...moving.map(({ path, members }) => this.movingTroupe(members, path, interval)),
    ];
  }

  /** The same object for as long as the body stands the same, so that it is projected once. */
  private bodyIn(interval: Interval, key: string): Body {
    const [state, known] = [stateOf(interval, key), this.bodies.get(key)];
    if (known?.state === state) return known.body;
    const body = {
      ...(interval.moments[0].bodies.get(key) as Body),
      opacity: interval.sheer.has(key) ? SOME_OPACITY : 1,
      unseen: this.unseen(key, interval.moments[0].forms.get(key)),
    };
    this.bodies.set(key, { state, body });
    return body;
  }

  /** What stays longest lies lowest, so a part that arrives is added on top and nothing under it is stored again. */
  private stillTroupe(bodies: readonly Body[], index: number): Troupe {
    const stayOf = ({ key }: Body): { first: number; last: number } =>
      this.stays[index].get(key) ?? { first: index, last: index };
    const nameOf = (body: Body): string => `${stayOf(body).first}-${stayOf(body).last}`;
    const lengthOf = (body: Body): number => stayOf(body).last - stayOf(body).first;
    const opaque = bodies
      .filter(isOpaque)
      .sort((a, b) => lengthOf(b) - lengthOf(a) || stayOf(a).first - stayOf(b).first);
    const names = [...new Set(opaque.map(nameOf))];
    const tiers = names.map((name) => {
      const wanted = opaque.filter((body) => nameOf(body) === name);
      const box = boxOfBodies(wanted);
      const under = opaque
        .slice(0, opaque.indexOf(wanted[0]))
        .filter((body) => boxesTouch(projectionOf(body).box, box));
      return this.remembered(`${name} over ${[...new Set(under.map(nameOf))]}`, () =>
        trace([...under, ...wanted], wanted, this.limits),
      );
    });
    const others = bodies.filter((body) => !isOpaque(body));
    const sheer = this.remembered(`sheer ${names} ${others.map((body) => body.key + nameOf(body))}`, () =>
      trace(bodies, others, this.limits),
    );
    return { path: this.intervals[index].moments.map(() => ORIGIN), leader: undefined, tiers, sheer };
  }

  private movingTroupe(members: readonly Body[], path: readonly Vec3[], interval: Interval): Troupe {
    const [leader] = members;
    // A tracing reaches beyond the picture, but not without end, so it serves only near where it was made.
    const region = stepped(leader.origin.slice(0, 2), 1 / this.longestTravel);
    const name = `${region} ${members.map(({ key }) => key + stateOf(interval, key, leader.origin))}`;
    const traced = this.remembered(name, () => {
      const limits = shiftBox(this.limits, 0, 0, 2 * this.longestTravel);
      const [opaque, others] = [members.filter(isOpaque), members.filter((body) => !isOpaque(body))];
      return { leader, tiers: [trace(opaque, opaque, limits)], sheer: trace(members, others, limits) };
    });
    return { ...traced, path };
  }

  private remembered<T>(name: string, make: () => T): T {
    const value = (this.kept.get(name) as T | undefined) ?? make();
    this.used.set(name, value);
    return value;
  }
}

function stateOf({ moments: [{ bodies, forms }], sheer }: Interval, key: string, from: Vec3 = ORIGIN): string {
  return `${forms.get(key)} ${sheer.has(key)} ${stepped(subtract(bodies.get(key)?.origin ?? ORIGIN, from))}`;
}

function trace(present: readonly Body[], wanted: readonly Body[], limits: Box): Traced {
  const bodies = inPaintingOrder(wanted);
  const sights = see(present, limits, bodies);
  const dashes = bodies.filter(showsHidden).flatMap((body) => {
    const sight = sights.get(body);
    return sight ? traceBody(body, [], [], sight.edges.concat(sight.hiddenEdges)) : [];
  });
  return { bodies, sights, tracings: traceInOrder(bodies, sights), dashes };
}
