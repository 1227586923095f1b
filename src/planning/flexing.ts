import { type Assembly, neighboursOf } from './assembly.js';
import type { Presence } from './route.js';

/** Of its size: how far a springy part can be pushed aside. */
const MOST_STRAIN = 0.1;
/** A part whose mean thickness is more than this share of its size does not bend. */
const MOST_THICKNESS = 0.12;
/** Of the mean thickness of what it passes: a deeper notch would be a way through it, as between links of a chain. */
const MOST_NOTCH = 0.8;
/** Of what it joins: a rivet is small. */
const MOST_RIVET_SIZE = 0.35;

/** The shares of its greatest give at which a part is tried, so that the one that bends least is found first. */
export const GIVE_SHARES = [0.1, 0.3, 1];

/** How far a clip, ring, belt or rivet may give way as it goes in; 0 for a part that is too stout. */
export function greatestGive(assembly: Assembly, piece: number, present: Presence, isDeclared: boolean): number {
  const { body, round } = assembly.pieces[piece];
  const { size } = body.solid;
  if (isDeclared) return size;
  const touched = [...neighboursOf(assembly, [piece])].filter((other) => present.has(other));
  const sizes = touched.map((other) => assembly.pieces[other].body.solid.size);
  const isRivet = round?.turned && sizes.filter((other) => size < MOST_RIVET_SIZE * other).length >= 2;
  if (isRivet) return 0.6 * round.radius;
  if (thickness(assembly, piece) > MOST_THICKNESS * size) return 0;
  const stoutest = Math.max(0, ...touched.map((other) => thickness(assembly, other)));
  return Math.min(MOST_STRAIN * size, MOST_NOTCH * stoutest);
}

/** Lower for the part that is likelier to be the springy one. */
export const stiffness = (assembly: Assembly, piece: number): number =>
  thickness(assembly, piece) * Math.sqrt(thickness(assembly, piece) / assembly.pieces[piece].body.solid.size);

/** That of a plate, or the radius of a wire. */
function thickness({ pieces }: Assembly, piece: number): number {
  const { volume, area } = pieces[piece].body.solid;
  return (2 * volume) / area;
}
