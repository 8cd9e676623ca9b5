export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

export function uniqueBy<V>(values: Iterable<V>, keyOf: (value: V) => string): V[] {
  return [...groupBy(values, keyOf).values()].flatMap((group) => group.slice(0, 1));
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  // A symbol stands for a result of undefined, so that each question is one lookup.
  const NONE = Symbol();
  const known = new Map<K, V | typeof NONE>();
  return (key: K): V => {
    const found = known.get(key);
    if (found !== undefined) return (found === NONE ? undefined : found) as V;
    const value = compute(key);
    known.set(key, value === undefined ? NONE : value);
    return value;
  };
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}
