import { firstOf } from '../core/collections.js';
import { neighboursOf, seatsOf } from './assembly.js';
import { carries } from './coaxial.js';
import type { Job, Stage } from './job.js';
import type { Presence } from './route.js';
import type { Unit } from './units.js';

/**
 * The later unit that a stage's parts wait for, where nothing that is `present` holds them: the pin of a pulley in a
 * fork, say. A part that touches something is taken to rest on it, unless its one seat is a pin that is still to come.
 */
export function awaitedHolder(
  job: Job,
  { fittings }: Stage,
  present: Presence,
  later: readonly Stage[],
): Unit | undefined {
  const touchesPresent = (pieces: readonly number[]): boolean =>
    [...neighboursOf(job, pieces)].some((other) => present.has(other));
  return firstOf(fittings, ({ unit, route }) => {
    const seats = seatsOf(job, unit.pieces);
    if (!route || seats.some((seat) => present.has(seat))) return undefined;
    const isInMidAir = !touchesPresent(unit.pieces);
    const holders = seats.filter((seat) =>
      isInMidAir ? touchesPresent([seat]) : unit.pieces.some((piece) => carries(job, seat, piece)),
    );
    return firstOf(
      later,
      (stage) => stage.fittings.find((one) => one.unit.pieces.some((piece) => holders.includes(piece)))?.unit,
    );
  });
}
