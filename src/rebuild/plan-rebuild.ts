import type { Model } from '../core/model.js';
import { rotate } from '../core/pose.js';
import type { Context } from '../core/source.js';
import { formatDirection } from '../planning/file/path-text.js';
import type { PlanFile } from '../planning/file/plan-file.js';
import type { Plan } from '../planning/plan.js';
import { fractureModel } from './fracture-model.js';
import { sequencePieces } from './sequence-pieces.js';
import { rebuildSettingsFrom } from './settings.js';
import { pieceId } from './work-frame.js';

/** The sequence as a plan, with a step for each piece. Pieces are numbered in the order in which they go in. */
export async function planRebuild(model: Model, context: Context): Promise<{ plan: Plan; file: PlanFile }> {
  const settings = rebuildSettingsFrom(context.options);
  const fractured = await fractureModel(model, settings, context);
  const steps = sequencePieces(fractured, settings, context).grasps.map(({ direction, distance }, i) => {
    const [parts, path] = [[pieceId(i)], [{ direction: rotate(fractured.site.pose.rotation, direction), distance }]];
    return { parts, title: `Piece ${i + 1}`, moves: [{ parts, path }] };
  });
  const plan: Plan = {
    version: 1,
    steps,
    items: [],
    kept: [],
    forced: [],
    unresolved: [],
    flexible: [],
    allowances: [],
  };
  const written = steps.map(({ title, parts, moves }) => ({
    title,
    parts,
    from: formatDirection(moves[0].path[0].direction),
  }));
  return { plan, file: { ...plan, items: undefined, steps: written } };
}
