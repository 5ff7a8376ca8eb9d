import { readdir, readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { sql } from "kysely";
import { InputError } from "../../core/errors.js";
import { SCHEMA, type Db } from "./database.js";

const FOLDER = join(dirname(createRequire(import.meta.url).resolve("benchcard/package.json")), "assets", "migrations");

export async function migrationNames(): Promise<string[]> {
  return (await readdir(FOLDER)).filter((name) => name.endsWith(".sql")).sort();
}

/** Applies the migrations that the database lacks, all or none. Processes that start together take turns. */
export async function migrate(db: Db): Promise<void> {
  const names = await migrationNames();
  await db.transaction().execute(async (tx) => {
    await sql`select pg_advisory_xact_lock(hashtext(${SCHEMA}))`.execute(tx);
    await sql`create schema if not exists ${sql.id(SCHEMA)}`.execute(tx);
    await sql`set local search_path to ${sql.id(SCHEMA)}`.execute(tx);
    await sql`create table if not exists migrations (name text primary key, applied_at timestamptz default now())`.execute(
      tx,
    );
    const applied = (await sql<{ name: string }>`select name from migrations`.execute(tx)).rows.map(({ name }) => name);
    const unknown = applied.find((name) => !names.includes(name));
    if (unknown) {
      const message = `The store was last used by a newer benchcard (it has the migration ${unknown}). Upgrade benchcard.`;
      throw new InputError(message, { code: "store_too_new" });
    }
    for (const name of names.filter((name) => !applied.includes(name))) {
      await sql.raw(await readFile(join(FOLDER, name), "utf8")).execute(tx);
      await sql`insert into migrations (name) values (${name})`.execute(tx);
    }
  });
}
