import type { Model } from '../core/model.js';
import type { Context } from '../core/source.js';
import type { Plan } from './plan.js';

/** Plans the model, or follows `--plan`. Warns of what stays unresolved. */
export async function planAssembly(_model: Model, _context: Context): Promise<Plan> {
  throw new Error('not built yet');
}
