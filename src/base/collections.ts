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
  const firsts = new Map<string, V>();
  for (const value of values) {
    const key = keyOf(value);
    if (!firsts.has(key)) firsts.set(key, value);
  }
  return [...firsts.values()];
}

export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key: K): V => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as V;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** For keys that are joined anew for each look-up, as paths are. A Map compares those letter by letter, every time. */
export function stringTable<V>(): Record<string, V | undefined> {
  return Object.create(null);
}

/** Like `memoize`, for a key that is a path. */
export function memoizeByPath<V>(compute: (path: string) => V | undefined): (path: string) => V | undefined {
  const known = stringTable<V | null>();
  return (path: string): V | undefined => {
    const found = known[path];
    if (found !== undefined) return found ?? undefined;
    const value = compute(path);
    known[path] = value ?? null;
    return value;
  };
}

/** Like `memoize`, but only for the `count` keys that were asked for last. */
export function memoizeLast<K, V>(count: number, compute: (key: K) => V): (key: K) => V {
  const recent: [K, V][] = [];
  return (key: K): V => {
    const at = recent.findIndex(([known]) => known === key);
    const pair = (at === -1 ? undefined : recent.splice(at, 1)[0]) ?? [key, compute(key)];
    if (recent.unshift(pair) > count) recent.pop();
    return pair[1];
  };
}

/** Computes a value when it is first asked for. */
export function once<V>(compute: () => V): () => V {
  const known = memoize(compute);
  return (): V => known(undefined);
}

/** Like `memoize`, but each result goes when its key does. */
export function oncePer<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key: K): V => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as V;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

export function sum(numbers: Iterable<number>): number {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

/** What some keys lead to in parsed JSON or TOML. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  let found = value;
  for (const key of keys) found = typeof found === 'object' && found ? Reflect.get(found, key) : undefined;
  return found;
}
