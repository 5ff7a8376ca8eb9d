import { createPostgresBackend, runMigrations, type ConnectionOptions, type PgQueryable } from "bullmq";
import type { SqlPool } from "../core/ports/sql-pool.js";
import type { QueueBackend } from "./job-queue.js";

/** The schema that must be on the search path of the pool's sessions. */
export const QUEUE_SCHEMA = "bullmq";

/** BullMQ on PGlite, or on Postgres. */
export async function postgresBackend(pool: SqlPool, close: () => Promise<void>): Promise<QueueBackend> {
  const client = await pool.connect();
  try {
    await runMigrations(client as PgQueryable, QUEUE_SCHEMA);
  } finally {
    client.release();
  }
  // BullMQ's types tie a connection to its backend, which one queue class for both cannot express.
  const connection = pool as unknown as ConnectionOptions;
  const factory = createPostgresBackend as unknown as QueueBackend["factory"];
  return { connection, workerConnection: () => connection, factory, close };
}
