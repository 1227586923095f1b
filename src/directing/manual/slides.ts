// What the pictures of a manual show, other than those of its steps.
import { type Bounds, boundsCentre, boundsSize } from '../../core/bounds.js';
import { sortBy } from '../../core/collections.js';
import type { ListedPart } from '../../core/listed-part.js';
import type { ShownPart, Slide } from '../../core/manual.js';
import { add, cross, ORIGIN, perpendicular, scale, type UpAxis, type Vec3 } from '../../core/vectors.js';
import { type Axes, orbitAxes } from '../../look/camera/view-directions.js';
import { type BodyMap, bodiesOf, type RestingBody } from '../actors.js';
import { viewBox } from '../camera/framings.js';
import { areaShown, candidateAngles, usualAngles } from '../camera/step-views.js';
import type { Explosion } from '../explode/explosion.js';
import { finalShift } from '../explode/explosion-layout.js';
import { guidePoint } from '../guide-lines.js';
import { waypoints } from '../paths.js';
import type { DisplacedBody } from '../steps/step-layout.js';
import { detailInSight } from '../visibility/detail.js';
import { samplesOf } from '../visibility/surface-samples.js';

/** The usual view of a part wins unless another one scores this many times as much. */
const CLEARLY_BETTER = 1.15;
/** These are best known by their holes, so they are printed as seen along their axes. */
const FLAT_KINDS: readonly (string | undefined)[] = ['nut', 'washer', 'retaining ring', 'bearing'];

export const atRest = (bodies: Iterable<RestingBody>): DisplacedBody[] =>
  [...bodies].map((body) => ({ body, shift: ORIGIN }));

export const shownAs = (bodies: readonly DisplacedBody[], role: ShownPart['role']): ShownPart[] =>
  bodies.map(({ body, shift }) => ({ id: body.id, shift, role }));

/** `box` is along the axes. */
export function framed(box: Bounds, axes: Axes): Pick<Slide, 'axes' | 'target' | 'extent'> {
  const [[x, y, z], [width, height]] = [boundsCentre(box), boundsSize(box)];
  const { right, up, back } = axes;
  return { axes, target: add(add(scale(right, x), scale(up, y)), scale(back, z)), extent: [width, height] };
}

export const wholeSlide = (bodies: readonly DisplacedBody[], axes: Axes): Slide => ({
  ...framed(viewBox(bodies, axes), axes),
  shown: shownAs(bodies, 'plain'),
});

/** A part alone, from the side that shows most of its features. That tells a nearly symmetric part's two ends apart. */
export function partSlide(bodies: readonly RestingBody[], up: UpAxis): Slide {
  const samples = bodies.flatMap(samplesOf);
  const views = candidateAngles(usualAngles(up)).map((angles) => orbitAxes(angles, up));
  const [axes] = sortBy(
    views,
    (view) =>
      -(view === views[0] ? CLEARLY_BETTER : 1) * areaShown(samples, view.back) * detailInSight(bodies, view.back),
  );
  return wholeSlide(atRest(bodies), axes);
}

/** A screw from the side, or a nut along its axis. */
export function trueSizeSlide(bodies: readonly RestingBody[], { kind, axis }: ListedPart): Slide | undefined {
  if (!axis || bodies.some(({ state }) => state.part.sizeIsGuessed)) return undefined;
  const across = perpendicular(axis);
  const [right, back] = FLAT_KINDS.includes(kind) ? [across, axis] : [axis, across];
  return wholeSlide(atRest(bodies), { right, up: cross(back, right), back });
}

export function explodedSlide(explosion: Explosion, bodyMap: BodyMap, list: readonly ListedPart[], up: UpAxis): Slide {
  const { layout, angles, inSight } = explosion;
  const scene = [...bodyMap.values()].map((body) => ({ body, shift: finalShift(layout.get(body.id)) }));
  const guides = [...new Set([...layout.values()].flat())].map((motion) => {
    const bodies = bodiesOf(bodyMap, motion.movers);
    // The line starts where the part sat, which has moved with what it sat in.
    const carriers = layout
      .get(bodies[0].id)
      ?.filter((other) => other !== motion && bodies.every(({ id }) => layout.get(id)?.includes(other)));
    const middle = guidePoint(bodies, motion.path);
    return waypoints(motion.path, middle).map((shift): Vec3 => add(add(middle, shift), finalShift(carriers)));
  });
  const balloons = list.flatMap(({ parts }, i) => {
    const id = parts.find((part) => inSight.has(part)) ?? '';
    const point = inSight.get(id);
    return point ? { text: String(i + 1), point: add(point, finalShift(layout.get(id))) } : [];
  });
  return { ...wholeSlide(scene, orbitAxes(angles, up)), guides, balloons };
}
