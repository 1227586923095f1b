import type { Host } from '../core/host.js';
import type { Model } from '../core/model.js';
import { ORIGIN, upVector } from '../core/vectors.js';
import type { Plan } from '../planning/plan.js';
import { type BodyMap, contentOf } from './actors.js';
import { framingOf, type StepFraming, viewBox } from './camera/framings.js';
import { chooseViews, homeAnglesFor, type StepView } from './camera/step-views.js';
import { turnedAxes, turnFor } from './camera/turned-view.js';
import { layOutSteps, type StepLayout, withRemovals } from './steps/step-layout.js';

/** A plan's steps with their places and views, for a video or a manual. */
export interface Storyboard {
  readonly model: Model;
  readonly plan: Plan;
  readonly bodyMap: BodyMap;
  readonly layouts: readonly StepLayout[];
  readonly views: readonly StepView[];
  /** The whole machine, from the home view. */
  readonly finalFraming: StepFraming;
}

export async function makeStoryboard(model: Model, plan: Plan, bodyMap: BodyMap, host: Host): Promise<Storyboard> {
  const fitted = layOutSteps(plan, bodyMap, upVector(model.up));
  const layouts = plan.replaces ? withRemovals(fitted) : fitted;
  const angles = homeAnglesFor([...bodyMap.values()], model.up);
  const key = [model.up, angles, plan.steps, plan.replaces, contentOf(bodyMap)];
  const views = await host.cached('viewpoints', key, async () =>
    chooseViews(layouts, angles, model.up, (fraction) => host.progress('Placing the camera', fraction)),
  );
  const everything = [...bodyMap.values()].map((body) => ({ body, shift: ORIGIN }));
  const turn = turnFor(upVector(plan.upright ?? model.up), model.up);
  const finalFraming = framingOf(viewBox(everything, turnedAxes(angles, model.up, turn)), angles, model.up, turn);
  return { model, plan, bodyMap, layouts, views, finalFraming };
}
