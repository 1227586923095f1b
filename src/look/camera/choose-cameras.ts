import type { Animation } from '../../core/animation.js';
import { type Bounds, boundsCentre, boundsSize, EMPTY_BOUNDS, isEmpty, unite } from '../../core/bounds.js';
import { type Camera, TURNTABLE } from '../../core/cameras.js';
import { InputError } from '../../core/errors.js';
import { type Animated, isKeys, makeKeys, numberAt, vectorAt } from '../../core/keys.js';
import { didYouMean, listNames } from '../../core/names.js';
import { pointAt, type Vec2, type Vec3 } from '../../core/vectors.js';
import { DEFAULT_VIEW, viewAngles } from '../../core/view-angles.js';
import { partPath } from '../annotation/trails.js';
import type { FilmRequest } from '../film-request.js';
import { findParts } from '../overrides.js';
import { axesAt, type CameraOrientation, type FramedCamera } from './framed-camera.js';
import { axesTravelled, centred, extentAround, radiusAround, smoothPath, travels } from './framing.js';
import { evenTimes, type FramingSample } from './framing-samples.js';
import { boundsOf, isFinitePoint } from './hulls.js';
import { FIELD_OF_VIEW } from './lens.js';
import { orbitAngles, orbitAxes, viewAxes } from './view-directions.js';

export interface ChosenCameras {
  /** One for each view. */
  readonly cameras: readonly FramedCamera[];
  /** The bounds of everything that the film shows. */
  readonly bounds: Bounds;
  /** The longest side that the model has at any one time. */
  readonly modelSize: number;
  /** Whether the model travels with no camera of its own, and so needs a ground to move against. */
  readonly needsGround: boolean;
}

/** A camera that follows a travelling model smooths its motion over this many seconds of video. */
const FOLLOW_SECONDS = 0.6;
/** With `--follow` it smooths over fewer seconds, because the part must stay near the middle. */
const CLOSE_FOLLOW_SECONDS = 0.2;
const FOLLOW_SAMPLES = 400;

/** Completes the input's camera, or makes one, so that it shows every sample. */
export function chooseCameras(request: FilmRequest, samples: readonly FramingSample[]): ChosenCameras {
  const { options } = request;
  const { animation } = request.runs[0];
  const boxes = samples.map(({ points }) => boundsOf(points));
  const bounds = boxes.reduce(unite, EMPTY_BOUNDS);
  const modelSize = Math.max(...boxes.flatMap(boundsSize));

  const path =
    options.follow === undefined
      ? travelPath(request, samples, boxes, modelSize)
      : followedPath(request, animation, options.follow);

  const frameCamera = (camera: Camera | undefined, view: string | undefined): FramedCamera => {
    // A camera's framing holds only for its own direction and target, and for the poses that it was made for.
    const isReframed = Boolean(view || options.follow || options.explode) || wantsOwnFraming(request, camera);
    const given: Partial<Camera> | undefined = isReframed ? { fieldOfView: camera?.fieldOfView } : camera;
    const target = options.target ?? given?.target ?? path ?? boundsCentre(bounds);
    const isAimed = (options.target ?? options.follow ?? given?.target) !== undefined;
    const turning = orientationOf(animation, camera, view);
    // Every pose of a still strobe is seen from where the camera ends up.
    const orientation = isStillStrobe(request) ? heldAt(turning, request.playback.stillTime) : turning;
    return completeShot(samples, orientation, { ...given, target }, { isAimed, perspective: options.perspective });
  };
  const camera = pickCamera(animation, options.camera);
  const cuts = (): FramedCamera['cuts'] =>
    showsManyPoses(request) && options.camera === undefined
      ? undefined
      : camera?.cuts?.map(({ time, camera: name }) => ({
          time,
          camera: frameCamera(pickCamera(animation, name), undefined),
        }));
  const cameras = options.view
    ? onOneScale(options.view.map((view) => frameCamera(camera, view)))
    : [{ ...frameCamera(camera, undefined), cuts: cuts() }];
  const isDirected = options.follow === undefined && camera?.target !== undefined;
  return { cameras, bounds, modelSize, needsGround: !isDirected && travels(boundsSize(bounds), modelSize) };
}

const isStillStrobe = ({ still, options }: FilmRequest): boolean =>
  still && options.strobe !== undefined && options.strip === undefined && !options.contactSheet;

/** Poses can only be compared through one camera. A contact sheet shows the film as it was cut. */
const showsManyPoses = ({ still, options }: FilmRequest): boolean =>
  still && !options.contactSheet && (options.strobe ?? options.strip) !== undefined;

const heldAt = ({ upAxis, direction, up }: CameraOrientation, time: number): CameraOrientation => ({
  upAxis,
  direction: vectorAt(direction, time),
  up: up && vectorAt(up, time),
});

