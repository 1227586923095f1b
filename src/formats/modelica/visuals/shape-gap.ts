import type { Context } from '../../../core/source.js';
import { belongsToWorld, ownerOf } from './instance-path.js';

/** Reports the visuals that are missing or are stand-ins. Those of the world are only scenery, and get a warning. */
export function reportShapeGap(ids: readonly string[], reason: string, advice: string, context: Context): void {
  const parts = ids.filter((id) => !belongsToWorld(id)).map((id) => ownerOf(id) || id);
  if (parts.length > 0) context.reportGap({ kind: 'shape', reason, advice, parts });
  else context.warn(`${reason}. ${advice}`);
}
