import { cheapestSequence } from '../../core/cheapest-sequence.js';
import { sumBy } from '../../core/collections.js';
import { rotate } from '../../core/pose.js';
import {
  add,
  clamp,
  cross,
  dot,
  length,
  scale,
  type UpAxis,
  upVector,
  type Vec2,
  type Vec3,
} from '../../core/vectors.js';
import { DEFAULT_VIEW } from '../../core/view-angles.js';
import type { SurfacePatch } from '../../geometry/triangles.js';
import { axesToward, orbitAngles, orbitAxes, viewAxes } from '../../look/camera/view-directions.js';
import type { RestingBody } from '../actors.js';
import { guidePoint } from '../guide-lines.js';
import { pathLength, shiftAlong } from '../paths.js';
import type { MoveLayout, StepLayout } from '../steps/step-layout.js';
import { detailInSight } from '../visibility/detail.js';
import { samplesOf } from '../visibility/surface-samples.js';
import {
  facingArea,
  isInSight,
  occluders,
  type SampledBodies,
  sampleBodies,
  visibleShare,
} from '../visibility/visibility.js';
import { axesForUp, turnFor } from './turned-view.js';

/** Where a step is seen from, and what must turn see-through for that. */
export interface StepView {
  /** Azimuth and elevation, in degrees. */
  readonly angles: Vec2;
  readonly ghosts: readonly string[];
}

/** A move should be in sight at these fractions of its path from the seat, each of which counts by its weight. */
const CHECKPOINTS = [
  { share: 0, weight: 0.45 },
  { share: 0.4, weight: 0.35 },
  { share: 1, weight: 0.2 },
];
const SAMPLES_PER_STEP = 96;
const MIN_SAMPLES = 32;
const MAX_SCORED_MOVES = 8;
/** The views from high above have this elevation, in degrees. */
const HIGH_ELEVATION = 52;
/** The twin of the usual view is taken if it shows this many times the area. */
const CLEARLY_MORE = 1.08;

/** Leaving the home view, a low or high view, and each turn cost these fractions of a step's best score. */
const COST = { perHalfTurnFromHome: 0.1, below: 0.12, high: 0.05, turn: 0.4, perHalfTurn: 0.25 };
/** A move is hidden if less than these fractions are in sight. What then hides more than `occluderShare` is ghosted. */
const HIDDEN = { seat: 0.015, onTheWay: 0.25, occluderShare: 0.12 };
/** Hidden arrow tips take `weight` off a view's score. A tip is tested `lift` of the part's size before its seat. */
const TARGETS = { maxCount: 4, weight: 0.45, lift: 0.05 };

export const usualAngles = (up: UpAxis): Vec2 => orbitAngles(viewAxes(DEFAULT_VIEW, up), up);

/** The usual view, or its twin nearer the side where that shows clearly more, as it does of a long machine. */
export function homeAnglesFor(bodies: readonly RestingBody[], up: UpAxis): Vec2 {
  const usual = usualAngles(up);
  const twin: Vec2 = [90 - usual[0], usual[1]];
  const [fromUsual, fromTwin] = [usual, twin].map((angles) =>
    areaShown(bodies.flatMap(samplesOf), orbitAxes(angles, up).back),
  );
  return fromTwin > CLEARLY_MORE * fromUsual ? twin : usual;
}

export const areaShown = (samples: readonly SurfacePatch[], back: Vec3): number =>
  sumBy(samples, (sample) => facingArea(sample, back));

/** The home view, and its mirror images round the model, from above, from high above and from below. */
export function candidateAngles([azimuth, elevation]: Vec2): Vec2[] {
  const azimuths = [0, 90, 180, 270].flatMap((side) => [side + azimuth, side - azimuth]);
  return [elevation, HIGH_ELEVATION, -elevation].flatMap((height) => azimuths.map((turn): Vec2 => [turn, height]));
}

/** Chooses the sequence of views that shows the steps best with the least turning, and ends near home. */
export function chooseViews(
  layouts: readonly StepLayout[],
  home: Vec2,
  up: UpAxis,
  onProgress: (fraction: number) => void,
): StepView[] {
  const angles = candidateAngles(home);
  const backs = angles.map((pair) => orbitAxes(pair, up).back);
  const halfTurns = (a: number, b: number): number => Math.acos(clamp(dot(backs[a], backs[b]), -1, 1)) / Math.PI;
  const bias = angles.map(([, elevation], k) => {
    const height = elevation < 0 ? COST.below : elevation === HIGH_ELEVATION ? COST.high : 0;
    return height + COST.perHalfTurnFromHome * halfTurns(0, k);
  });
  const costs = layouts.map((layout, i) => {
    onProgress(i / layouts.length);
    const scores = scoreViews(
      layout,
      angles.map((pair) => axesForUp(pair, up, layout.up).back),
    );
    const best = Math.max(...scores);
    return scores.map((score, k) => (best > 0 ? 1 - score / best : 0) + bias[k]);
  });
  const atHome = angles.map((_, k) => (k === 0 ? 0 : Infinity));
  const route = cheapestSequence([...costs, atHome], (a, b) =>
    a === b ? 0 : COST.turn + COST.perHalfTurn * halfTurns(a, b),
  );
  return layouts.map((layout, i) => {
    const chosen = askedAngles(layout, up) ?? angles[route[i]];
    return { angles: chosen, ghosts: ghostsFor(layout, axesForUp(chosen, up, layout.up).back) };
  });
}

