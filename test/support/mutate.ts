import { seededRandom } from '../../src/core/random.js';

/** A copy with a few bytes changed, dropped or repeated, or with its end cut off. */
export function damaged(bytes: Uint8Array, seed: number) {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const result = [...bytes];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const [at, kind] = [below(result.length), below(10)];
    if (kind < 3) result[at] = below(256);
    else if (kind < 6) result[at] = result[below(result.length)];
    else if (kind < 8) result.splice(at, 1 + below(8));
    else if (kind < 9) result.splice(at, 0, ...result.slice(at, at + below(20)));
    else result.length = at + 1;
  }
  return Uint8Array.from(result);
}
