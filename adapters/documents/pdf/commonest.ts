/** The key that the most items have, each counting for its weight. */
export function commonest<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  weightOf: (item: Item) => number = () => 1,
): Key | undefined {
  const totals = new Map<Key, number>();
  let best: { key: Key; total: number } | undefined;
  for (const item of items) {
    const key = keyOf(item);
    const total = (totals.get(key) ?? 0) + weightOf(item);
    totals.set(key, total);
    if (!best || total > best.total) best = { key, total };
  }
  return best?.key;
}
