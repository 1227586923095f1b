import { areParallel } from '../../assembly/axis.js';
import { sortBy, sumBy } from '../../core/collections.js';
import { memoize } from '../../core/memoize.js';
import { cross, dot, length, normalize, ORIGIN, scale, subtract, type Vec3 } from '../../core/vectors.js';
import type { DirectionId } from '../../geometry/collision/collider.js';
import { escapeDirection } from '../../geometry/escape-direction.js';
import { distinctAxes } from '../../geometry/solid-axes.js';
import { fastenerOf, type PlanningJob } from '../job.js';
import { axesOf, neighboursOf, type OuterMate, outerMates, type PartSet } from '../parts/machine.js';
import { mainPartOf, type RigidUnit } from '../parts/units.js';
import { MAX_SLIDE_TILT } from './slides.js';

export interface ExitDirection {
  readonly direction: DirectionId;
  /** It is lower for a direction from which a fitter would rather bring the part, and never below zero. */
  readonly cost: number;
}

/** A direction's cost is the sum of those of these terms that apply. They have no unit. */
const COST = { perRank: 0.01, notOwnAxis: 0.4, offRoundAxis: 0.5, squeezed: 0.6, offSeat: 0.4, againstThread: 3 };
const MAX_AXES = { natural: 12, other: 8 };
const LEADING_PARTS = 3;
const LEADING_FACES = 4;
/** A part is off its neighbour's centre once it is this fraction of its own size away. */
const OFF_CENTRE = 0.2;
const EVERYTHING: PartSet = { has: () => true };

/** The normal of a flat mate or a touch, from the unit into the other part. */
const normalOf = ({ own, mate }: OuterMate): Vec3 => scale(mate.direction, mate.parts[0] === own ? 1 : -1);
const isFlat = ({ mate }: OuterMate): boolean => mate.radius === undefined;

/** Each direction of a unit, with the part of its cost that does not depend on what is present. */
const directionsOf = memoize((job: PlanningJob) =>
  memoize((unit: RigidUnit): (ExitDirection & { vector: Vec3 })[] => {
    const { natural, other } = findAxes(job, unit);
    const round = job.parts[mainPartOf(job, unit)].round?.axis.direction;
    return [...natural, ...other].flatMap((axis, rank) => {
      const cost =
        COST.perRank * rank +
        (rank < natural.length ? 0 : COST.notOwnAxis) +
        (round && !areParallel(round, axis, MAX_SLIDE_TILT) ? COST.offRoundAxis : 0);
      return [axis, scale(axis, -1)].map((vector) => ({ direction: job.collider.directionOf(vector), vector, cost }));
    });
  }),
);

/** The directions worth trying for a unit, the most natural first. Gravity plays no part here. */
export function exitDirections(job: PlanningJob, unit: RigidUnit, present: PartSet): ExitDirection[] {
  const faces = outerMates(job, unit.parts, present)
    .filter(({ mate }) => mate.type === 'plane')
    .map((one) => ({ normal: normalOf(one), area: one.mate.area ?? 0 }));
  const area = sumBy(faces, (face) => face.area);
  const shareFacing = (vector: Vec3, sign: number): number =>
    sumBy(faces, (face) => (sign * dot(face.normal, vector) > 0.95 ? face.area : 0)) / area;
  const clamps = distinctAxes(
    faces.map(({ normal }) => normal),
    LEADING_FACES,
  ).filter((axis) => [1, -1].every((sign) => shareFacing(axis, sign) > 0.1));
  const out = fastenerOf(job, unit)?.out;
  const exits = directionsOf(job)(unit).map(({ direction, vector, cost: own }) => {
    const cost =
      own +
      (clamps.some((clamp) => Math.abs(dot(clamp, vector)) < MAX_SLIDE_TILT) ? COST.squeezed : 0) +
      (area > 0 ? COST.offSeat * (1 - Math.sqrt(shareFacing(vector, -1))) : 0);
    return { direction, cost: out === undefined ? cost : direction === out ? 0 : cost + COST.againstThread };
  });
  job.collider.meter.spent += exits.length * (8 + faces.length);
  return exits.sort((a, b) => a.cost - b.cost);
}

/** The axes of its mates, of itself and of its neighbours; then the edges of the cone that its faces leave free. */
function findAxes(job: PlanningJob, unit: RigidUnit): { natural: Vec3[]; other: Vec3[] } {
  const { parts } = job;
  const largest = (some: Iterable<number>): number[] =>
    sortBy(some, (part) => -parts[part].body.solid.area).slice(0, LEADING_PARTS);
  const mates = sortBy(outerMates(job, unit.parts, EVERYTHING), ({ mate }) => -(mate.area ?? 0));
  const allNormals = mates.filter(isFlat).map(normalOf);
  const normals = distinctAxes(allNormals, LEADING_FACES);
  const bores = distinctAxes(
    mates.flatMap((one) => (isFlat(one) ? [] : [one.mate.direction])),
    LEADING_FACES,
  );
  const leaders = largest(unit.parts);
  const main = parts[leaders[0]];
  const out = fastenerOf(job, unit)?.out;
  const round = out === undefined ? main.round?.axis.direction : job.collider.vectorOf(out);
  const own = round
    ? [round, ...leaders.slice(1).flatMap((part) => axesOf(parts[part]))]
    : leaders.flatMap((part) => axesOf(parts[part]));
  // What a part leaves through is often not what it touches, so a part that hangs free looks at the largest ones.
  const touched = neighboursOf(job, unit.parts);
  const guides = largest(touched.size > 0 ? touched : parts.keys());
  const guideAxes = guides.flatMap((part) => axesOf(parts[part]).slice(0, 3));
  const natural = distinctAxes(
    [...(out === undefined ? [] : own), ...bores, ...normals.slice(0, 2), ...own.slice(0, 6), ...guideAxes],
    MAX_AXES.natural,
  );

  const slides = normals
    .flatMap((a, i) => normals.slice(0, i).map((b) => cross(a, b)))
    .filter((edge) => length(edge) > 0.1);
  // A wheel or a washer that cannot leave along its axis may slip out sideways, away from what it stands by.
  const flat = round ?? normals[0];
  const flatten = (vector: Vec3): Vec3 => (flat ? subtract(vector, scale(flat, dot(vector, flat))) : ORIGIN);
  const walls = allNormals.map(flatten).filter((normal) => length(normal) > 0.5);
  const outwards = guides.map((part) => flatten(subtract(main.centre, parts[part].centre)));
  const offCentre = outwards.filter((one) => length(one) > OFF_CENTRE * main.body.solid.size);
  const other = [
    escapeDirection(walls.map(normalize)),
    ...offCentre.slice(0, 2).map(normalize),
    escapeDirection(allNormals),
    ...slides.map(normalize),
    ...normals,
    ...axesOf(main),
  ].filter((axis) => axis !== undefined);
  return {
    natural,
    other: distinctAxes([...natural, ...other], natural.length + MAX_AXES.other).slice(natural.length),
  };
}
