import { sha256 } from "../sha256.js";
import { json, type Db } from "./database.js";

/** Stores bytes under their hash, so that the same upload or source is held once. */
export async function putBlob(db: Db, content: Uint8Array): Promise<string> {
  const hash = sha256(content);
  const known = await db.selectFrom("blobs").select("sha256").where("sha256", "=", hash).executeTakeFirst();
  if (!known) {
    await db
      .insertInto("blobs")
      .values({ sha256: hash, content })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return hash;
}

export async function getBlob(db: Db, hash: string): Promise<Uint8Array> {
  const { content } = await db
    .selectFrom("blobs")
    .select("content")
    .where("sha256", "=", hash)
    .executeTakeFirstOrThrow();
  return content;
}

export function putJson(db: Db, value: unknown): Promise<string> {
  return putBlob(db, Buffer.from(json(value)));
}

export async function getJson<Value>(db: Db, hash: string): Promise<Value> {
  return JSON.parse(new TextDecoder().decode(await getBlob(db, hash))) as Value;
}
