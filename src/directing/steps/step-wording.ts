import { dot, type Vec3 } from '../../core/vectors.js';
import type { Move, Step } from '../../planning/plan.js';

/** A direction is along an axis if their cosine is above this, which is about 20°. */
const ALONG = 0.94;

/** What to do in a step, from how its parts move. */
export function describeStep({ moves, within }: Step, up: Vec3): string | undefined {
  const [move] = moves;
  if (!move) return undefined;
  const what = objectOf(moves);
  const [seat] = move.path;
  if (!seat) return within === undefined ? `Start with ${what}.` : `Start the subassembly with ${what}.`;
  const sides = new Set(moves.map(({ path }) => path[0] && sideOf(path[0].direction, up)));
  const [side] = sides;
  const bends = move.path.some((leg) => leg.distance === 0 || dot(leg.direction, seat.direction) < ALONG);
  const route = `${sides.size === 1 && side && !bends ? ` from ${side},` : ''} along the dashed line${moves.length > 1 ? 's' : ''}`;
  const isScrewed = moves.every(({ path }) => path[0]?.turn && path[0].distance > 0);
  const turns = move.path.some((leg) => leg.distance === 0) ? ', and turn or tilt it on the way' : '';
  return `${isScrewed ? 'Screw in' : 'Fit'} ${what}${route}.${bends ? ` The way in is not straight: follow each bend${turns}.` : ''}`;
}

/** What a step's caption says below its title. */
export const remarksOn = ({ hint, note }: Step): string | undefined =>
  [hint, note].filter(Boolean).join(' ') || undefined;

/** Says which subassembly a step builds. */
export const benchOf = ({ within }: Step): string | undefined => within && `Built on the side: ${within}`;

function objectOf(moves: readonly Move[]): string {
  if (moves.every((move) => move.subassembly !== undefined || move.isCopy))
    return `the finished subassembl${moves.length > 1 ? 'ies' : 'y'}`;
  if (moves.length > 1) return moves.length === 2 ? 'both parts' : `all ${moves.length} parts`;
  return moves[0].parts.length > 1 ? 'this unit' : 'this part';
}

function sideOf(direction: Vec3, up: Vec3): string | undefined {
  const rise = dot(direction, up);
  if (Math.abs(rise) > ALONG) return rise > 0 ? 'above' : 'below';
  return rise ** 2 < 1 - ALONG ** 2 ? 'the side' : undefined;
}
