// The features that a step's arrows join.
import { type Axis, areCoaxial, areParallel, heightOn, pointOn } from '../../assembly/axis.js';
import { add, cross, perpendicular, scale, type Vec3 } from '../../core/vectors.js';
import type { PlanningJob } from '../job.js';
import { neighboursOf, type OuterMate, outerMates, type PartSet } from '../parts/machine.js';
import { largestOf } from '../parts/units.js';
import { MAX_SLIDE_TILT } from '../routes/slides.js';
import type { Guide } from '../step-facts.js';

const MAX_CORNERS = 12;
/** A fit is wide if its radius is more than this many times its length. */
const WIDE_FIT = 3;
/** Two axes that are nearer than this fraction of a part's size are those of one hole. */
const SAME_HOLE = 0.005;

/** One guide for each axis: from the end that leads, to the mouth of the hole or the tip of the shaft. */
export function boreGuides({ parts }: PlanningJob, bores: readonly OuterMate[], out: Vec3): Guide[] {
  const axes: { axis: Axis; low: number; high: number }[] = [];
  for (const { mate, own, other } of bores) {
    let known = axes.find(({ axis }) => areCoaxial(axis, mate, (mate.radius ?? 0) / 2));
    if (!known) {
      known = { axis: { point: mate.point, direction: out }, low: Infinity, high: -Infinity };
      axes.push(known);
    }
    const { axis } = known;
    const endOf = (part: number, side: number): number => {
      const { round } = parts[part];
      const isShaft = part === mate.parts[1] && round && areCoaxial(axis, round.axis, (mate.radius ?? 0) / 2);
      return isShaft
        ? heightOn(axis, round.axis.point) + (side * round.length) / 2
        : heightOn(axis, mate.point) + (side * (mate.length ?? 0)) / 2;
    };
    known.low = Math.min(known.low, endOf(own, -1));
    known.high = Math.max(known.high, endOf(other, 1));
  }
  return axes.map(({ axis, low, high }) => ({ from: pointOn(axis, low), to: pointOn(axis, high) }));
}

/** The axis of a wide, short fit is in the air, so its guides run along the rim. */
export function rimGuides({ from, to }: Guide, bores: readonly OuterMate[], out: Vec3): Guide[] | undefined {
  const isWide = ({ mate: { radius = 0, length = 0 } }: OuterMate): boolean => radius > WIDE_FIT * length;
  if (bores.length === 0 || !bores.every(isWide)) return undefined;
  const { radius = 0 } = bores[0].mate;
  const across = perpendicular(out);
  return Array.from({ length: MAX_CORNERS }, (_, i) => {
    const angle = (2 * Math.PI * i) / MAX_CORNERS;
    const offset = add(scale(across, radius * Math.cos(angle)), scale(cross(out, across), radius * Math.sin(angle)));
    return { from: add(from, offset), to: add(to, offset), isCorner: true };
  });
}

/** Where the holes of these parts meet those of what is there, for screws or shafts that come later or that the model lacks. */
export function fixingHoles(job: PlanningJob, parts: readonly number[], present: PartSet): Vec3[] {
  const filled = [...neighboursOf(job, parts)].flatMap((fastener) => {
    if (present.has(fastener) || parts.includes(fastener) || job.parts[fastener].features.kind === 'washer') return [];
    const holesIn = (some: PartSet) =>
      outerMates(job, [fastener], some).filter(({ mate }) => mate.length !== undefined && mate.parts[1] === fastener);
    const [[own], [other]] = [holesIn(new Set(parts)), holesIn(present)];
    if (!own || !other || !areCoaxial(own.mate, other.mate, own.mate.radius ?? 0)) return [];
    const mouth = (Math.sign(heightOn(own.mate, other.mate.point)) * (own.mate.length ?? 0)) / 2;
    return [{ point: pointOn(own.mate, mouth), direction: own.mate.direction }];
  });
  const empty = job.assembly.openHoles.filter(({ parts: [a, b] }) =>
    parts.includes(a) ? present.has(b) : parts.includes(b) && present.has(a),
  );
  // A hole that lines up with holes in several parts needs only one guide.
  const slack = SAME_HOLE * largestOf(job, { parts }, 'size');
  return [...filled, ...empty]
    .filter((hole, i, all) => !all.slice(0, i).some((other) => areCoaxial(hole, other, slack)))
    .map(({ point }) => point);
}

/** A washer goes to the middle of its seat. The middle of any other face may be in the air, so its corners are used. */
export function plainGuides(
  { parts: all }: PlanningJob,
  parts: readonly number[],
  nearest: OuterMate | undefined,
): Guide[] {
  if (!nearest) return [];
  const { mate, own } = nearest;
  const { round } = all[own];
  if (mate.type !== 'plane') return [{ from: mate.point, to: mate.point }];
  if (parts.length === 1 && round && areParallel(round.axis.direction, mate.direction, MAX_SLIDE_TILT)) {
    const middle = pointOn(round.axis, heightOn(round.axis, mate.point));
    return [{ from: middle, to: middle }];
  }
  const stride = Math.ceil(mate.region.length / MAX_CORNERS);
  return mate.region.filter((_, i) => i % stride === 0).map((corner) => ({ from: corner, to: corner, isCorner: true }));
}
