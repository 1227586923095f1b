import { overlaps } from '../../core/bounds.js';
import { getOrInsert } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { IDENTITY_POSE, multiplyMatrices, type Pose, poseMatrix } from '../../core/pose.js';
import { cross, dot, length, type Mat4, normalize, ORIGIN, scale, type Vec3 } from '../../core/vectors.js';
import type { PlacedSolid, Solid } from '../solid.js';
import { type Contact, findContact, type PosedSolid, pairTolerance, relativeMatrix } from './contact.js';
import { type OrientedBox, orientedBox, shifted, staysApart, writeExtents } from './oriented-box.js';
import { Projection, projectionAxes } from './projection.js';
import { type SweepOptions, sweep } from './sweep.js';
import type { WorkMeter } from './work-meter.js';

/** A direction that a collider has numbered. An even number points along an axis, and the next one against it. */
export type DirectionId = number;

export const opposite = (direction: DirectionId): DirectionId => direction ^ 1;
export const isReversed = (direction: DirectionId): boolean => (direction & 1) === 1;
const axisOf = (direction: DirectionId): number => direction >> 1;

/** Whether a displacement turns a body. Whole turns do not. */
export const isTurned = ({ rotation: [x, y, z] }: Pose): boolean => x * x + y * y + z * z > 1e-14;

export interface SlideOptions
  extends Pick<SweepOptions, 'lenient' | 'screw' | 'backOut' | 'give' | 'yielding' | 'length' | 'anyHit'> {
  /** Where the mover starts, as a displacement in the world from its place at rest. */
  readonly from?: Pose;
  /** Allow nothing for an overlap at rest. */
  readonly strict?: boolean;
  /** The bodies may cut into each other by this much more than their tolerance. */
  readonly slack?: number;
}

/** Directions within this many radians are one. Over the length of a part, that is less than its least tolerance. */
const SAME_DIRECTION = 5e-5;
/** Sweeps use this fraction of a pair's tolerance. The rest is a margin for the sampling of lines. */
const USED_TOLERANCE = 0.9;
/** Bodies touch if they are within this many of their tolerances. */
const MAX_TOUCH = 2;
/** An overlap at rest needs an allowance once it is deeper than this fraction of the pair's tolerance. */
const MIN_OVERLAP = 0.5;
/** An overlap of fewer tolerances than this is a press fit or a coarse mesh, and may recur along the path. */
const MAX_SHALLOW_OVERLAP = 3;
/** Boxes that overlap by less than this fraction of the tolerance only touch. */
const BOX_MARGIN = 0.25;
const MAX_PROJECTION_BYTES = 300e6;

/**
 * Overlaps and straight sweeps among bodies at rest, known by their numbers.
 *
 * @example
 * const collider = new Collider(meshes.flatMap((mesh) => makeSolid([mesh]) ?? []).map((solid) => placeSolid(solid)));
 * const up = collider.directionOf([0, 0, 1]);
 * const isFree = collider.candidatesAlong(3, up).every((other) => collider.travel(3, other, up) === Infinity);
 */
export class Collider {
  readonly meter: WorkMeter = { spent: 0 };
  private readonly axes: Vec3[] = [];
  private readonly axisBuckets = new Map<number, number[]>();
  private readonly extents = new Map<number, Float64Array>();
  private readonly projections = new Map<number, Projection<Solid>>();
  private readonly turnedProjections = memoize((_: Pose) => new Map<number, Projection<Solid>>());
  private projectionBytes = 0;
  private readonly contacts = new Map<number, Contact | undefined>();
  private readonly contactsByPose = new Map<string, Contact | undefined>();
  private readonly solidNumbers = new Map<Solid, number>();
  private readonly ahead = new Map<number, number[]>();
  /** The slides from rest that are known to be free. They take longest to sweep. */
  private readonly freeSlides = new Set<string>();
  private readonly ownBoxes: readonly OrientedBox[];
  /** The frame of the largest body. Most other bodies are aligned with it too. */
  private readonly frame: Mat4 | undefined;

  constructor(readonly bodies: readonly PlacedSolid[]) {
    this.ownBoxes = bodies.map(orientedBox);
    this.frame = bodies.toSorted((a, b) => b.solid.area - a.solid.area)[0]?.matrix;
    for (const { solid } of bodies) getOrInsert(this.solidNumbers, solid, () => this.solidNumbers.size);
  }

  directionOf(vector: Vec3): DirectionId {
    const unit = normalize(vector);
    const bucket = Math.round(Math.abs(dot(unit, [0.3, 0.5, 0.8])) / (2 * SAME_DIRECTION));
    for (const near of [bucket, bucket - 1, bucket + 1]) {
      const known = this.axisBuckets.get(near)?.find((axis) => length(cross(this.axes[axis], unit)) < SAME_DIRECTION);
      if (known !== undefined) return 2 * known + (dot(this.axes[known], unit) > 0 ? 0 : 1);
    }
    this.axisBuckets.set(bucket, [...(this.axisBuckets.get(bucket) ?? []), this.axes.length]);
    return 2 * (this.axes.push(unit) - 1);
  }

