import { type Bounds, boundsCentre } from '../../core/bounds.js';
import { sumBy } from '../../core/collections.js';
import { add, distance, dot, scale, subtract, type Vec3 } from '../../core/vectors.js';
import type { SurfacePatch } from '../../geometry/triangles.js';
import type { RestingBody } from '../actors.js';
import { blockedInterval, shifted } from '../box-sweep.js';
import { boundsOf, type DisplacedBody } from '../steps/step-layout.js';
import { rayHits } from './ray-hits.js';
import { samplesOf, thinOut } from './surface-samples.js';

/** Bodies that are looked at together, with samples of their surfaces. */
export interface SampledBodies {
  readonly bodies: readonly RestingBody[];
  readonly samples: readonly SurfacePatch[];
}

/** A ray starts this fraction of the part's size off its face, so that a flush neighbour does not hide it. */
export const LIFT = 0.004;

export function sampleBodies(bodies: readonly RestingBody[], count: number): SampledBodies {
  return { bodies, samples: thinOut(bodies.flatMap(samplesOf), count) };
}

/** The area that a sample shows to an eye in the direction `back`. */
export const facingArea = (sample: SurfacePatch, back: Vec3): number =>
  sample.area * Math.max(0, dot(sample.normal, back));

interface SightLine {
  readonly sample: SurfacePatch;
  readonly area: number;
  isHiddenBy(other: DisplacedBody): boolean;
}

/** The subject's samples that face the eye. */
function sightLines(subject: SampledBodies, shift: Vec3, back: Vec3): SightLine[] {
  const lift = LIFT * Math.min(...subject.bodies.map((body) => body.size));
  return subject.samples
    .filter((sample) => facingArea(sample, back) > 0)
    .map((sample) => {
      const origin = add(add(sample.point, shift), scale(back, lift));
      return {
        sample,
        area: facingArea(sample, back),
        isHiddenBy: (other) => rayHits(other.body, subtract(origin, other.shift), back),
      };
    });
}

const mayHide = ({ body, shift }: DisplacedBody, box: Bounds, back: Vec3): boolean =>
  (blockedInterval(box, back, shifted(body.bounds, shift), 0)?.[1] ?? -1) >= 0;

function possibleOccluders(
  subject: SampledBodies,
  shift: Vec3,
  back: Vec3,
  obstacles: readonly DisplacedBody[],
): DisplacedBody[] {
  const box = shifted(boundsOf(subject.bodies), shift);
  return obstacles.filter((other) => mayHide(other, box, back));
}

const shareOf = (lines: readonly SightLine[], all: readonly SightLine[]): number =>
  sumBy(lines, (line) => line.area) / (sumBy(all, (line) => line.area) || 1);

/** How much of the shifted subject is in sight from the direction `back`, from 0 to 1. */
export function visibleShare(
  subject: SampledBodies,
  shift: Vec3,
  back: Vec3,
  obstacles: readonly DisplacedBody[],
): number {
  const near = possibleOccluders(subject, shift, back, obstacles);
  if (near.length === 0) return 1;
  const lines = sightLines(subject, shift, back);
  const clear = lines.filter((line) => !near.some(line.isHiddenBy));
  return shareOf(clear, lines);
}

export const isInSight = (point: Vec3, back: Vec3, obstacles: readonly DisplacedBody[]): boolean =>
  !obstacles.some(
    (other) =>
      mayHide(other, { min: point, max: point }, back) && rayHits(other.body, subtract(point, other.shift), back),
  );

/** The bodies that each hide more than `share` of the subject. */
export function occluders(
  subject: SampledBodies,
  shift: Vec3,
  back: Vec3,
  obstacles: readonly DisplacedBody[],
  share: number,
): RestingBody[] {
  const lines = sightLines(subject, shift, back);
  const hiddenBy = (other: DisplacedBody): SightLine[] => lines.filter((line) => line.isHiddenBy(other));
  return possibleOccluders(subject, shift, back, obstacles)
    .filter((other) => shareOf(hiddenBy(other), lines) > share)
    .map((other) => other.body);
}

/** The point of a body, as it lies at rest, that is in sight and nearest to its middle. `scene` includes the body. */
export function pointInSight(
  { body, shift }: DisplacedBody,
  scene: readonly DisplacedBody[],
  back: Vec3,
  isWanted: (point: Vec3) => boolean = () => true,
): Vec3 | undefined {
  const subject = { bodies: [body], samples: samplesOf(body) };
  const near = possibleOccluders(subject, shift, back, scene);
  const fromMiddle = ({ sample }: SightLine): number => distance(sample.point, boundsCentre(body.bounds));
  const lines = sightLines(subject, shift, back).sort((a, b) => fromMiddle(a) - fromMiddle(b));
  return lines.find((line) => isWanted(line.sample.point) && !near.some(line.isHiddenBy))?.sample.point;
}
