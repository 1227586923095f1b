/** Longer lists are not vectors or matrices. */
const MAX_LENGTH = 16;

/**
 * Replaces the short lists of numbers in a value that has just been cloned or deserialised, in place.
 *
 * V8 gives such lists boxed numbers. Once one of them has passed through the vector functions, V8 boxes all the vectors
 * that those make from then on. That made planning a sixth slower.
 */
export function unboxNumbers<T>(value: T): T {
  const seen = new Map<object, object>();
  const visit = (item: unknown): unknown => {
    if (typeof item !== 'object' || item === null || ArrayBuffer.isView(item)) return item;
    const known = seen.get(item);
    if (known) return known;
    const isNumbers = Array.isArray(item) && item.every((one) => typeof one === 'number');
    const result = isNumbers && item.length <= MAX_LENGTH ? unboxed(item) : item;
    seen.set(item, result);
    const fields = item as Record<string, unknown>;
    for (const key of isNumbers ? [] : Object.keys(item))
      if (typeof fields[key] === 'object') fields[key] = visit(fields[key]);
    return result;
  };
  return visit(value) as T;
}

/** `map`, `slice` and spreading would keep the boxes. */
function unboxed(numbers: readonly number[]): number[] {
  const copy: number[] = [];
  for (let i = 0; i < numbers.length; i++) copy.push(numbers[i]);
  return copy;
}
