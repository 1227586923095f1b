import { InputError } from '../core/errors.js';
import type { Model } from '../core/model.js';
import { listNames } from '../core/names.js';
import { applyPose, composePoses, invertPose, rotate } from '../core/pose.js';
import type { Context } from '../core/source.js';
import type { Vec2, Vec3 } from '../core/vectors.js';
import type { PlanFile } from '../planning/file/plan-file.js';
import { formatWay } from '../planning/file/way-text.js';
import type { Plan } from '../planning/plan.js';
import { fracture } from './fracture/fracture.js';
import type { Piece } from './piece.js';
import type { Grasp } from './sequence/grasps.js';
import { Ruin } from './sequence/ruin.js';
import { findSequence } from './sequence/sequence.js';
import { type RebuildSettings, settingsFrom, withDefaults } from './settings.js';
import { findSite, pieceId, piecePart, type Site } from './site.js';
import { sizeCell } from './work-cell.js';

type Reporter = Pick<Context, 'host' | 'warn'>;

export interface Fractured {
  readonly site: Site;
  readonly pieces: readonly Piece[];
}

export interface Sequenced {
  readonly ruin: Ruin;
  /** In the order of assembly. */
  readonly grasps: readonly Grasp[];
}

/** A longer tool keeps the wrist further from the object, and so serves places that the usual one cannot. */
const TOOL_STRETCHES = [1, 1.5, 2.3];

export const toSite = ({ pose }: Site, point: Vec3): Vec3 => applyPose(invertPose(pose), point);

export function onGround(site: Site, point: Vec3): Vec2 {
  const [x, y] = toSite(site, point);
  return [x, y];
}

export async function fractureModel(model: Model, settings: RebuildSettings, reporter: Reporter): Promise<Fractured> {
  const site = findSite(model);
  const { pieces: count, seed, impact, color, innerColor } = withDefaults(settings);
  const pieces = await fracture(
    site.bodies,
    model.name,
    { count, seed, impact: impact && toSite(site, impact), skinColor: color, innerColor },
    reporter,
  );
  return { site, pieces };
}

export function sequencePieces(
  { site, pieces }: Fractured,
  settings: RebuildSettings,
  { host, warn }: Reporter,
): Sequenced {
  const { order, seed, pickupAngle: pickupLimit, dockAngle: dockLimit, robots = [] } = withDefaults(settings);
  const bases = robots.map(({ base }) => base && onGround(site, base));
  let stuck = 0;
  for (const [i, stretch] of TOOL_STRETCHES.entries()) {
    const ruin = new Ruin(
      pieces,
      sizeCell(
        pieces,
        stretch,
        bases,
        robots.some(({ model }) => model),
      ),
    );
    const regardless = i === TOOL_STRETCHES.length - 1;
    const grasps = findSequence(ruin, { order, seed, pickupLimit, dockLimit, regardless }, (fraction) =>
      host.progress('Finding the order', fraction),
    );
    stuck = ruin.standing.size;
    if (stuck > 0) continue;
    const cramped = grasps.flatMap(({ docks }, place) => (docks.length === 0 ? pieceId(place) : []));
    if (cramped.length > 0)
      warn(`the robots have no room to dock ${listNames(cramped)}, and may pass through other pieces there`);
    return { ruin, grasps };
  }
  throw new InputError(
    `${stuck} of the ${pieces.length} pieces lock each other in, so there is no order to build them in`,
    {
      advice: 'Try another --seed, or more --pieces.',
    },
  );
}

/** The pieces in their places, in the model's own world. */
export function pieceModel(model: Model, site: Site, pieces: readonly Piece[]): Model {
  return {
    ...model,
    parts: pieces.map(piecePart).map((part) => ({ ...part, pose: composePoses(site.pose, part.pose) })),
  };
}

/** The sequence as a plan, with a step for each piece. Pieces are numbered in the order in which they go in. */
export async function planRebuild(model: Model, context: Context): Promise<{ plan: Plan; file: PlanFile }> {
  const settings = settingsFrom(context.options);
  const fractured = await fractureModel(model, settings, context);
  const steps = sequencePieces(fractured, settings, context).grasps.map(({ direction, distance }, i) => {
    const [parts, path] = [[pieceId(i)], [{ direction: rotate(fractured.site.pose.rotation, direction), distance }]];
    return { parts, title: `Piece ${i + 1}`, moves: [{ parts, path }] };
  });
  const plan: Plan = { version: 1, steps, kept: [], unresolved: [], flexible: [], allowances: [] };
  const written = steps.map(({ title, parts, moves }) => ({ title, parts, from: formatWay(moves[0].path) }));
  return { plan, file: { ...plan, steps: written } };
}
