import { sql } from "kysely";
import type { Db } from "./database.js";
import type { Tables } from "./tables.js";

export type Count = Tables["counters"];

/** Totals of all workers, kept in the store so that any one API process can report them. */
export async function addCounts(tx: Db, counts: Count[]): Promise<void> {
  const totals = new Map<string, Count>();
  for (const count of counts) {
    const key = `${count.name} ${count.label}`;
    totals.set(key, { ...count, value: count.value + (totals.get(key)?.value ?? 0) });
  }
  // Always in the same order, or two workers could each hold a row that the other waits for.
  const rows = [...totals].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, count]) => count);
  if (rows.length === 0) return;
  await tx
    .insertInto("counters")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["name", "label"]).doUpdateSet({ value: sql`counters.value + excluded.value` }),
    )
    .execute();
}

export function readCounts(db: Db): Promise<Count[]> {
  return db.selectFrom("counters").selectAll().execute();
}

/** How many rows of a table have each value of a column. */
export function tally(
  db: Db,
  table: "jobs" | "cards" | "review_items" | "deliveries",
  column: "status" | "verdict" | "freshness",
): Promise<Omit<Count, "name">[]> {
  const columns = [sql<string>`${sql.ref(column)}`.as("label"), sql<number>`count(*)::int`.as("value")] as const;
  return db
    .selectFrom(table)
    .select(columns)
    .groupBy(sql`1`)
    .execute();
}