/** A figure or a comparison is framed for what it shows, unless the user chose the camera or it stands at a fixed place. */
function wantsOwnFraming(request: FilmRequest, camera: Camera | undefined): boolean {
  const { runs, still, options } = request;
  const isFigure = options.strobe !== undefined || (still && (options.strip !== undefined || options.crop === true));
  // A directed assembly keeps its close-ups; a camera made for one run's motion would lose the others.
  const isComparison = runs.length > 1 && runs[0].animation.steps.length === 0;
  // A moving camera would lose sight of the earlier poses.
  const moves = [camera?.target, camera?.direction].some((value) => value !== undefined && isKeys(value));
  const isPlaced = camera?.distance !== undefined && !(moves && isStillStrobe(request));
  return (isFigure || isComparison) && options.camera === undefined && !isPlaced;
}

function pickCamera({ cameras }: Animation, name: string | undefined): Camera | undefined {
  const camera = name === undefined ? cameras[0] : cameras.find((one) => one.name === name);
  if (camera || name === undefined) return camera;
  const names = cameras.map((one) => one.name);
  const choices = names.length > 0 ? `The cameras are ${listNames(names)}.` : 'This input has none; try --view.';
  throw new InputError(`there is no camera "${name}"`, { advice: didYouMean(name, names) ?? choices });
}

function orientationOf(
  { model, start }: Animation,
  camera: Camera | undefined,
  view: string | undefined,
): CameraOrientation {
  const upAxis = model.up;
  const direction = camera?.direction;
  if (direction && !view) return { upAxis, direction, up: camera.up };
  const angles = view && viewAngles(view);
  if (!angles || camera?.name !== TURNTABLE || !direction || !isKeys(direction)) {
    const { back, up } = viewAxes(view ?? DEFAULT_VIEW, upAxis);
    return { upAxis, direction: back, up: view ? up : camera?.up };
  }
  // A turntable still circles, but starts from the view that was asked for.
  const azimuthOf = (toward: Vec3): number => orbitAngles(axesAt({ upAxis, direction: toward }, start), upAxis)[0];
  const first = azimuthOf(vectorAt<Vec3>(direction, start));
  const turned = Array.from(direction.times, (time, i) => {
    const azimuth = angles[0] + azimuthOf(pointAt(direction.values, i)) - first;
    return { time, ...orbitAxes([azimuth, angles[1]], upAxis) };
  });
  return {
    upAxis,
    direction: makeKeys(turned.map(({ time, back }) => [time, back])),
    up: makeKeys(turned.map(({ time, up }) => [time, up])),
  };
}

function travelPath(
  { playback, options }: FilmRequest,
  samples: readonly FramingSample[],
  boxes: readonly Bounds[],
  modelSize: number,
): Animated<Vec3> | undefined {
  if (options.strobe !== undefined) return undefined;
  const centres = samples.flatMap(({ time }, i) =>
    isEmpty(boxes[i]) ? [] : [[time, boundsCentre(boxes[i])] as const],
  );
  if (centres.length < 2 || !travels(boundsSize(boxes.reduce(unite)), modelSize)) return undefined;
  const pathSize = boundsSize(boundsOf(centres.map(([, centre]) => centre)));
  return smoothPath(centres, FOLLOW_SECONDS * playback.speed, axesTravelled(pathSize, modelSize));
}

function followedPath({ playback }: FilmRequest, animation: Animation, pattern: string): Animated<Vec3> | undefined {
  const path = partPath(animation, findParts([animation.model], pattern, '--follow')[0]);
  const times = evenTimes(playback.from, playback.to, FOLLOW_SAMPLES);
  const positions = times
    .map((time) => [time, vectorAt<Vec3>(path, time)] as const)
    .filter(([, position]) => isFinitePoint(position));
  return positions.length > 0 ? smoothPath(positions, CLOSE_FOLLOW_SECONDS * playback.speed) : undefined;
}

function completeShot(
  samples: readonly FramingSample[],
  orientation: CameraOrientation,
  given: Partial<Camera> & Pick<FramedCamera, 'target'>,
  { isAimed, perspective }: { isAimed: boolean; perspective: boolean | undefined },
): FramedCamera {
  const { fieldOfView, distance } = given;
  if (given.extent && (!perspective || fieldOfView !== undefined))
    return { ...orientation, target: given.target, extent: given.extent, fieldOfView, distance };

  let target = isAimed ? given.target : centred(samples, { ...orientation, target: given.target });
  const ownAngle = fieldOfView === undefined ? undefined : numberAt(fieldOfView, samples[0].time);
  const angle = ownAngle ?? (perspective ? FIELD_OF_VIEW : undefined);
  const standoff = angle === undefined ? undefined : radiusAround(samples, target) / Math.sin(angle / 2);
  if (standoff !== undefined && !isAimed) target = centred(samples, { ...orientation, target, standoff });
  const extent = given.extent ?? extentAround(samples, { ...orientation, target, standoff });
  return { ...orientation, target, extent, fieldOfView, distance, standoff };
}

/** As in a technical drawing, the views of one model share a scale. */
function onOneScale(cameras: readonly FramedCamera[]): FramedCamera[] {
  const extents = cameras.flatMap(({ extent }) => (isKeys(extent) ? [] : [extent]));
  const extent: Vec2 = [Math.max(...extents.map(([width]) => width)), Math.max(...extents.map(([, height]) => height))];
  return cameras.map((camera) => (isKeys(camera.extent) ? camera : { ...camera, extent }));
}
