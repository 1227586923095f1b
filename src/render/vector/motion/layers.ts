import { ORIGIN, subtract, type Vec3 } from '../../../core/vectors.js';
import { type Box, intersectBoxes, uniteBoxes } from '../../boxes.js';
import { foreshorteningOf } from '../arcs.js';
import type { Body } from '../body.js';
import { pathData } from '../path-data.js';
import { NO_BOX, shiftBox } from '../polygon.js';
import { SegmentFinder } from '../segments.js';
import { boxOfBodies, type Sight, see } from '../sight.js';
import { type Tracing, traceBody } from '../stencils.js';
import { traceOutlines } from '../tracing.js';
import type { Traced, Troupe } from './cast.js';
import type { Interval } from './intervals.js';
import type { Moment } from './moments.js';
import { boxOfTiles, locusOf, type Sheet } from './priority.js';
import { settleRounds } from './rounds.js';
import { type BodyTile, piecesOf, tilesOf } from './tiles.js';

/** Tracings that are shifted, and faded, together. */
export interface Layer {
  readonly tracings: readonly Tracing[];
  readonly leader: Body | undefined;
  /** The key of the body whose opacity it has. */
  readonly fadesWith?: string;
  /** Path data, measured from the leader's origin, to which the tracings are clipped. */
  readonly window?: string;
  /** The edges along the window's border, whose lines it would halve. */
  readonly trim?: readonly Tracing[];
}

/** A part of an interval that has one painting order. */
export interface Stretch {
  readonly moments: readonly Moment[];
  readonly end: number;
  readonly layers: readonly Layer[];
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

/** The layers of an interval, in painting order. It is halved for as long as no one order will do. */
export function stretchesOf(troupes: readonly Troupe[], interval: Interval, limits: Box): Stretch[] {
  const dashes = troupes.flatMap(({ tiers, sheer, leader }) => [
    ...tiers.map((tier): Layer => ({ tracings: tier.dashes, leader })),
    ...sheer.dashes.map((tracing): Layer => ({ tracings: [tracing], leader, fadesWith: tracing.body.key })),
  ]);
  const stretchOf = (moments: readonly Moment[], end: number, painted: readonly Layer[]): Stretch => ({
    moments,
    end,
    layers: [...painted, ...dashes].filter(({ tracings }) => tracings.some(({ stencils }) => stencils.length > 0)),
  });
  const { moments } = interval;
  // Sheer solids do not hide each other, so they need an order even where nothing moves. A single frame goes by depth.
  const sheerSolids = troupes[0].sheer.bodies.filter(({ solid }) => solid);
  if (troupes.length === 1 && (sheerSolids.length < 2 || moments.length === 1))
    return [stretchOf(moments, interval.end, [...opaqueLayers(troupes[0]), ...sheerLayers(troupes[0])])];

  const actors = actorsOf(troupes, interval, limits);
  const between = (first: number, last: number): Stretch[] => {
    const rounds = settleRounds(actors.map(({ tiles, path }) => ({ tiles, path: path.slice(first, last + 1) })));
    if (rounds) return [stretchOf(moments.slice(first, last + 1), moments[last].time, layersByRound(actors, rounds))];
    const middle = (first + last) >> 1;
    return [...between(first, middle), ...between(middle, last)];
  };
  return between(0, moments.length - 1);
}

const opaqueLayers = ({ tiers, leader }: Troupe): Layer[] => tiers.map(({ tracings }) => ({ tracings, leader }));

const sheerLayers = ({ sheer, leader }: Troupe): Layer[] =>
  sheer.tracings.map((tracing) => ({ tracings: [tracing], leader, fadesWith: tracing.body.key }));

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
  const depthOf = (troupe: Troupe): number =>
    (troupe.leader?.origin[2] ?? 0) + shiftOf(troupe)[2] + (troupe.path.at(-1)?.[2] ?? 0) / 2;
  const movers = moving
    .toSorted((a, b) => depthOf(a) - depthOf(b))
    .map((troupe) => opaqueActor(troupe, troupe.tiers[0]));
  const sheerMovers = moving.flatMap(sheerActors);

  // Of what stands still, only what a mover passes can need painting again.
  const reach = [...movers, ...sheerMovers]
    .map(({ tiles, path }) => locusOf(boxOfTiles(tiles), path))
    .reduce(uniteBoxes, NO_BOX);
  const bodies = still.tiers.flatMap((tier) => tier.bodies);
  const box = intersectBoxes(intersectBoxes(limits, boxOfBodies(bodies)), shiftBox(reach, 0, 0, REACH_MARGIN));
  return [opaqueActor(still, { bodies, sights: see(bodies, box) }), ...movers, ...sheerActors(still), ...sheerMovers];
}

/** An opaque actor is painted whole at first, and then again through windows. A sheer one must be painted only once. */
function layersByRound(actors: readonly Actor[], rounds: readonly BodyTile[][][]): Layer[] {
  const count = rounds.reduce((most, own) => Math.max(most, own.length), 1);
  const layersIn = (actor: Actor, own: readonly BodyTile[][], round: number): Layer | readonly Layer[] => {
    if (round === 0 && (!actor.fadesWith || own.length <= 1)) return actor.whole;
    if (!own[round]?.length) return [];
    // A window takes in the later rounds too, or anti-aliasing would leave a hairline where two windows meet.
    return actor.fadesWith ? portionOf(actor, own[round]) : windowOn(actor, own.slice(round).flat());
  };
  return Array.from({ length: count }, (_, round) =>
    actors.flatMap((actor, i) => layersIn(actor, rounds[i], round)),
  ).flat();
}

const edgesOf = ({ sights }: Actor): SegmentFinder =>
  new SegmentFinder([...sights.values()].flatMap(({ edges }) => edges));

function windowOn(actor: Actor, tiles: readonly BodyTile[]): Layer {
  const { leader, whole } = actor;
  const [x, y] = leader?.origin ?? ORIGIN;
  const outlines = traceOutlines(
    piecesOf(tiles).map(({ polygon }) => polygon),
    [x, y],
  );
  const border = outlines.flatMap((loop) =>
    loop.slice(1).map((to, i) => [x + loop[i][0], y + loop[i][1], x + to[0], y + to[1]]),
  );
  const shown = new Set(tiles.map(({ body }) => body.key));
  const window = pathData(outlines, true, foreshorteningOf(tiles[0].body));
  const tracings = whole.flatMap((layer) => layer.tracings).filter(({ body }) => window !== '' && shown.has(body.key));
  return { tracings, leader, window, trim: [traceBody(tiles[0].body, [], edgesOf(actor).on(border))] };
}

function portionOf(actor: Actor, tiles: readonly BodyTile[]): Layer {
  const pieces = piecesOf(tiles);
  const edges = [
    ...edgesOf(actor).on(pieces.map(({ polygon }) => polygon)),
    ...tiles.flatMap(({ segment }) => segment ?? []),
  ];
  return { tracings: [traceBody(tiles[0].body, pieces, edges)], leader: actor.leader, fadesWith: actor.fadesWith };
}
