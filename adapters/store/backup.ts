import { sql } from "kysely";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { SCHEMA, type Db } from "./database.js";
import { migrationNames } from "./migrate.js";
import type { Tables } from "./tables.js";

const FORMAT = "benchcard-backup/1";
const BATCH_ROWS = 200;
const BATCH_CHARACTERS = 4 * 2 ** 20;

/** Every table, each after those that it points to, with its counted column if it has one. */
const TABLES: Record<keyof Tables, string | undefined> = {
  blobs: undefined,
  jobs: "seq",
  checkpoints: undefined,
  cards: undefined,
  card_search: undefined,
  card_versions: undefined,
  upstreams: undefined,
  source_events: undefined,
  documents: "seq",
  ratings: undefined,
  review_items: "seq",
  decisions: "id",
  keys: undefined,
  endpoints: undefined,
  deliveries: "seq",
  counters: undefined,
  turns: undefined,
};

/** A store with rows in none of these is empty: the other tables only describe them. */
const CONTENT = ["cards", "jobs", "documents", "keys", "endpoints"] as const;

const headerSchema = z.object({ format: z.literal(FORMAT), migrations: z.array(z.string()) });

export type RowCounts = Partial<Record<keyof Tables, number>>;

const refusal = (message: string): InputError => new InputError(message, { code: "bad_backup" });

async function* rowsOf(tx: Db, table: string): AsyncGenerator<string> {
  const order = TABLES[table as keyof Tables];
  const select = sql`select row_to_json(t)::text as line from ${sql.id(SCHEMA, table)} t`;
  await sql`declare dump cursor for ${select} ${order ? sql`order by ${sql.id(order)}` : sql``}`.execute(tx);
  // A blob may be a whole upload.
  const fetch = sql<{ line: string }>`fetch ${sql.lit(table === "blobs" ? 1 : BATCH_ROWS)} from dump`;
  for (let { rows } = await fetch.execute(tx); rows.length > 0; { rows } = await fetch.execute(tx)) {
    // Some releases of Node take these two for line ends.
    yield* rows.map(({ line }) => line.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029"));
  }
  await sql`close dump`.execute(tx);
}

/** Hands `write` the lines of a backup: a header, a line of `table<tab>row` for each row, and the counts. */
export function dumpStore(db: Db, write: (lines: AsyncIterable<string>) => Promise<void>): Promise<RowCounts> {
  const snapshot = db.transaction().setIsolationLevel("repeatable read");
  return snapshot.execute(async (tx) => {
    const counts: RowCounts = {};
    async function* lines(): AsyncGenerator<string> {
      yield `${JSON.stringify({ format: FORMAT, migrations: await migrationNames() })}\n`;
      for (const table of Object.keys(TABLES) as (keyof Tables)[]) {
        for await (const row of rowsOf(tx, table)) {
          counts[table] = (counts[table] ?? 0) + 1;
          yield `${table}\t${row}\n`;
        }
      }
      yield `end\t${JSON.stringify(counts)}\n`;
    }
    await write(lines());
    return counts;
  });
}

async function checkHeader(line: string): Promise<void> {
  let header: z.infer<typeof headerSchema>;
  try {
    header = headerSchema.parse(JSON.parse(line));
  } catch {
    throw refusal("This is not a file that benchcard backup wrote.");
  }
  if (header.migrations.join() !== (await migrationNames()).join()) {
    throw refusal("The backup is from another release of benchcard. Restore it with that release, and then upgrade.");
  }
}

async function refuseUnlessEmpty(tx: Db): Promise<void> {
  for (const table of CONTENT) {
    if (await tx.selectFrom(table).select("id").limit(1).executeTakeFirst()) {
      const message = `The store already holds ${table}, and a restore never overwrites. Use a new data folder or database.`;
      throw new InputError(message, { code: "store_not_empty" });
    }
  }
}

/** Loads a backup's lines into an empty store, all or nothing. */
export function loadStore(db: Db, lines: AsyncIterable<string>): Promise<RowCounts> {
  return db.transaction().execute(async (tx) => {
    await refuseUnlessEmpty(tx);
    const counts: RowCounts = {};
    let batch = { table: "", rows: [] as string[], characters: 0 };
    let [begun, stated] = [false, ""];
    for await (const line of lines) {
      if (!begun) {
        begun = await checkHeader(line).then(() => true);
        continue;
      }
      const tab = line.indexOf("\t");
      const [table, row] = [line.slice(0, tab), line.slice(tab + 1)];
      if (batch.rows.length > 0 && (table !== batch.table || batch.characters > BATCH_CHARACTERS)) {
        const name = sql.id(SCHEMA, batch.table);
        const rows = `[${batch.rows.join()}]`;
        await sql`insert into ${name} select * from json_populate_recordset(null::${name}, ${rows}::text::json)`.execute(
          tx,
        );
        batch = { table, rows: [], characters: 0 };
      }
      if (table === "end") {
        stated = row;
        continue;
      }
      if (!Object.hasOwn(TABLES, table)) throw refusal("The backup is damaged. Nothing was restored.");
      batch.rows.push(row);
      batch = { table, rows: batch.rows, characters: batch.characters + row.length };
      counts[table as keyof Tables] = (counts[table as keyof Tables] ?? 0) + 1;
    }
    if (stated !== JSON.stringify(counts)) throw refusal("The backup is cut short. Nothing was restored.");

    for (const [table, column] of Object.entries(TABLES)) {
      if (!column) continue;
      const counter = sql`pg_get_serial_sequence(${`${SCHEMA}.${table}`}, ${column})`;
      await sql`select setval(${counter}, max(${sql.id(column)})) from ${sql.id(SCHEMA, table)}`.execute(tx);
    }
    return counts;
  });
}
