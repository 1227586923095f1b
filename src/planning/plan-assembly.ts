import type { Mesh } from '../core/mesh.js';
import type { Model } from '../core/model.js';
import { listNames } from '../core/names.js';
import type { Context } from '../core/source.js';
import type { Outcome, Request } from './find-plan.js';
import type { Plan } from './plan.js';

const PLANNER_VERSION = 'plan 1';

/** Plans the model, or follows `--plan`. Warns of what stays unresolved. */
export async function planAssembly(model: Model, context: Context): Promise<Plan> {
  const { plan, warnings, isCutShort } = await cachedOutcome({ model, timeLimit: context.options.timeLimit }, context);
  for (const warning of warnings) context.warn(warning);
  if (isCutShort) context.warn('planning reached its time limit; this is the best plan found by then');
  for (const { parts } of plan.unresolved) {
    context.warn(`no way was found to separate these parts, so they move as one: ${listNames(parts)}`);
  }
  if (plan.flexible.length > 0) context.warn(`these parts must flex to go in: ${listNames(plan.flexible)}`);
  return plan;
}

/** Carries a plan that was cut short past the cache, which must not keep it. */
class CutShort extends Error {
  constructor(readonly outcome: Outcome) {
    super('planning was cut short');
  }
}

async function cachedOutcome(request: Request, { host }: Context): Promise<Outcome> {
  try {
    return await host.cached([PLANNER_VERSION, ...contentKey({ ...request, timeLimit: undefined })], async () => {
      host.progress('Planning', 0);
      const worker = host.startWorker<typeof import('./plan.task.js')>('plan');
      const outcome = await worker.call('plan', request).finally(() => worker.stop());
      if (outcome.isCutShort) throw new CutShort(outcome);
      return outcome;
    });
  } catch (error) {
    if (error instanceof CutShort) return error.outcome;
    throw error;
  }
}

/** The request as text, and each mesh's triangles once. */
function contentKey(request: Request): (string | Uint8Array)[] {
  const meshes = new Map<Mesh, number>();
  const text = JSON.stringify(request, (name, value: unknown) => {
    if (name !== 'mesh' || typeof value !== 'object') return value;
    const mesh = value as Mesh;
    meshes.set(mesh, meshes.get(mesh) ?? meshes.size);
    return [meshes.get(mesh), mesh.tolerance];
  });
  const arrays = [...meshes.keys()].flatMap(({ positions, indices }) => [positions, indices]);
  return [text, ...arrays.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength))];
}
