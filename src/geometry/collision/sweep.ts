import { ORIGIN, type Vec3 } from '../../core/vectors.js';
import { meanThickness, type Solid } from '../solid.js';
import { type PairSearch, searchFacingPairs } from './facing-pairs.js';
import { pointQueryOf } from './point-query.js';
import type { Projection, Spans } from './projection.js';
import { LINE_WORK, type WorkMeter } from './work-meter.js';

/** A screw that is drawn out, head first, from a hole that it overlaps at rest. */
export interface DrawnScrew {
  readonly body: 'mover' | 'obstacle';
  /** The radius of its shank. */
  readonly radius: number;
  /** Its thread may cut this deep all along the way. */
  readonly threadDepth: number;
}

export interface SweepOptions {
  /** How far the surfaces may graze each other. */
  readonly tolerance: number;
  /** How deep the bodies overlap at rest, where that is more than tessellation explains. */
  readonly overlap?: number;
  /** Whether the bodies may meet at the start. */
  readonly touching?: boolean;
  /** Lets the overlap recur anywhere on the way, and not only on the lines where it is at the start. */
  readonly lenient?: boolean;
  readonly screw?: DrawnScrew;
  /** A body that is buried deep in a wider one may only back out of it. */
  readonly backOut?: boolean;
  /** How far the `yielding` body, which is springy, may be pushed aside by the other. */
  readonly give?: number;
  readonly yielding?: 'mover' | 'obstacle';
  /** Where the mover starts, in the projections' u, v and w. */
  readonly shift?: Vec3;
  readonly length?: number;
  /** Stop at any collision, which need not be the first. */
  readonly anyHit?: boolean;
  readonly meter?: WorkMeter;
}

/** A line tries to slip past at these unit offsets: a ring, and a smaller one for narrow gaps. */
export const RING: readonly (readonly [number, number])[] = Array.from({ length: 24 }, (_, i) => {
  const [angle, radius] = i < 16 ? [(i * 7 * Math.PI) / 8, 1] : [(i * 3 * Math.PI) / 4, 0.4];
  return [radius * Math.cos(angle), radius * Math.sin(angle)];
});
/** Lines lie this fraction of the tolerance inside a polygon, since its corners are on outlines. */
export const INSET = 0.03;
/** Where the bodies overlap, depth is measured at steps of this fraction of the allowed depth. */
const DEPTH_STRIDE = 0.5;
const MAX_DEPTH_STEPS = 200;
/** An overlap deeper than this fraction of the thinner body's thickness is a fault of the model. */
const DEEP_OVERLAP = 0.35;
/** Bodies with such a fault may cut into new material by only this fraction of that thickness. */
const DEEP_NEW_CUT = 0.15;
/** A body holds the other one if its projection has this many times the area. */
const HOST_AREA = 1.5;
/** The ring is wider than the allowed cut by this factor, since a free line may lie between two of its points. */
const RING_MARGIN = 1.05;

/**
 * How far the mover can travel along w before it runs into the obstacle; Infinity if it never does within `length`.
 * The answer is good to about the tolerance.
 *
 * Overlapping triangle projections give the lines on which the bodies could meet. A meeting only counts if
 * no line within the tolerance slips past, which tells a pin that grazes its hole from one that strikes
 * a thin wall. On lines where the bodies already overlap, the overlap may not deepen.
 */
