import type { Host } from '../core/host.js';
import type { Model } from '../core/model.js';
import { ORIGIN } from '../core/vectors.js';
import { orbitAxes } from '../look/view-directions.js';
import type { Plan } from '../planning/plan.js';
import { type Cast, castOf } from './actors.js';
import { type Shot, shotOf, viewBox } from './shots.js';
import { type Beat, stagePlan } from './staging.js';
import { chooseViewpoints, homeAngles, type Viewpoint } from './viewpoints.js';

/** A plan's steps with their places and views, for a video or a manual. */
export interface Storyboard {
  readonly model: Model;
  readonly plan: Plan;
  readonly cast: Cast;
  readonly beats: readonly Beat[];
  readonly viewpoints: readonly Viewpoint[];
  /** The whole machine, from the home view. */
  readonly finalShot: Shot;
}

/** Raise this whenever the choice of viewpoints changes. */
const VIEWPOINTS_VERSION = 'viewpoints 1';

export async function makeStoryboard(model: Model, plan: Plan, host: Host): Promise<Storyboard> {
  const cast = castOf(model);
  const beats = stagePlan(plan, cast);
  const angles = homeAngles(model.up);
  const key = [VIEWPOINTS_VERSION, JSON.stringify([model.up, angles, plan.steps]), ...contentOf(cast)];
  const viewpoints = await host.cached(key, async () =>
    chooseViewpoints(beats, model.up, (fraction) => host.progress('Placing the camera', fraction)),
  );
  const everything = [...cast.values()].map((actor) => ({ actor, shift: ORIGIN }));
  const finalShot = shotOf(viewBox(everything, orbitAxes(angles, model.up)), angles, model.up);
  return { model, plan, cast, beats, viewpoints, finalShot };
}

/** All that the actors' geometry consists of, as the pieces of a cache key. */
export function contentOf(cast: Cast): (string | Uint8Array)[] {
  const placed = [...cast.values()].flatMap(({ id, meshes }) => meshes.map((one) => ({ id, ...one })));
  const numbers = new Map([...new Set(placed.map(({ mesh }) => mesh))].map((mesh, i) => [mesh, i]));
  const arrays = [...numbers.keys()].flatMap((mesh) => [mesh.positions, mesh.indices]);
  return [
    JSON.stringify(placed.map(({ id, mesh, matrix }) => [id, numbers.get(mesh), matrix])),
    ...arrays.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength)),
  ];
}