  vectorOf(direction: DirectionId): Vec3 {
    const axis = this.axes[axisOf(direction)];
    return isReversed(direction) ? scale(axis, -1) : axis;
  }

  tolerance(a: number, b: number): number {
    return USED_TOLERANCE * pairTolerance(this.bodies[a].solid, this.bodies[b].solid);
  }

  /** Whether the two meet at rest, with no clearance between them. */
  touches(a: number, b: number): boolean {
    return this.contact(a, b) !== undefined;
  }

  /** How deep the two overlap at rest; zero where tessellation explains it. */
  overlap(a: number, b: number): number {
    const depth = this.contact(a, b)?.depth ?? 0;
    return depth > MIN_OVERLAP * this.tolerance(a, b) ? depth : 0;
  }

  /** The body, displaced from its place at rest. */
  displaced(body: number, pose: Pose): PosedSolid {
    const { solid, matrix } = this.bodies[body];
    return { solid, matrix: pose === IDENTITY_POSE ? matrix : multiplyMatrices(poseMatrix(pose), matrix) };
  }

  /** The bodies whose boxes the mover's box would meet. */
  candidatesAlong(mover: number, direction: DirectionId, from = IDENTITY_POSE): readonly number[] {
    const key = direction * this.bodies.length + mover;
    const known = from === IDENTITY_POSE && this.ahead.get(key);
    if (known) return known;
    const [own, boxes] = [this.boxAlong(mover, direction, from), this.extentsAlong(direction)];
    const found: number[] = [];
    for (let other = 0; other < this.bodies.length; other++)
      if (other !== mover && sweptBoxesMeet(own, boxes, 6 * other, direction)) found.push(other);
    this.meter.spent += this.bodies.length;
    if (from === IDENTITY_POSE) this.ahead.set(key, found);
    return found;
  }

  /** How far the mover can slide before it runs into the obstacle; Infinity if it never does. */
  travel(mover: number, obstacle: number, direction: DirectionId, slide: SlideOptions = {}): number {
    const { from = IDENTITY_POSE, strict, slack = 0, yielding = 'mover', screw, ...options } = slide;
    if (!sweptBoxesMeet(this.boxAlong(mover, direction, from), this.extentsAlong(direction), 6 * obstacle, direction))
      return Infinity;
    const tolerance = this.tolerance(mover, obstacle);
    if (staysApart(this.ownBox(mover, from), this.ownBoxes[obstacle], this.vectorOf(direction), BOX_MARGIN * tolerance))
      return Infinity;
    const overlap = strict ? 0 : this.overlap(mover, obstacle);
    // Moving one way is the same as moving the obstacle the other way, so opposite directions share their work.
    const isSwapped = isReversed(direction);
    const roleOf = (role: 'mover' | 'obstacle') => ((role === 'mover') !== isSwapped ? 'mover' : 'obstacle');
    const lenient = options.lenient || screw !== undefined || overlap < MAX_SHALLOW_OVERLAP * tolerance;
    const isFromRest = from === IDENTITY_POSE && options.length === undefined;
    const run = (): number => {
      const [own, shift] = this.projectionFrom(mover, direction, from);
      const still = this.projection(obstacle, direction);
      return sweep(isSwapped ? still : own, isSwapped ? own : still, {
        length: options.length,
        anyHit: options.anyHit,
        backOut: options.backOut,
        give: options.give,
        yielding: roleOf(yielding),
        screw: screw && { ...screw, body: roleOf(screw.body) },
        shift: isSwapped ? scale(shift, -1) : shift,
        tolerance: tolerance + slack,
        overlap,
        lenient,
        touching:
          this.overlap(mover, obstacle) > 0 ||
          (from === IDENTITY_POSE && !options.length && this.touches(mover, obstacle)),
        meter: this.meter,
      });
    };
    if (!isFromRest || options.give !== undefined || slack > 0) return run();
    const pair = isSwapped ? `${obstacle} ${mover}` : `${mover} ${obstacle}`;
    const key = `${pair} ${axisOf(direction)} ${overlap} ${lenient} ${overlap > 0 && options.backOut} ${screw && roleOf(screw.body)}`;
    if (this.freeSlides.has(key)) return Infinity;
    const travel = run();
    if (travel === Infinity) this.freeSlides.add(key);
    return travel;
  }

  /** How far the mover must slide to be past all of the obstacle that lies within `margin` of its track. */
  travelPast(mover: number, obstacle: number, direction: DirectionId, margin: number, from = IDENTITY_POSE): number {
    const [{ boxes: own }, [du, dv, dw]] = this.projectionFrom(mover, direction, from);
    const low = [own[0] + du - margin, own[1] + dv - margin];
    const high = [own[3] + du + margin, own[4] + dv + margin];
    const boxes = this.extentsAlong(direction);
    const at = 6 * obstacle;
    if (boxes[at] > high[0] || boxes[at + 3] < low[0] || boxes[at + 1] > high[1] || boxes[at + 4] < low[1]) return 0;
    const farthest = this.projection(obstacle, direction).farthestWithin(low, high, isReversed(direction) ? -1 : 1);
    return Math.max(0, isReversed(direction) ? farthest + own[5] + dw : farthest - own[2] - dw);
  }