/** A step's `view` names a side of the model, as `--view` does. The work still lies as it does on the bench. */
function askedAngles({ step: { view }, up }: StepLayout, upAxis: UpAxis): Vec2 | undefined {
  if (view === undefined) return undefined;
  const [x, y, z, w] = turnFor(up, upAxis);
  const asked = viewAxes(view, upAxis);
  const [back, top] = [asked.back, asked.up].map((axis) => rotate([-x, -y, -z, w], axis));
  const isVertical = length(cross(back, upVector(upAxis))) < 1e-6;
  return orbitAngles(axesToward(back, upAxis, isVertical ? top : undefined), upAxis);
}

function scoredMoves({ moves }: StepLayout): { move: MoveLayout; subject: SampledBodies }[] {
  const stride = Math.ceil(moves.length / MAX_SCORED_MOVES);
  const scored = moves.filter((move, i) => i % stride === 0 && move.bodies.length > 0);
  const samples = Math.max(MIN_SAMPLES, Math.floor(SAMPLES_PER_STEP / scored.length));
  return scored.map((move) => ({ move, subject: sampleBodies(move.bodies, samples) }));
}

const checkpointShift = (layout: StepLayout, move: MoveLayout, share: number): Vec3 =>
  add(layout.shift, shiftAlong(move.path, share, guidePoint(move.bodies, move.path)));

function scoreViews(layout: StepLayout, backs: readonly Vec3[]): number[] {
  const moves = scoredMoves(layout);
  // The side with most detail shows which way round a nearly symmetric part goes.
  const details = backs.map((back) => (moves.length > 0 ? detailInSight(moves[0].move.bodies, back) : 1));
  const byMove = moves.map(({ move, subject }) => {
    const areas = backs.map((back) => areaShown(subject.samples, back));
    const fullest = Math.max(...areas) || 1;
    return backs.map((back, k) => {
      // The root makes a glimpse, such as a screw's head, count for much more than nothing.
      const shareAt = (share: number): number =>
        visibleShare(subject, checkpointShift(layout, move, share), back, layout.joined);
      const seen = sumBy(CHECKPOINTS, ({ share, weight }) => weight * Math.sqrt(shareAt(share)));
      return (
        seen *
        legibility(move, back) *
        targetsInSight(layout, move, back) *
        (areas[k] / fullest) ** 0.2 *
        details[k] ** 0.2
      );
    });
  });
  return backs.map((_, k) => {
    const scores = byMove.map((ofMove) => ofMove[k]);
    return scores.length > 0 ? (0.6 * scores.reduce((a, b) => a + b)) / scores.length + 0.4 * Math.min(...scores) : 0;
  });
}

/** Motion shows across the line of sight, and a seat shows from the side on which the part enters it. */
function legibility({ path }: MoveLayout, back: Vec3): number {
  if (pathLength(path) === 0) return 1;
  const across = sumBy(path, (leg) => leg.distance * length(cross(leg.direction, back))) / pathLength(path);
  return (0.45 + 0.55 * across) * (dot(path[0].direction, back) < 0 ? 0.72 : 1);
}

/** An arrow that ends on a hidden hole says little. */
function targetsInSight({ shift, joined }: StepLayout, { seat, path, bodies }: MoveLayout, back: Vec3): number {
  const targets = (seat?.guides ?? []).filter(({ isCorner }) => !isCorner).slice(0, TARGETS.maxCount);
  if (targets.length === 0) return 1;
  const lift = add(shift, scale(path[0].direction, TARGETS.lift * Math.min(...bodies.map(({ size }) => size))));
  const seen = targets.filter(({ to }) => isInSight(add(to, lift), back, joined));
  return 1 - TARGETS.weight * (1 - seen.length / targets.length);
}

/** Of like parts, those in sight show what the others do, so nothing is ghosted unless most are hidden. */
function ghostsFor(layout: StepLayout, back: Vec3): string[] {
  const byMove = scoredMoves(layout).map(({ move }) => {
    const subject = sampleBodies(move.bodies, SAMPLES_PER_STEP);
    return CHECKPOINTS.slice(0, 2).flatMap(({ share }) => {
      const shift = checkpointShift(layout, move, share);
      const isHidden =
        visibleShare(subject, shift, back, layout.joined) < (share === 0 ? HIDDEN.seat : HIDDEN.onTheWay);
      return isHidden ? occluders(subject, shift, back, layout.joined, HIDDEN.occluderShare) : [];
    });
  });
  const hidden = byMove.filter((bodies) => bodies.length > 0);
  return 2 * hidden.length > byMove.length ? [...new Set(hidden.flat().map((body) => body.id))] : [];
}