export function sweep(mover: Projection<Solid>, obstacle: Projection<Solid>, options: SweepOptions): number {
  const { tolerance, shift = ORIGIN, length = Infinity, overlap = 0 } = options;
  const lineTest = new LineTest(mover, obstacle, options);
  const cell = Math.max(tolerance / 4, overlap / 16, (options.give ?? 0) / 8);
  const rows = Math.ceil((obstacle.boxes[4] - obstacle.boxes[1]) / cell) + 2;
  const tested = new Set<number>();
  let first = Infinity;
  let work = 0;

  const isSettled = (): boolean => first < (options.anyHit ? Infinity : tolerance);

  function tryLine(u: number, v: number, moverW: number, obstacleW: number): void {
    const key = Math.round((u - obstacle.boxes[0]) / cell) * rows + Math.round((v - obstacle.boxes[1]) / cell);
    if (tested.has(key) || isSettled()) return;
    tested.add(key);
    const limit = Math.min(first - tolerance / 2, length);
    const travel = lineTest.travel(u, v, moverW, obstacleW, limit);
    if (travel < limit) first = travel;
  }

  for (const side of options.touching ? ([1, -1] as const) : ([1] as const)) {
    const range = (): number => (isSettled() ? -1 : side > 0 ? Math.min(first - tolerance, length) : Infinity);
    const search: PairSearch = {
      mover,
      obstacle,
      shift,
      side,
      slack: 2 * tolerance + overlap,
      range: range(),
      visit(polygon, moverW, obstacleW) {
        const count = polygon.length;
        let u = 0;
        let v = 0;
        for (let i = 0; i < count; i += 2) {
          u += (2 * polygon[i]) / count;
          v += (2 * polygon[i + 1]) / count;
        }
        tryLine(u, v, moverW, obstacleW);
        for (let i = 0; i < count; i += 2) {
          const du = u - polygon[i];
          const dv = v - polygon[i + 1];
          const inset = Math.min(0.5, (INSET * tolerance) / Math.sqrt(du * du + dv * dv));
          tryLine(polygon[i] + inset * du, polygon[i + 1] + inset * dv, moverW, obstacleW);
          if (overlap > 0) tryLine(polygon[i] + du / 2, polygon[i + 1] + dv / 2, moverW, obstacleW);
        }
        search.range = range();
      },
    };
    work += searchFacingPairs(search);
  }
  if (options.meter) options.meter.spent += work + LINE_WORK * lineTest.lineCount;
  return first;
}

const spansOf = (projection: Projection<Solid>, u: number, v: number): Spans =>
  projection.source.closed ? projection.spansAt(u, v) : projection.sheetSpansAt(u, v);

function mirrored(spans: Spans): Spans {
  const result: Spans = [];
  for (let i = spans.length - 1; i >= 0; i--) result.push(-spans[i]);
  return result;
}

/** Decides how far the mover can travel, as far as one line along w shows. */
class LineTest {
  lineCount = 0;
  private readonly shift: Vec3;
  private readonly tolerance: number;
  private readonly overlap: number;
  /** How deep either body may cut into material that it does not fill at rest. */
  private readonly newCut: number;
  /** Whether every line is treated as one on which the bodies overlap. */
  private readonly isLoose: boolean;
  /** The narrower of two bodies that overlap deeply. It may back out of the other, but not go on through it. */
  private readonly intruder: 'mover' | 'obstacle' | undefined;
  /** Neighbouring lines tend to slip past on the same side. */
  private lastEscape = 0;

  constructor(
    private readonly mover: Projection<Solid>,
    private readonly obstacle: Projection<Solid>,
    private readonly options: SweepOptions,
  ) {
    this.shift = options.shift ?? ORIGIN;
    this.tolerance = options.tolerance;
    this.overlap = options.overlap ?? 0;
    const thinner = Math.min(meanThickness(mover.source), meanThickness(obstacle.source));
    const isDeep = !options.screw && this.overlap > Math.max(DEEP_OVERLAP * thinner, this.tolerance);
    this.newCut = isDeep ? DEEP_NEW_CUT * thinner : Math.min(this.overlap, options.screw?.threadDepth ?? Infinity);
    this.isLoose = options.lenient === true && !isDeep;
    // A blade that is buried to its whole thickness is the intruder, however large its projection.
    const [ofMover, ofObstacle] = [mover, obstacle].map(({ boxes, source }) =>
      this.overlap > thinner ? meanThickness(source) : (boxes[3] - boxes[0]) * (boxes[4] - boxes[1]),
    );
    if (isDeep && options.backOut && ofObstacle > HOST_AREA * ofMover) this.intruder = 'mover';
    if (isDeep && options.backOut && ofMover > HOST_AREA * ofObstacle) this.intruder = 'obstacle';
  }

