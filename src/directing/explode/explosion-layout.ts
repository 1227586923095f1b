import { type Bounds, boundsCentre, diagonal, overlaps } from '../../core/bounds.js';
import { getOrInsert } from '../../core/collections.js';
import type { Interval } from '../../core/numbers.js';
import { add, clamp, dot, ORIGIN, scale, subtract, type Vec3 } from '../../core/vectors.js';
import type { Leg, Move, Plan } from '../../planning/plan.js';
import { type BodyMap, bodiesOf, type RestingBody } from '../actors.js';
import { blockedInterval, firstClear, shifted, sweptBox } from '../box-sweep.js';
import { lengthen, totalShift, waypoints } from '../paths.js';
import { boundsOf } from '../steps/step-layout.js';
import { rayHits } from '../visibility/ray-hits.js';
import { sampleBodies } from '../visibility/visibility.js';

/** One move of an explosion. The steps play last first, as in taking the machine apart. */
export interface ExplodeMotion {
  readonly step: number;
  readonly path: readonly Leg[];
  /** The parts whose move it is. Others move along, to stay in line with them. */
  readonly movers: readonly string[];
}

/** Each part's motions, in the order in which they play. */
export type ExplosionLayout = ReadonlyMap<string, readonly ExplodeMotion[]>;

/** The gap along a part's line is this fraction of its size, within these fractions of the model's size. */
const GAP = { ofPart: 0.3, min: 0.025, max: 0.06 };
/** Parts that pass nearer than this fraction of the model's size count as blocking each other. */
const CLEARANCE = 0.002;
/** A neighbour is looked for within this fraction of a part's size from its surface. */
const MAX_TOUCH_GAP = 0.04;
const SAMPLES = 64;
/** A part comes out as far as a like part on another side, if that is less than this many times what it needs. */
const MAX_STRETCH = 1.5;
/** Two directions are parallel if their cosine is above this. */
const PARALLEL = 0.999;

export const finalShift = (motions: readonly ExplodeMotion[] = []): Vec3 =>
  motions.map((motion) => totalShift(motion.path)).reduce(add, ORIGIN);

/**
 * Lays parts out along their paths, in the order of assembly. Each stops beyond all the room that the earlier parts
 * will take on their own paths, so nothing touches at the end or collides before. `extra` adds to a step's room.
 */
export function layOutExplosion(
  plan: Plan,
  bodyMap: BodyMap,
  hosts: ReadonlyMap<Move, RestingBody>,
  extra: ReadonlyMap<number, number>,
): ExplosionLayout {
  const size = diagonal(boundsOf([...bodyMap.values()]));
  const layout = new Map<string, readonly ExplodeMotion[]>();
  const placed = new Map<string | undefined, RestingBody[]>();
  for (const [step, { moves, within }] of plan.steps.entries()) {
    const there = getOrInsert(placed, within, () => []);
    const units = moves
      .map((move) => ({ move, bodies: bodiesOf(bodyMap, move.parts) }))
      .sort((a, b) => reach(a) - reach(b));
    for (const { move, bodies } of units) {
      const carried = motionsToShare(layout.get(hosts.get(move)?.id ?? '') ?? [], move);
      for (const { id } of bodies) layout.set(id, [...(layout.get(id) ?? []), ...carried]);
    }
    const clearDistance = ({ move, bodies }: MovingUnit, least: number): number => {
      const gap = clamp(GAP.ofPart * diagonal(boundsOf(bodies)), GAP.min * size, GAP.max * size);
      const blocked = bodies.flatMap((body) =>
        there.flatMap((other) => blockedBy(body, other, move.path, layout, CLEARANCE * size)),
      );
      const padded = blocked.map(([low, high]): Interval => [low - gap / 2, high + gap]);
      return firstClear(padded, Math.max(least, gap));
    };
    const needs = units.map((unit) => clearDistance(unit, 0));
    for (const [i, unit] of units.entries()) {
      const { move, bodies } = unit;
      // Like parts look alike only if they come out equally far, but a crowded side must not stretch an empty one.
      const matched = needs.filter(
        (need, k) => dot(exitDirection(unit), exitDirection(units[k])) > PARALLEL || need < MAX_STRETCH * needs[i],
      );
      const common = Math.max(0, ...matched) + (extra.get(step) ?? 0);
      const motion = { step, path: lengthen(move.path, clearDistance(unit, common)), movers: move.parts };
      for (const { id } of move.path.length > 0 ? bodies : []) layout.set(id, [motion, ...(layout.get(id) ?? [])]);
      there.push(...bodies);
    }
  }
  return layout;
}

