/**
 * One state for each step, so that the sum of `costs[step][state]` and of the changes is least. This is Viterbi's
 * method. `changeCost` is that of entering a step, from 1 up, in one state after another.
 */
export function cheapestSequence(
  costs: readonly (readonly number[])[],
  changeCost: (from: number, to: number, step: number) => number,
): number[] {
  const least = (values: readonly number[]): number => values.indexOf(Math.min(...values));
  const cameFrom: number[][] = [];
  let totals = costs[0] ?? [];
  for (let step = 1; step < costs.length; step++) {
    const arrivals = costs[step].map((_, to) => totals.map((total, from) => total + changeCost(from, to, step)));
    cameFrom.push(arrivals.map(least));
    totals = costs[step].map((cost, to) => cost + Math.min(...arrivals[to]));
  }
  const states = costs.length > 0 ? [least(totals)] : [];
  for (const sources of cameFrom.toReversed()) states.unshift(sources[states[0]]);
  return states;
}
