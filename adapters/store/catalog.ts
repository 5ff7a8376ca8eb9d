import { sql, type RawBuilder, type SelectQueryBuilder } from "kysely";
import type { CardSummary } from "../../core/service/card-summary.js";
import { SUMMARY_COLUMNS } from "./cards.js";
import { fromNow, type Db, type Slice } from "./database.js";
import type { Tables } from "./tables.js";

const MAX_QUERY_WORDS = 20;
const MAX_FACET_VALUES = 1000;

export interface CatalogFilter {
  id?: string[];
  licence?: string[];
  language?: string[];
  risk?: string[];
  verdict?: CardSummary["verdict"][];
  freshness?: CardSummary["freshness"][];
  findings?: "open" | "none";
  published?: boolean;
}

/** Each facet's values for one card, as a set. */
const FACETS = {
  licence: sql<string>`unnest(licences)`,
  language: sql<string>`unnest(languages)`,
  risk: sql<string>`unnest(risks)`,
  verdict: sql<string>`verdict`,
  freshness: sql<string>`freshness`,
  findings: sql<string>`case when open_findings > 0 then 'open' else 'none' end`,
};

const ORDERS = {
  updated: sql`updated_at desc, id`,
  name: sql`lower(name), id`,
  findings: sql`open_findings desc, id`,
};

export type Facet = keyof typeof FACETS;
export type FacetCounts = { value: string; count: number }[];

function matching(db: Db, filter: CatalogFilter): SelectQueryBuilder<Tables, "cards", object> {
  const anyOf = (column: string, values: string[]): RawBuilder<boolean> => sql`${sql.ref(column)} && ${values}::text[]`;
  let query = db.selectFrom("cards");
  if (filter.id) query = query.where(sql<boolean>`id in (select unnest(${filter.id}::text[]))`);
  if (filter.licence) query = query.where(anyOf("licences", filter.licence));
  if (filter.language) query = query.where(anyOf("languages", filter.language));
  if (filter.risk) query = query.where(anyOf("risks", filter.risk));
  if (filter.verdict) query = query.where("verdict", "in", filter.verdict);
  if (filter.freshness) query = query.where("freshness", "in", filter.freshness);
  if (filter.findings) query = query.where("open_findings", filter.findings === "open" ? ">" : "=", 0);
  if (filter.published !== undefined)
    query = query.where("published_version", filter.published ? "is not" : "is", null);
  return query;
}

export function listCards(
  db: Db,
  filter: CatalogFilter,
  order: keyof typeof ORDERS,
  slice: Slice,
): Promise<CardSummary[]> {
  return matching(db, filter)
    .select(SUMMARY_COLUMNS)
    .orderBy(ORDERS[order])
    .limit(slice.limit)
    .offset(slice.offset)
    .execute();
}

export async function matchingIds(db: Db, filter: CatalogFilter): Promise<string[]> {
  return (await matching(db, filter).select("id").execute()).map(({ id }) => id);
}

export async function countCards(db: Db, filter: CatalogFilter): Promise<number> {
  return (
    await matching(db, filter)
      .select(sql<number>`count(*)::int`.as("count"))
      .executeTakeFirstOrThrow()
  ).count;
}

/** The facet's commonest values among the cards that the other filters leave. */
export function countFacet(db: Db, facet: Facet, filter: CatalogFilter): Promise<FacetCounts> {
  return db
    .selectFrom(
      matching(db, { ...filter, [facet]: undefined })
        .select(FACETS[facet].as("value"))
        .as("found"),
    )
    .select(["value", sql<number>`count(*)::int`.as("count")])
    .groupBy("value")
    .orderBy(sql`count(*) desc, value`)
    .limit(MAX_FACET_VALUES)
    .execute();
}

/** The cards that hold every word, best first. The last word may be unfinished. */
export async function searchWords(db: Db, text: string): Promise<string[]> {
  const words = text.match(/[\p{L}\p{M}\p{N}]+(?:\.\p{N}+)*/gu)?.slice(0, MAX_QUERY_WORDS);
  if (!words) return [];
  const query = sql`to_tsquery('english', ${`${words.join(" & ")}:*`})`;
  const found = await db
    .selectFrom("card_search")
    .select("card_id")
    .where(sql<boolean>`words @@ ${query}`)
    .orderBy(sql`lower(card_id) = lower(${words.join("-")}) desc, ts_rank(words, ${query}) desc, card_id`)
    .execute();
  return found.map(({ card_id: id }) => id);
}

export function unembeddedCards(db: Db, embedder: string, limit: number): Promise<{ card_id: string; gist: string }[]> {
  const search = db.selectFrom("card_search").select(["card_id", "gist"]);
  // Workers ask this all day, and `is distinct from` could not use the index.
  return search
    .where(sql<boolean>`(embedder is null or embedder < ${embedder} or embedder > ${embedder})`)
    .limit(limit)
    .execute();
}

/** Stores nothing if the card's text has changed since `gist` was read. */
export async function saveEmbedding(
  db: Db,
  { card_id: id, gist }: { card_id: string; gist: string },
  embedder: string,
  vector: Float32Array,
): Promise<void> {
  const embedding = Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);
  const row = db.updateTable("card_search").where("card_id", "=", id).where("gist", "=", gist);
  await row.set({ embedder, embedding, embedded_at: fromNow() }).execute();
}

export async function embeddingsSince(
  db: Db,
  embedder: string,
  time: string,
): Promise<{ id: string; vector: Float32Array; at: string }[]> {
  const rows = await db
    .selectFrom("card_search")
    .select(["card_id", "embedding", "embedded_at"])
    .where("embedded_at", ">=", time)
    .where("embedder", "=", embedder)
    .orderBy("embedded_at")
    .execute();
  return rows.flatMap(({ card_id: id, embedding, embedded_at: at }) =>
    embedding && at ? [{ id, vector: new Float32Array(Uint8Array.from(embedding).buffer), at }] : [],
  );
}