interface MovingUnit {
  readonly move: Move;
  readonly bodies: readonly RestingBody[];
}

const exitDirection = ({ move }: MovingUnit): Vec3 => move.path.at(-1)?.direction ?? ORIGIN;

/** Of a stack that leaves together, the innermost must be placed first. A screw's head puts it outside its washer. */
const reach = (unit: MovingUnit): number =>
  Math.max(...unit.bodies.flatMap(({ outline }) => outline.map((point) => dot(point, exitDirection(unit)))));

/** A part follows its host sideways only. Along their common line it stays in line without that. */
function motionsToShare(motions: readonly ExplodeMotion[], { path }: Move): ExplodeMotion[] {
  const direction = path.at(-1)?.direction ?? ORIGIN;
  return motions.filter((motion) => !motion.path.every((leg) => Math.abs(dot(leg.direction, direction)) > PARALLEL));
}

/** How far past the end of `path` the body may not stop, as it would meet `other` then or later. */
function blockedBy(
  body: RestingBody,
  other: RestingBody,
  path: readonly Leg[],
  layout: ExplosionLayout,
  clearance: number,
): Interval[] {
  const direction = path.at(-1)?.direction;
  if (!direction) return [];
  const [own, others] = [body, other].map(({ id }) => layout.get(id) ?? []);
  const apart = [
    ...own.filter((motion) => !others.includes(motion)),
    ...others.filter((motion) => !own.includes(motion)),
  ];
  let [box, obstacle] = [shifted(body.bounds, totalShift(path)), other.bounds];
  const pairs: [Bounds, Bounds][] = [[box, obstacle]];
  for (const step of new Set(apart.map((motion) => motion.step).sort((a, b) => b - a))) {
    const [mine, theirs] = [own, others].map((motions) => motions.find((motion) => motion.step === step)?.path ?? []);
    pairs.push([
      sweptBox(box, waypoints(mine, boundsCentre(body.bounds))),
      sweptBox(obstacle, waypoints(theirs, boundsCentre(other.bounds))),
    ]);
    [box, obstacle] = [shifted(box, totalShift(mine)), shifted(obstacle, totalShift(theirs))];
  }
  return pairs
    .map(([moving, fixed]) => blockedInterval(moving, direction, fixed, clearance))
    .filter((interval) => interval !== undefined);
}

/** For each move, the earlier part that it slides in or on, or else the one that it rests against. */
export function findHosts(plan: Plan, bodyMap: BodyMap): Map<Move, RestingBody> {
  const hosts = new Map<Move, RestingBody>();
  const placed = new Map<string | undefined, RestingBody[]>();
  for (const { moves, within } of plan.steps) {
    const there = placed.get(within) ?? [];
    for (const move of moves) {
      const host = hostAmong(there, bodiesOf(bodyMap, move.parts), move.path[0]?.direction ?? ORIGIN);
      if (host) hosts.set(move, host);
    }
    placed.set(within, [...there, ...moves.flatMap((move) => bodiesOf(bodyMap, move.parts))]);
  }
  return hosts;
}

function hostAmong(
  there: readonly RestingBody[],
  bodies: readonly RestingBody[],
  direction: Vec3,
): RestingBody | undefined {
  const box = boundsOf(bodies);
  const touch = MAX_TOUCH_GAP * diagonal(box);
  const { samples } = sampleBodies(bodies, SAMPLES);
  let [host, best]: [RestingBody | undefined, number] = [undefined, 0];
  for (const other of there.filter(({ bounds }) => overlaps(bounds, box, touch))) {
    // Rays start inside, so that a press fit counts too. Sliding faces count for more than end faces.
    const score = samples
      .filter(({ point, normal }) => rayHits(other, subtract(point, scale(normal, touch)), normal, 2 * touch))
      .reduce((sum, { normal }) => sum + 1.2 - Math.abs(dot(normal, direction)), 0);
    if (score >= best) [host, best] = [other, score];
  }
  return host;
}