  /** The body's projection along a direction. Opposite directions give the same one. */
  projection(body: number, direction: DirectionId): Projection<Solid> {
    const key = axisOf(direction) * this.bodies.length + body;
    const known = this.projections.get(key);
    if (known) return known;
    const projection = this.project(this.bodies[body], direction);
    this.projections.set(key, projection);
    this.projectionBytes += bytesOf(projection);
    for (const [oldKey, old] of this.projections) {
      if (this.projectionBytes <= MAX_PROJECTION_BYTES) break;
      this.projections.delete(oldKey);
      this.projectionBytes -= bytesOf(old);
    }
    return projection;
  }

  /** The projection of any body, in the same coordinates as those of this collider's bodies. */
  project({ solid, matrix }: PosedSolid, direction: DirectionId): Projection<Solid> {
    this.meter.spent += solid.indices.length;
    return new Projection(solid, matrix, this.axes[axisOf(direction)], this.frame);
  }

  projectionAxes(direction: DirectionId): [Vec3, Vec3, Vec3] {
    return projectionAxes(this.axes[axisOf(direction)], this.frame);
  }

  private contact(a: number, b: number): Contact | undefined {
    const reach = MAX_TOUCH * this.tolerance(a, b);
    if (!overlaps(this.bodies[a].bounds, this.bodies[b].bounds, reach)) return undefined;
    const key = Math.min(a, b) * this.bodies.length + Math.max(a, b);
    return getOrInsert(this.contacts, key, () => this.measure(a, b, reach));
  }

  /** Pairs of the same solids in the same relative place share one measurement. */
  private measure(body: number, other: number, reach: number): Contact | undefined {
    const numberOf = (i: number): number => this.solidNumbers.get(this.bodies[i].solid) ?? 0;
    const [first, second] = (numberOf(body) - numberOf(other) || body - other) > 0 ? [other, body] : [body, other];
    const [a, b] = [this.bodies[first], this.bodies[second]];
    const step = pairTolerance(a.solid, b.solid) / 100;
    const pose = relativeMatrix(b, a).map((value, i) => Math.round((i < 12 ? value * b.solid.size : value) / step));
    const key = `${numberOf(first)} ${numberOf(second)} ${pose}`;
    return getOrInsert(this.contactsByPose, key, () => findContact(a, b, reach, this.meter));
  }

  /** A body that is only shifted keeps the projection that it has at rest, with a shift in u, v and w. */
  private projectionFrom(body: number, direction: DirectionId, from: Pose): [Projection<Solid>, Vec3] {
    if (from === IDENTITY_POSE) return [this.projection(body, direction), ORIGIN];
    if (!isTurned(from)) {
      const [u, v, w] = this.projectionAxes(direction).map((axis) => dot(axis, from.position));
      return [this.projection(body, direction), [u, v, w]];
    }
    const known = this.turnedProjections(from);
    const key = axisOf(direction) * this.bodies.length + body;
    // A search keeps many poses, and uses each direction only briefly.
    if (!known.has(key) && known.size > this.bodies.length) known.clear();
    return [getOrInsert(known, key, () => this.project(this.displaced(body, from), direction)), ORIGIN];
  }

  private boxAlong(body: number, direction: DirectionId, from: Pose): ArrayLike<number> {
    if (from === IDENTITY_POSE) return this.extentsAlong(direction).subarray(6 * body, 6 * body + 6);
    const box = new Float64Array(6);
    writeExtents(box, 0, this.ownBox(body, from), this.projectionAxes(direction));
    return box;
  }

  private ownBox(body: number, from: Pose): OrientedBox {
    return isTurned(from) ? orientedBox(this.displaced(body, from)) : shifted(this.ownBoxes[body], from.position);
  }

  /** A box in u, v and w round each body's own box. */
  private extentsAlong(direction: DirectionId): Float64Array {
    return getOrInsert(this.extents, axisOf(direction), () => {
      const boxes = new Float64Array(6 * this.bodies.length);
      const axes = this.projectionAxes(direction);
      for (const [i, box] of this.ownBoxes.entries()) writeExtents(boxes, 6 * i, box, axes);
      return boxes;
    });
  }
}

const bytesOf = (projection: Projection): number => projection.points.byteLength + projection.boxes.byteLength;

function sweptBoxesMeet(own: ArrayLike<number>, boxes: Float64Array, other: number, direction: DirectionId): boolean {
  for (let k = 0; k < 2; k++) if (own[k] > boxes[other + 3 + k] || own[3 + k] < boxes[other + k]) return false;
  return isReversed(direction) ? boxes[other + 2] < own[5] : boxes[other + 5] > own[2];
}
