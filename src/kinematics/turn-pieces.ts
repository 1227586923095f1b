import { InputError } from '../core/errors.js';
import { roughly } from '../core/numbers.js';

/** A turn between two keys is cut into finer pieces only up to this count, which bounds what one wild value costs. */
const MAX_FINE_PIECES = 2000;
/** Slerp takes the short way round, so no piece may come near half a turn. */
const MAX_PIECE_ANGLE = (3 * Math.PI) / 4;
const MAX_TURNS = 50_000;

/** Into how many pieces to cut a turn of `angle` radians, so that each is about `pieceAngle`, and no turn is lost. */
export function turnPieces(angle: number, pieceAngle: number): number {
  const turns = angle / (2 * Math.PI);
  if (turns > MAX_TURNS) {
    throw new InputError(
      `an angle changes by ${roughly(turns)} turns from one value to the next, and the limit is ${MAX_TURNS}`,
      {
        advice: 'Mend that value, or add rows between the two.',
      },
    );
  }
  return Math.max(Math.min(MAX_FINE_PIECES, Math.ceil(angle / pieceAngle)), Math.ceil(angle / MAX_PIECE_ANGLE));
}
