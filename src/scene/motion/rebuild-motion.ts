import { type Animation, makeAnimation } from '../../core/animation.js';
import type { Annotation } from '../../core/annotations.js';
import { EMPTY_BOUNDS, pointBounds, unite } from '../../core/bounds.js';
import type { Model } from '../../core/model.js';
import { transformVector } from '../../core/pose.js';
import { type PartState, sample } from '../../core/sample.js';
import type { Context } from '../../core/source.js';
import { add, dot, scale, type Vec2 } from '../../core/vectors.js';
import { type CameraMove, cameraThrough } from '../../directing/camera/camera-path.js';
import { framingOf, type StepFraming } from '../../directing/camera/framings.js';
import { shares } from '../../directing/easing.js';
import { hullsOf } from '../../look/camera/hulls.js';
import { axesToward, orbitAngles, orbitAxes } from '../../look/camera/view-directions.js';
import { fractureModel, pieceModel } from '../../rebuild/fracture-model.js';
import { animateRebuild } from '../../rebuild/rebuild.js';
import { rebuildSettingsFrom, settingsFrom } from '../../rebuild/settings.js';

/** The opening view has this azimuth and elevation in the work area, in degrees, on the side of the first robot. */
const VIEW: Vec2 = [-30, 24];
const WORKING_VIEW: Vec2 = [-42, 20];
/** The camera shows the whole work area for this many pieces, and then moves in to the object. */
const WIDE_VIEW_PIECES = 3;
const MOVE_SECONDS = 2.5;
/** The opening view is framed round this many samples of the motion. */
const FRAMING_SAMPLES = 120;

/** The model broken into pieces, which stay in their places. */
export async function fractured(model: Model, context: Context): Promise<Animation> {
  const broken = await fractureModel(model, settingsFrom(context.options), context);
  return makeAnimation(pieceModel(model, broken.site, broken.pieces), { colorsHaveMeaning: true });
}

/** The rebuild with captions, and a camera that starts on the whole work area and closes in on the object. */
export async function directRebuild(model: Model, context: Context): Promise<Animation> {
  const animation = await animateRebuild(model, rebuildSettingsFrom(context.options), context);
  const { steps, end } = animation;
  const [workArea] = sample(animation, 0).parts;
  const framingAround = (view: Vec2, frames: readonly (readonly PartState[])[]): StepFraming => {
    const axes = axesToward(transformVector(workArea.matrix, orbitAxes(view, 'z').back), model.up);
    const inView = (parts: readonly PartState[]): number[] =>
      hullsOf(parts).flatMap((hull) =>
        hull.flatMap((point) => [dot(point, axes.right), dot(point, axes.up), dot(point, axes.back)]),
      );
    const box = frames.map((parts) => pointBounds(inView(parts))).reduce(unite, EMPTY_BOUNDS);
    return framingOf(box, orbitAngles(axes, model.up), model.up);
  };
  const isPiece = ({ part }: PartState): boolean => part.id.startsWith('piece-');
  const wideUntil = steps[Math.min(WIDE_VIEW_PIECES, steps.length) - 1].end;
  const built = sample(animation, end).parts.filter(isPiece);
  const opening = shares(FRAMING_SAMPLES).map((share) => sample(animation, share * wideUntil).parts);
  const wide = framingAround(VIEW, [built, ...opening]);
  const whole = framingAround(WORKING_VIEW, [built]);
  const closing = steps[steps.length - 1].end;
  const moves: CameraMove[] = [{ span: [closing, closing + MOVE_SECONDS], to: whole }];
  if (wideUntil + MOVE_SECONDS < closing)
    moves.unshift({ span: [wideUntil, wideUntil + MOVE_SECONDS], to: withHeadroom(whole, model) });
  const captions = steps.map(
    ({ start, end }, i): Annotation => ({ type: 'caption', text: `Piece ${i + 1} of ${steps.length}`, start, end }),
  );
  return {
    ...animation,
    end: end + MOVE_SECONDS,
    cameras: [cameraThrough(wide, moves, model.up)],
    annotations: [...animation.annotations, ...captions],
  };
}

/** Leaves room above and round the object for the wrists and the hand-over. */
function withHeadroom({ angles, turn, target, extent }: StepFraming, { up }: Model): StepFraming {
  const room = Math.max(...extent);
  return {
    angles,
    turn,
    target: add(target, scale(orbitAxes(angles, up).up, 0.42 * room)),
    extent: [extent[0] + room, extent[1] + room],
  };
}
