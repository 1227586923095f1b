import type { z } from 'zod';
import type { Camera } from '../../../core/cameras.js';
import type { Animated } from '../../../core/keys.js';
import { didYouMean } from '../../../core/names.js';
import { DEGREE } from '../../../core/numbers.js';
import { transformPoint, transformVector } from '../../../core/pose.js';
import { distance, normalize, ORIGIN, pointAt, subtract, type Vec2, type Vec3 } from '../../../core/vectors.js';
import { DEFAULT_VIEW, VIEW_NAMES, viewAngles } from '../../../core/view-angles.js';
import { constantValue, derivedValue, type Value } from '../../../laws/value.js';
import { orbitAxes } from '../../../look/camera/view-directions.js';
import type { SceneBuilder } from '../builder.js';
import type { Field } from '../field.js';
import type { CAMERA, CUT } from '../schema/cameras.js';
import type { SceneData } from '../schema/scene.js';
import { wrongChoice } from '../schema/validate.js';
import { DIRECTION } from '../values/colors-and-directions.js';
import { readChanging } from '../values/read-changing.js';
import type { ValueSpec } from '../values/value-spec.js';
import { worldMatrixOf } from '../world-matrix.js';

const DEFAULT_FIELD_OF_VIEW = 40 * DEGREE;
const LENGTH: ValueSpec = { width: 1, unit: 'm', positive: true };
const FIELD_OF_VIEW: ValueSpec = { width: 1, unit: 'rad', positive: true, max: 3, rest: [DEFAULT_FIELD_OF_VIEW] };
const POINT: ValueSpec = { width: 3, unit: 'm' };

type CameraField = Field<z.input<typeof CAMERA>>;

export function addCameras(root: Field<SceneData>, scene: SceneBuilder): void {
  const makers = root
    .at('cameras')
    .entries()
    .map(([name, field]) => readCamera(name, field, scene));
  const cuts = readCuts(root.get('cuts')?.items() ?? [], Object.keys(root.value.cameras ?? {}), scene);
  scene.defer(() => {
    const cameras = makers.map((make) => make());
    // The cuts are a camera of their own, so that `--camera` can still pick the first camera without them.
    if (cuts.length > 0) scene.cameras.push({ ...cameras[0], name: 'cuts', cuts });
    scene.cameras.push(...cameras);
  });
}

function readCuts(
  fields: readonly Field<z.input<typeof CUT>>[],
  names: readonly string[],
  scene: SceneBuilder,
): { time: number; camera: string }[] {
  const cuts = fields.map((field) => {
    const { camera } = field.value;
    if (!names.includes(camera))
      throw field.at('camera').error(`there is no camera "${camera}"`, didYouMean(camera, names));
    const time = scene.values.time(field.at('start'));
    scene.timeline.addOpenEnded(time);
    return { time, camera };
  });
  return cuts.sort((a, b) => a.time - b.time);
}

function readCamera(name: string, field: CameraField, scene: SceneBuilder): () => Camera {
  const read = (key: keyof CameraField['value'], spec: ValueSpec): Value | undefined => {
    const own = field.get(key);
    return own && readChanging(scene.values, own, spec);
  };
  const [follow, ride] = [field.get('follow'), field.get('ride')];
  const centre = follow && scene.values.names.has(`${follow.value}.centre`) ? `${follow.value}.centre` : undefined;
  const target = read('target', POINT) ?? (centre ? scene.values.find(centre) : follow && constantValue(ORIGIN));
  const eye = read('position', POINT) ?? (ride && constantValue(ORIGIN));
  const clash = eye && (['view', 'azimuth', 'elevation', 'extent'] as const).find((key) => field.get(key));
  if (clash) throw field.at(clash).keyError(`a camera that has a position, or rides, takes no "${clash}"`);
  const direction = readDirection(field, scene);
  const [up, extent] = [read('up', DIRECTION), read('extent', { ...LENGTH, width: 2, broadcasts: true })];
  const fieldOfView = read('fieldOfView', FIELD_OF_VIEW);

  return () => {
    const keys = <T extends number | Vec2 | Vec3>(value: Value | undefined): Animated<T> | undefined =>
      value && scene.animated<T>(value, field);
    const inWorld = (value: Value, part: Field<string> | undefined, place = transformPoint): Value => {
      if (!part) return value;
      const matrix = worldMatrixOf(scene.motion(), scene.findPart(part).id);
      return derivedValue([matrix, value], ([m, numbers]) => place(m, pointAt(numbers, 0)), 3);
    };
    const aim = target && inWorld(target, follow);
    const common = {
      name,
      up: keys<Vec3>(up && inWorld(up, ride, transformVector)),
      fieldOfView: keys<number>(fieldOfView),
    };
    if (!eye)
      return { ...common, target: keys<Vec3>(aim), direction: keys<Vec3>(direction), extent: keys<Vec2>(extent) };

    const ends = [inWorld(eye, ride), aim ?? constantValue(ORIGIN)];
    const between = (compute: (from: Vec3, to: Vec3) => readonly number[], width: number): Value =>
      derivedValue(ends, ([from, to]) => compute(pointAt(from, 0), pointAt(to, 0)), width);
    const eyeDistance = between((from, to) => [distance(from, to)], 1);
    if (eyeDistance.at(0)[0] === 0)
      throw field.error(
        'the position of this camera is the same as its target',
        'Give it a "position" and a "target".',
      );
    return {
      ...common,
      fieldOfView: common.fieldOfView ?? DEFAULT_FIELD_OF_VIEW,
      target: keys<Vec3>(ends[1]),
      direction: keys<Vec3>(between((from, to) => normalize(subtract(from, to)), 3)),
      distance: keys<number>(eyeDistance),
    };
  };
}

function readDirection(field: CameraField, scene: SceneBuilder): Value | undefined {
  const given = [field.get('azimuth'), field.get('elevation')];
  if (field.value.view === undefined && !given.some(Boolean)) return undefined;
  const view = viewAngles(field.value.view ?? DEFAULT_VIEW);
  if (!view) throw wrongChoice(field.at('view'), VIEW_NAMES);
  const angles = given.map((own, i) => {
    const rest = [view[i] * DEGREE];
    return own ? readChanging(scene.values, own, { width: 1, unit: 'rad', rest }) : constantValue(rest);
  });
  return derivedValue(angles, ([[a], [e]]) => orbitAxes([a / DEGREE, e / DEGREE], scene.up).back, 3);
}
