import { type Animation, type ExplodeOffset, makeAnimation } from '../../core/animation.js';
import type { Anchor, Annotation } from '../../core/annotations.js';
import { makeKeys } from '../../core/keys.js';
import type { ListedPart } from '../../core/listed-part.js';
import type { Model } from '../../core/model.js';
import type { Interval } from '../../core/numbers.js';
import { composePoses, IDENTITY_POSE, type Pose } from '../../core/pose.js';
import { add, type Color, clamp, length, normalize, subtract, type Vec3 } from '../../core/vectors.js';
import { orbitAxes } from '../../look/camera/view-directions.js';
import { displacementAt } from '../../planning/legs.js';
import type { Leg, Plan } from '../../planning/plan.js';
import { faultsOf } from '../../planning/plan-faults.js';
import { type BodyMap, bodiesOf, type RestingBody } from '../actors.js';
import { emptyKeys, legSpans, tracksOf, travelKeys } from '../body-keys.js';
import { guidePoint } from '../guide-lines.js';
import { isTilt, waypoints } from '../paths.js';
import type { Explosion } from './explosion.js';
import { type ExplodeMotion, finalShift } from './explosion-layout.js';

const SECONDS = { opening: 0.6, allSteps: 9, minStep: 0.15, maxStep: 0.9, balloons: 0.4, ending: 2.5 };
/** Many guides show at once, so they are quieter than a step's. This grey suits both themes. */
const GUIDE_COLOR: Color = [0.5, 0.54, 0.6];

export const explodeOffsets = ({ layout }: Explosion): ExplodeOffset[] =>
  [...layout].map(([part, motions]) => ({ part, offset: finalShift(motions) }));

/** The parts come out in the order of disassembly and stay in view, with guide lines and numbered balloons. */
export function directExplosion(
  model: Model,
  plan: Plan,
  bodyMap: BodyMap,
  explosion: Explosion,
  list: readonly ListedPart[],
): Animation {
  const motions = [...new Set([...explosion.layout.values()].flat())];
  const steps = [...new Set(motions.map((motion) => motion.step))].sort((a, b) => b - a);
  const seconds = clamp(SECONDS.allSteps / steps.length, SECONDS.minStep, SECONDS.maxStep);
  const startOf = (place: number): number => SECONDS.opening + place * seconds;
  const spans = new Map(
    steps.map((step, i) => {
      const paths = motions.filter((motion) => motion.step === step).map((motion) => motion.path);
      return [step, legSpans([startOf(i), startOf(i + 1)], paths)];
    }),
  );
  const apart = startOf(steps.length);
  const motionsOf = (body: RestingBody): readonly ExplodeMotion[] => explosion.layout.get(body.id) ?? [];

  const guides = motions.map((motion): Annotation => {
    const bodies = bodiesOf(bodyMap, motion.movers);
    const [[start, end]] = spans.get(motion.step) ?? [];
    // The line starts where the part sat, which goes on moving with what it sat in.
    const carriers = motionsOf(bodies[0]).filter(
      (other) => bodies.every((body) => motionsOf(body).includes(other)) && other !== motion,
    );
    const seat = displacementKeys(bodies[0], carriers, spans, { turns: false });
    const pointAt = (point: Vec3, movesWith: string): Anchor => ({
      movesWith,
      point: makeKeys(seat.map(([time, pose]) => [time, add(point, pose.position)])),
    });
    const host =
      plan.steps[motion.step].moves.find(({ parts }) => parts[0] === motion.movers[0])?.seat?.hosts[0] ?? bodies[0].id;
    const middle = guidePoint(bodies, motion.path);
    const points = waypoints(motion.path, middle).map((shift, i) =>
      pointAt(add(middle, shift), i === 0 ? host : bodies[0].id),
    );
    return {
      type: 'line',
      style: 'guide',
      color: GUIDE_COLOR,
      points,
      start,
      opacity: makeKeys([
        [start, 0],
        [end, 1],
      ]),
    };
  });
  const opacity = makeKeys([
    [apart, 0],
    [apart + SECONDS.balloons, 1],
  ]);
  const balloons = list.flatMap(({ parts }, i): Annotation[] => {
    const id = parts.find((part) => explosion.inSight.has(part));
    const point = explosion.inSight.get(id ?? '');
    if (id === undefined || !point) return [];
    const at = { point: add(point, finalShift(explosion.layout.get(id))), movesWith: id };
    return [{ type: 'balloon', text: String(i + 1), at, start: apart, opacity }];
  });

  return makeAnimation(model, {
    end: apart + SECONDS.ending,
    tracks: [...bodyMap.values()].flatMap((body) => {
      const displacements = displacementKeys(body, motionsOf(body), spans, { turns: true });
      return tracksOf({ ...emptyKeys(body), displacements });
    }),
    cameras: [{ name: 'exploded', direction: orbitAxes(explosion.angles, model.up).back }],
    annotations: [...guides, ...balloons],
    partsList: list,
    planFaults: faultsOf(plan),
  });
}

/** The same shift in all, for a part that is only carried along. It makes up for the turns in the last of them. */
function withoutTurns(path: readonly Leg[]): Leg[] {
  const slides = path.map(({ direction, distance }) => ({ direction, distance }));
  const lastTurn = path.findLastIndex(isTilt);
  if (lastTurn < 0) return slides;
  const missing = subtract(displacementAt(path).position, displacementAt(slides).position);
  return slides.with(lastTurn, { direction: normalize(missing), distance: length(missing) });
}

/** Only a part's own move turns it. */
function displacementKeys(
  body: RestingBody,
  motions: readonly ExplodeMotion[],
  spans: ReadonlyMap<number, Interval[]>,
  { turns }: { turns: boolean },
): [number, Pose][] {
  const keys: [number, Pose][] = [[0, IDENTITY_POSE]];
  for (const { step, path, movers } of motions) {
    const [, before] = keys[keys.length - 1];
    const legs = turns && movers.includes(body.id) ? relocated(path, before.position) : withoutTurns(path);
    for (const [time, pose] of travelKeys(body, legs, spans.get(step) ?? []))
      keys.push([time, composePoses(pose, before)]);
  }
  return keys;
}

/** The same path for a part that has been carried away, with its subassembly. */
const relocated = (path: readonly Leg[], shift: Vec3): Leg[] =>
  path.map((leg) => (leg.turn ? { ...leg, turn: { ...leg.turn, point: add(leg.turn.point, shift) } } : leg));