  /** Any result from `limit` up only means that the line is clear so far. */
  travel(u: number, v: number, moverW: number, obstacleW: number, limit: number): number {
    const a = this.moverSpans(u, v);
    const b = this.obstacleSpans(u, v);
    // No line crosses a sheet that is seen edge on.
    if (a.length === 0 && !this.mover.source.closed) a.push(moverW, moverW);
    if (b.length === 0 && !this.obstacle.source.closed) b.push(obstacleW, obstacleW);
    const { give, yielding, lenient } = this.options;
    if (give !== undefined) {
      return this.slip(u, v, give + this.overlap, limit, (x, y) =>
        yielding === 'obstacle' ? this.gap(this.moverSpans(x, y), b) : this.gap(a, this.obstacleSpans(x, y)),
      );
    }
    const isSunk = this.overlap > 0 && (this.isLoose || this.isSunk(a, b));
    const deepens = isSunk ? this.travelUntilDeeper(u, v, a, b, limit) : Infinity;
    if (this.gap(a, b) >= Math.min(limit, deepens) || this.isRoundShank(u, v, a, b)) return deepens;
    const radius = this.tolerance + (isSunk || lenient ? RING_MARGIN * this.newCut : 0);
    return Math.min(
      deepens,
      this.slip(u, v, radius, limit, (x, y) => this.gapBeside(a, this.obstacleSpans(x, y), isSunk)),
      this.slip(u, v, radius, limit, (x, y) => this.gapBeside(this.moverSpans(x, y), b, isSunk)),
    );
  }

  /** What lies where a screw's shank is at rest, such as a thread that is out of step, is judged by depth alone. */
  private isRoundShank(u: number, v: number, a: Spans, b: Spans): boolean {
    const { screw } = this.options;
    if (!screw || this.shift.some((offset) => offset !== 0)) return false;
    const { boxes } = this[screw.body];
    const isBelowHead = screw.body === 'mover' ? b[b.length - 1] < boxes[5] : a[0] > boxes[2];
    const [du, dv] = [u - (boxes[0] + boxes[3]) / 2, v - (boxes[1] + boxes[4]) / 2];
    return isBelowHead && Math.sqrt(du * du + dv * dv) < screw.radius + this.tolerance;
  }

  private moverSpans(u: number, v: number): Spans {
    const spans = this.counted(spansOf(this.mover, u - this.shift[0], v - this.shift[1]));
    for (let i = 0; i < spans.length; i++) spans[i] += this.shift[2];
    return spans;
  }

  private obstacleSpans(u: number, v: number): Spans {
    return this.counted(spansOf(this.obstacle, u, v));
  }

  /** A line along a thread crosses many faces, and takes that much longer. */
  private counted(spans: Spans): Spans {
    this.lineCount += Math.max(1, spans.length >> 2);
    return spans;
  }

  /** The longest travel on the lines round this one. */
  private slip(
    u: number,
    v: number,
    radius: number,
    limit: number,
    travelAt: (u: number, v: number) => number,
  ): number {
    let longest = 0;
    for (let i = 0; i < RING.length; i++) {
      const at = (i + this.lastEscape) % RING.length;
      longest = Math.max(longest, travelAt(u + radius * RING[at][0], v + radius * RING[at][1]));
      if (longest >= limit) {
        this.lastEscape = at;
        break;
      }
    }
    return longest;
  }

  /** A line that passes just beside the overlap may slip into it, and is then judged by depth. */
  private gapBeside(a: Spans, b: Spans, isSunk: boolean): number {
    return !isSunk && this.overlap > 0 && this.isSunk(a, b) ? Infinity : this.gap(a, b);
  }

