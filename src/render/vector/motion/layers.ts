import { ORIGIN, subtract, type Vec3 } from '../../../core/vectors.js';
import type { Body } from '../body.js';
import { type Box, commonBox, NO_BOX, shiftBox, uniteBoxes } from '../polygon.js';
import { SegmentFinder } from '../segments.js';
import { boxOfBodies, type Sight, see } from '../sight.js';
import { type Tracing, traceBody } from '../stencils.js';
import type { Traced, Troupe } from './cast.js';
import type { Interval } from './intervals.js';
import { boxOfTiles, locusOf, type Sheet } from './priority.js';
import { settleRounds } from './rounds.js';
import { type BodyTile, piecesOf, tilesOf } from './tiles.js';

/** Tracings that are shifted, and faded, together. */
export interface Layer {
  readonly tracings: readonly Tracing[];
  readonly leader: Body | undefined;
  /** The key of the body whose opacity it has. */
  readonly fadesWith?: string;
}

/** The opaque bodies of a troupe, or one sheer body. */
interface Actor extends Sheet<BodyTile> {
  /** All of it, for when nothing else comes between its tiles. */
  readonly whole: readonly Layer[];
  readonly sights: ReadonlyMap<Body, Sight>;
  readonly leader: Body | undefined;
  readonly fadesWith?: string;
}

/** In pixels: room for the width of a mover's outline. */
const REACH_MARGIN = 3;

/** The layers of an interval, in painting order. */
export function layersOf(troupes: readonly Troupe[], interval: Interval, limits: Box): Layer[] {
  const dashes = troupes.flatMap(({ tiers, sheer, leader }) => [
    ...tiers.map((tier): Layer => ({ tracings: tier.dashes, leader })),
    ...sheer.dashes.map((tracing): Layer => ({ tracings: [tracing], leader, fadesWith: tracing.body.key })),
  ]);
  const painted =
    troupes.length === 1
      ? [...opaqueLayers(troupes[0]), ...sheerLayers(troupes[0])]
      : orderedLayers(troupes, interval, limits);
  return [...painted, ...dashes].filter(({ tracings }) => tracings.some(({ stencils }) => stencils.length > 0));
}

const opaqueLayers = ({ tiers, leader }: Troupe): Layer[] => tiers.map(({ tracings }) => ({ tracings, leader }));

const sheerLayers = ({ sheer, leader }: Troupe): Layer[] =>
  sheer.tracings.map((tracing) => ({ tracings: [tracing], leader, fadesWith: tracing.body.key }));

function orderedLayers(troupes: readonly Troupe[], interval: Interval, limits: Box): Layer[] {
  const actors = actorsOf(troupes, interval, limits);
  const rounds = settleRounds(actors, interval.progress);
  const count = Math.max(1, ...rounds.map((own) => own.length));
  return Array.from({ length: count }, (_, round) =>
    actors.flatMap((actor, i) => {
      // An opaque actor is painted whole at first, and its later tiles again. A sheer one must be painted only once.
      const isWhole = round === 0 && (!actor.fadesWith || rounds[i].length <= 1);
      return isWhole ? actor.whole : rounds[i][round]?.length ? patchOf(actor, rounds[i][round]) : [];
    }),
  ).flat();
}

function actorsOf([still, ...moving]: readonly Troupe[], interval: Interval, limits: Box): Actor[] {
  const shiftOf = ({ leader }: Troupe): Vec3 =>
    leader ? subtract(interval.moments[0].bodies.get(leader.key)?.origin ?? leader.origin, leader.origin) : ORIGIN;
  const opaqueActor = (troupe: Troupe, { bodies, sights }: Pick<Traced, 'bodies' | 'sights'>): Actor => ({
    ...troupe,
    sights,
    whole: opaqueLayers(troupe),
    tiles: bodies.flatMap((body) => tilesOf(body, sights.get(body), shiftOf(troupe))),
  });
  const sheerActors = (troupe: Troupe): Actor[] =>
    sheerLayers(troupe).map((layer) => {
      const [{ body }] = layer.tracings;
      const sight = troupe.sheer.sights.get(body);
      const sights = new Map(sight && [[body, sight]]);
      return { ...troupe, sights, whole: [layer], fadesWith: body.key, tiles: tilesOf(body, sight, shiftOf(troupe)) };
    });
  const depthOf = (troupe: Troupe): number => (troupe.leader?.origin[2] ?? 0) + shiftOf(troupe)[2];
  const movers = moving
    .toSorted((a, b) => depthOf(a) - depthOf(b))
    .map((troupe) => opaqueActor(troupe, troupe.tiers[0]));
  const sheerMovers = moving.flatMap(sheerActors);

  // Of what stands still, only what a mover passes can need painting again.
  const reach = [...movers, ...sheerMovers].map(({ tiles, travel }) =>
    locusOf(boxOfTiles(tiles), travel, interval.progress),
  );
  const bodies = still.tiers.flatMap((tier) => tier.bodies);
  const box = commonBox(
    commonBox(limits, boxOfBodies(bodies)),
    shiftBox(reach.reduce(uniteBoxes, NO_BOX), 0, 0, REACH_MARGIN),
  );
  return [opaqueActor(still, { bodies, sights: see(bodies, box) }), ...movers, ...sheerActors(still), ...sheerMovers];
}

/** Some of an actor's tiles, with the edges that lie on them. */
function patchOf({ sights, leader, fadesWith }: Actor, tiles: readonly BodyTile[]): Layer {
  const finder = new SegmentFinder([...sights.values()].flatMap(({ edges }) => edges));
  const byBody = new Map<Body, BodyTile[]>();
  for (const tile of tiles) if (!byBody.get(tile.body)?.push(tile)) byBody.set(tile.body, [tile]);
  const faces = [...byBody].map(([body, own]) => traceBody(body, piecesOf(own), []));
  const edges = [
    ...finder.on(piecesOf(tiles).map(({ polygon }) => polygon)),
    ...tiles.flatMap(({ segment }) => segment ?? []),
  ];
  return { tracings: [...faces, traceBody(tiles[0].body, [], edges)], leader, fadesWith };
}
