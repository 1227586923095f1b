import type { Interval } from '../../core/numbers.js';
import { scale as times } from '../../core/vectors.js';
import type { Solid } from '../solid.js';
import type { PosedSolid } from './contact.js';
import { type PairSearch, searchFacingPairs } from './facing-pairs.js';
import type { Projection } from './projection.js';
import { INSET, RING } from './sweep.js';
import { inScrewFrame, type Screw, type ScrewBox, screwBox, unroll } from './unroll.js';
import { LINE_WORK, type WorkMeter } from './work-meter.js';

export interface ScrewSweepOptions {
  /** How far the mover turns, in radians. It is negative for a left-handed turn. */
  readonly angle: number;
  /** How far the surfaces may graze each other. */
  readonly tolerance: number;
  /** Stop at any collision, which need not be the first. */
  readonly anyHit?: boolean;
  readonly meter?: WorkMeter;
}

type Crossings = ReturnType<Projection['crossingsAt']>;

const TURN = 2 * Math.PI;
/** Unrolling a triangle takes this much work. */
const UNROLL_WORK = 60;

/**
 * By how many radians the mover can follow a screw before it touches the obstacle that stops it; Infinity if none does.
 *
 * Both bodies are unrolled, so that helices become straight lines. Then, as in `sweep`, every pair of triangles that
 * pass over each other is visited. There are no time steps, so a thin wall cannot be skipped.
 */
export function sweepScrew(mover: PosedSolid, obstacle: PosedSolid, screw: Screw, options: ScrewSweepOptions): number {
  const { angle, tolerance, anyHit, meter = { spent: 0 } } = options;
  if (angle < 0)
    return sweepScrew(mover, obstacle, { ...screw, axis: times(screw.axis, -1) }, { ...options, angle: -angle });
  const { advance } = screw;
  const points = [mover, obstacle].map((body) => inScrewFrame(body, screw));
  const boxes = [mover, obstacle].map(({ solid }, k) => screwBox(points[k], solid.indices));
  meter.spent += 3 * (mover.solid.indices.length + obstacle.solid.indices.length);
  const scale = Math.min(boxes[0].radii[1], boxes[1].radii[1]);
  const unrolled = (k: number, rise: number): Projection<Solid> | undefined => {
    const box = widened(boxes[1 - k], rise, 2 * tolerance);
    const result = unroll([mover, obstacle][k].solid, points[k], { advance, box, scale, tolerance });
    meter.spent += (UNROLL_WORK * (result?.source.indices.length ?? 0)) / 3;
    return result;
  };
  const own = unrolled(0, -advance * angle);
  const other = own && unrolled(1, advance * angle);
  if (!own || !other) return Infinity;

  const lastTurn = Math.ceil(angle / TURN) + 1;
  /** What a helix meets of a body. The obstacle is followed for a turn more at each end, so that none of it is missed. */
  function crossings(body: Projection<Solid>, u: number, v: number): Crossings {
    const all: Crossings = [];
    let found: Crossings | undefined;
    const [from, to] = body === own ? [-1, 1] : [-2, lastTurn + 1];
    for (let turn = from; turn <= to; turn++) {
      if (advance !== 0 || !found) meter.spent += LINE_WORK;
      found = advance === 0 && found ? found : body.crossingsAt(u, v - TURN * advance * turn);
      for (const { w, enters } of found) all.push({ w: w + TURN * scale * turn, enters });
    }
    return all.sort((a, b) => a.w - b.w);
  }

  /** The travel until a leading face of the mover meets the obstacle. */
  function gap(ofMover: Crossings, ofObstacle: Crossings): number {
    let least = Infinity;
    for (const { w, enters } of ofMover) {
      const next = enters && mover.solid.closed ? undefined : ofObstacle.find((one) => one.w > w);
      if (next) least = Math.min(least, next.enters || !obstacle.solid.closed ? next.w - w : 0);
    }
    return least;
  }

  let [first, touch] = [scale * angle, Infinity];
  const tested = new Set<string>();
  const isSettled = (): boolean => touch < Infinity && (anyHit === true || first < tolerance);

  function tryHelix(u: number, v: number): void {
    const key = `${Math.round((4 * u) / tolerance)} ${Math.round((4 * v) / tolerance)}`;
    if (!own || !other || tested.has(key) || isSettled()) return;
    tested.add(key);
    const [a, b] = [crossings(own, u, v), crossings(other, u, v)];
    const [plain, limit] = [gap(a, b), first - tolerance / 2];
    if (plain >= limit) return;
    // A meeting only counts if no helix within the tolerance slips past.
    const slip = (travelAt: (x: number, y: number) => number): number => {
      let longest = plain;
      for (let i = 0; i < RING.length && longest < limit; i++)
        longest = Math.max(longest, travelAt(u + tolerance * RING[i][0], v + tolerance * RING[i][1]));
      return longest;
    };
    const travel = Math.min(
      slip((x, y) => gap(a, crossings(other, x, y))),
      slip((x, y) => gap(crossings(own, x, y), b)),
    );
    if (travel < limit) [first, touch] = [travel, plain];
  }

  for (let turn = -1; turn <= lastTurn && !isSettled(); turn++) {
    const rise = TURN * advance * turn;
    const search: PairSearch = {
      mover: own,
      obstacle: other,
      shift: [0, -rise, -TURN * scale * turn],
      side: 1,
      slack: scale / 4,
      range: first,
      visit(polygon) {
        let [u, v] = [0, 0];
        for (let i = 0; i < polygon.length; i += 2)
          [u, v] = [u + (2 * polygon[i]) / polygon.length, v + (2 * polygon[i + 1]) / polygon.length];
        tryHelix(u, v + rise);
        for (let i = 0; i < polygon.length; i += 2) {
          const [du, dv] = [u - polygon[i], v - polygon[i + 1]];
          const inset = Math.min(0.5, (INSET * tolerance) / Math.sqrt(du * du + dv * dv));
          tryHelix(polygon[i] + inset * du, polygon[i + 1] + inset * dv + rise);
        }
        search.range = isSettled() ? -1 : first;
      },
    };
    const work = searchFacingPairs(search);
    meter.spent += work;
  }
  return touch / scale;
}

/** The room that a box takes while it rises along the axis. */
function widened({ radii, heights }: ScrewBox, rise: number, margin: number): ScrewBox {
  const around = ([low, high]: Interval, shift: number): Interval => [
    low + Math.min(0, shift) - margin,
    high + Math.max(0, shift) + margin,
  ];
  return { radii: around(radii, 0), heights: around(heights, rise) };
}
