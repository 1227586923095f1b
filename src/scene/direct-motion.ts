import type { Animation } from '../core/animation.js';
import { InputError } from '../core/errors.js';
import type { Motion } from '../core/input-options.js';
import type { Model } from '../core/model.js';
import type { Context } from '../core/source.js';
import { directAssembly, directDisassembly } from '../directing/assemble.js';
import { makeStoryboard } from '../directing/storyboard.js';
import { directTurntable } from '../directing/turntable.js';
import type { Plan } from '../planning/plan.js';
import { planAssembly } from '../planning/plan-assembly.js';

/** Makes up a motion for a model at rest. */
export async function directMotion(
  motion: Exclude<Motion, 'recorded' | 'none'>,
  whole: Model,
  context: Context,
): Promise<Animation> {
  if (motion === 'turntable') return directTurntable(whole);
  const { model, plan } = await planModel(whole, context);
  const storyboard = await makeStoryboard(model, plan, context.host);
  return motion === 'assemble' ? directAssembly(storyboard) : directDisassembly(storyboard);
}

/** A model's plan, and the model without the parts that the plan leaves out. */
export async function planModel(model: Model, context: Context): Promise<{ model: Model; plan: Plan }> {
  const plan = await planAssembly(model, context);
  if (plan.steps.every((step) => step.parts.length === 0))
    throw new InputError(`"${model.name}" has no solid parts to assemble`);
  const leftOut = new Set(plan.leftOut);
  const parts = model.parts.map((part) => (leftOut.has(part.id) ? { ...part, shapes: [] } : part));
  return { model: { ...model, parts }, plan };
}
