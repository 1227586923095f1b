/** Yields results, and before each slow step a number that no later result of its own will cost less than. */
export type LazySearch<Result> = Iterator<number | Result, unknown>;

/** The cheapest result of all these searches. Each is run only as far as it could still give a cheaper one. */
export function cheapestOf<Result extends { readonly cost: number }>(
  searches: readonly LazySearch<Result>[],
  isOver: () => boolean,
): Result | undefined {
  /** The open searches, with the lowest bound last. */
  const open = searches.map((search) => ({ search, bound: -Infinity })).reverse();
  let best: Result | undefined;
  for (let next = open.pop(); next && next.bound < (best?.cost ?? Infinity) && !isOver(); next = open.pop()) {
    const { value, done } = next.search.next();
    if (done) continue;
    if (typeof value === 'number') next.bound = Math.max(next.bound, value);
    else if (value.cost < (best?.cost ?? Infinity)) best = value;
    let [low, high] = [0, open.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (open[middle].bound > next.bound) low = middle + 1;
      else high = middle;
    }
    open.splice(low, 0, next);
  }
  return best;
}