  /** The travel until a span of the mover meets one that is ahead of it. */
  private gap(a: Spans, b: Spans): number {
    let least = Infinity;
    for (let i = 0; i < a.length; i += 2) {
      for (let j = 0; j < b.length; j += 2) {
        const gap = b[j] - a[i + 1];
        if (this.isEmbedded(a, i, b, j)) continue;
        const isAhead = b[j + 1] > a[i] + this.tolerance || b[j] + b[j + 1] > a[i] + a[i + 1] + INSET * this.tolerance;
        if (isAhead) least = Math.min(least, Math.max(0, gap));
      }
    }
    return least;
  }

  private isSunk(a: Spans, b: Spans): boolean {
    for (let i = 0; i < a.length; i += 2) {
      for (let j = 0; j < b.length; j += 2) if (this.isEmbedded(a, i, b, j)) return true;
    }
    return false;
  }

  /** A span that has only begun to enter the other, as a screw's head sunk in its seat has, may go no farther in. */
  private isEmbedded(a: Spans, i: number, b: Spans, j: number): boolean {
    if (this.overlap === 0 || b[j] >= a[i + 1] || a[i] >= b[j + 1]) return false;
    const isEntering = a[i] < b[j] - this.tolerance && a[i + 1] < b[j + 1] - this.tolerance;
    const cutAhead = this.intruder === 'mover' ? b[j + 1] - a[i + 1] : this.intruder === 'obstacle' ? b[j] - a[i] : 0;
    return (
      this.isLoose || (!isEntering && cutAhead <= this.newCut + this.tolerance && a[i + 1] - b[j] > this.tolerance)
    );
  }

  private travelUntilDeeper(u: number, v: number, a: Spans, b: Spans, limit: number): number {
    const { shift } = this;
    if (a.length === 0 || b.length === 0) return Infinity;
    const intoObstacle = this.travelUntilDeep(a, b, limit, this.obstacle, (w) => this.obstacle.toLocal(u, v, w));
    const intoMover = this.travelUntilDeep(mirrored(b), mirrored(a), Math.min(limit, intoObstacle), this.mover, (w) =>
      this.mover.toLocal(u - shift[0], v - shift[1], -w - shift[2]),
    );
    return Math.min(intoObstacle, intoMover);
  }

  /** The travel until one of `faces` reaches a point of `spans` that lies too deep in their body. */
  private travelUntilDeep(
    faces: Spans,
    spans: Spans,
    limit: number,
    body: Projection<Solid>,
    pointAt: (w: number) => Vec3,
  ): number {
    const allowed = this.overlap + this.tolerance;
    const query = pointQueryOf(body.source);
    let least = Infinity;
    for (let j = 0; j < spans.length && faces.length > 0; j += 2) {
      const from = Math.max(spans[j] + allowed, faces[0]);
      const to = spans[j + 1] - allowed;
      if (from >= to) continue;
      const steps = Math.min(MAX_DEPTH_STEPS, 2 * Math.ceil((to - from) / (2 * DEPTH_STRIDE * allowed)));
      const stride = (to - from) / steps;
      for (let step = 0, face = 0; step <= steps; step++) {
        const w = from + step * stride;
        while (faces[face + 1] <= w) face++;
        const travel = Math.max(0, w - stride - faces[face]);
        if (travel >= Math.min(limit, least)) {
          if (face === faces.length - 1) break;
          continue;
        }
        this.lineCount++;
        if (query.distance(pointAt(w), 2 * allowed, allowed) > allowed) least = travel;
        else {
          // The distance to one triangle is convex along a line, so all between two shallow points is shallow too.
          let skip = steps - step;
          while (skip > 0 && !query.isNearLast(pointAt(w + skip * stride), allowed)) skip >>= 1;
          step += skip;
        }
      }
    }
    return least;
  }
}
