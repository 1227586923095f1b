/** Remembers a function's result for as long as its argument lives. */
export function memoize<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.set(key, value);
    return value;
  };
}

const MOST_RECENT = 8;

/** Remembers the values made for the last few keys. */
export function recent<Value>(): (key: string, make: () => Value) => Value {
  const known = new Map<string, Value>();
  return (key, make) => {
    const value = known.get(key) ?? make();
    known.delete(key);
    known.set(key, value);
    if (known.size > MOST_RECENT) known.delete([...known.keys()][0]);
    return value;
  };
}
