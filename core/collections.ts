/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return groups;
}

export function distinct<Value>(values: Iterable<Value>): Value[] {
  return [...new Set(values)];
}

/** Each distinct value with the owners that have it, the most widely held first. */
export function tally<Owner, Value>(
  owners: readonly Owner[],
  valuesOf: (owner: Owner) => Value[],
): { value: Value; owners: Owner[] }[] {
  const held = new Map<string, { value: Value; owners: Owner[] }>();
  for (const owner of owners) {
    for (const value of valuesOf(owner)) {
      const key = JSON.stringify(value);
      const entry = held.get(key) ?? { value, owners: [] };
      if (entry.owners.at(-1) !== owner) entry.owners.push(owner);
      held.set(key, entry);
    }
  }
  return [...held.values()].sort((one, other) => other.owners.length - one.owners.length);
}

const READS_AT_ONCE = 16;

/** `Promise.all` over a map, a few at a time, so that thousands of files exhaust no handles. */
export async function mapInTurns<Item, Result>(
  items: readonly Item[],
  signal: AbortSignal,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += READS_AT_ONCE) {
    signal.throwIfAborted();
    results.push(...(await Promise.all(items.slice(at, at + READS_AT_ONCE).map(work))));
  }
  return results;
}
