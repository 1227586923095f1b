import { limitOf } from '../core/limits.js';
import type { Model } from '../core/model.js';
import { composePoses } from '../core/pose.js';
import type { Context } from '../core/source.js';
import { fracture } from './fracture/fracture.js';
import type { Piece } from './piece.js';
import { type RebuildSettings, withDefaults } from './settings.js';
import { findSite, piecePart, type Site, toSite } from './site.js';

export interface Fractured {
  readonly site: Site;
  readonly pieces: readonly Piece[];
}

export async function fractureModel(
  model: Model,
  settings: RebuildSettings,
  reporter: Pick<Context, 'host' | 'warn'>,
): Promise<Fractured> {
  const { pieces: count, seed, impact, color, innerColor } = withDefaults(settings);
  limitOf('PIECES', reporter.host).check(`"${model.name}" would break into`, count);
  const site = findSite(model);
  const pieces = await fracture(
    site.bodies,
    model.name,
    { count, seed, impact: impact && toSite(site, impact), skinColor: color, innerColor },
    reporter,
  );
  return { site, pieces };
}

/** The pieces in their places, in the model's own world. */
export function pieceModel(model: Model, site: Site, pieces: readonly Piece[]): Model {
  return {
    ...model,
    parts: pieces.map(piecePart).map((part) => ({ ...part, pose: composePoses(site.pose, part.pose) })),
  };
}
