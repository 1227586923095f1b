export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrInsert(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Sorts by rising `cost`, which is computed once for each item. Ties keep their order. */
export function sortBy<Item>(items: Iterable<Item>, cost: (item: Item) => number): Item[] {
  return [...items]
    .map((item) => ({ item, cost: cost(item) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ item }) => item);
}

/** The first result that is not undefined. */
export function firstOf<Item, Result>(
  items: Iterable<Item>,
  attempt: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result !== undefined) return result;
  }
  return undefined;
}

/** The value of `key`, which `make` gives the first time. This is `Map.getOrInsertComputed`, which Node 20 lacks. */
export function getOrInsert<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

export const sumBy = <Item>(items: readonly Item[], measure: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + measure(item), 0);

/** The largest measure, or zero if none is larger. Unlike `Math.max(...list)`, it takes a list of any length. */
export const maxOf = <Item>(items: readonly Item[], measure: (item: Item) => number): number =>
  items.reduce((most, item) => Math.max(most, measure(item)), 0);

/** The starts, and all the nodes of a graph that can be reached from them without leaving the `allowed` ones. */
export function reachable<Node>(
  starts: Iterable<Node>,
  neighboursOf: (node: Node) => Iterable<Node>,
  allowed: Pick<ReadonlySet<Node>, 'has'>,
): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) for (const other of neighboursOf(node)) if (allowed.has(other)) reached.add(other);
  return reached;
}
