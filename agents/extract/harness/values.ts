/** A parsed JSON or YAML mapping. Harness files have no schema, so each value is narrowed where it is used. */
export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function mappingOf(value: unknown): Mapping {
  return isMapping(value) ? value : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

/** One value or several, as a list. */
export function listOf(value: unknown): unknown[] {
  return value == null ? [] : [value].flat();
}

export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => textOf(item) ?? []);
}

/** Every string inside a value, however deep. */
export function textsWithin(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsWithin) : textsOf(value);
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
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
