import { randomUUID } from "node:crypto";
import { QdrantClient, type Schemas } from "@qdrant/js-client-rest";
import { BenchcardError, messageOf } from "../../core/errors.js";
import { RRF_K, type EvidenceIndex, type IndexPoint, type Vectors } from "../../core/ports/evidence-index.js";
import { sha256 } from "../sha256.js";
import { FUSION_DEPTH } from "./rank-fusion.js";

/** Far below Qdrant's limit of 32 MB a request, even for vectors of 4,096 numbers. */
const BATCH = 128;
const TIMEOUT_MS = 60_000;

export interface QdrantOptions {
  url: string;
  apiKey?: string;
  /** Collections are named `<prefix>_<size of the dense vectors>`, so a new embedding model gets its own. */
  prefix?: string;
}

function batches<Item>(items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / BATCH) }, (_, at) => items.slice(at * BATCH, (at + 1) * BATCH));
}

/** Qdrant takes only UUIDs and integers as ids. */
function pointId(scope: string, id: string): string {
  return sha256(JSON.stringify([scope, id])).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

const is = (key: string, value: string): Schemas["Condition"] => ({ key, match: { value } });

function fusedQuery(scope: string, { sparse, dense }: Vectors, limit: number): Schemas["QueryRequest"] {
  // The filter goes in each prefetch, where it limits the candidates and not merely the fused list.
  const within = { filter: { must: [is("scope", scope)] }, limit: Math.max(limit, FUSION_DEPTH) };
  const prefetch: Schemas["Prefetch"][] = [{ ...within, using: "bm25", query: sparse }];
  if (dense) prefetch.push({ ...within, using: "dense", query: [...dense] });
  return { prefetch, query: { rrf: { k: RRF_K } }, limit, with_payload: ["passage"] };
}

export class QdrantIndex implements EvidenceIndex {
  private readonly client: QdrantClient;
  private readonly host: string;
  private readonly prefix: string;
  /** The size of the dense vectors in the scopes that this process has filled. */
  private readonly sizes = new Map<string, number>();
  private readonly indexedCollections = new Set<string>();

  constructor({ url, apiKey, prefix = "benchcard" }: QdrantOptions) {
    const { origin, host, pathname } = new URL(url);
    this.host = host;
    this.prefix = prefix;
    // Left alone, the client drops a URL's path and adds port 6333 to one without a port.
    const address = { url: origin, port: null, prefix: pathname.replace(/\/$/, "") || undefined };
    this.client = new QdrantClient({ ...address, apiKey, timeout: TIMEOUT_MS, checkCompatibility: false });
  }

  replace(scope: string, points: IndexPoint[]): Promise<void> {
    return this.explained(async () => {
      const size = points.find(({ dense }) => dense)?.dense?.length ?? 0;
      const collection = await this.ensureCollection(size);
      const write = randomUUID();
      for (const batch of batches(points)) {
        const stored = batch.map(({ id, sparse, dense }) => ({
          id: pointId(scope, id),
          vector: { bm25: sparse, ...(dense && { dense: [...dense] }) },
          payload: { scope, write, passage: id },
        }));
        await this.client.upsert(collection, { wait: true, points: stored });
      }
      await this.deleteScope(scope, [is("write", write)]);
      this.sizes.set(scope, size);
    });
  }

  search(scope: string, queries: Vectors[], limit: number): Promise<string[][]> {
    return this.explained(async () => {
      const size = this.sizes.get(scope) ?? queries[0]?.dense?.length ?? 0;
      const collection = this.sizes.has(scope) ? this.nameOf(size) : await this.ensureCollection(size);
      const found: string[][] = [];
      for (const batch of batches(queries)) {
        const searches = batch.map(({ sparse, dense }) =>
          fusedQuery(scope, { sparse, dense: size ? dense : undefined }, limit),
        );
        const answers = await this.client.queryBatch(collection, { searches });
        found.push(...answers.map(({ points }) => points.map(({ payload }) => payload?.passage as string)));
      }
      return found;
    });
  }

  remove(scope: string): Promise<void> {
    this.sizes.delete(scope);
    return this.explained(() => this.deleteScope(scope, []));
  }

  private nameOf(size: number): string {
    return `${this.prefix}_${size}`;
  }

  private async ensureCollection(size: number): Promise<string> {
    const name = this.nameOf(size);
    const exists = async (): Promise<boolean> => (await this.client.collectionExists(name)).exists;
    if (!(await exists())) {
      this.indexedCollections.delete(name);
      const vectors = size > 0 ? { dense: { size, distance: "Cosine" as const } } : {};
      try {
        await this.client.createCollection(name, { vectors, sparse_vectors: { bm25: { modifier: "idf" } } });
      } catch (error) {
        // Another worker may have made it in the meantime.
        if (!(await exists())) throw error;
      }
    }
    await this.ensureIndexes(name);
    return name;
  }

  /** A strict server refuses a filter that has no index, and whoever made the collection may not have got this far. */
  private async ensureIndexes(name: string): Promise<void> {
    if (this.indexedCollections.has(name)) return;
    for (const field of ["scope", "write"]) {
      await this.client.createPayloadIndex(name, { wait: true, field_name: field, field_schema: "keyword" });
    }
    this.indexedCollections.add(name);
  }

  private async deleteScope(scope: string, except: Schemas["Condition"][]): Promise<void> {
    const { collections } = await this.client.getCollections();
    for (const { name } of collections.filter(({ name }) => name.replace(/_\d+$/, "") === this.prefix)) {
      await this.ensureIndexes(name);
      await this.client.delete(name, { wait: true, filter: { must: [is("scope", scope)], must_not: except } });
    }
  }

  private async explained<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (cause) {
      const { status = 0, data } = cause as { status?: number; data?: { status?: { error?: string } } };
      const problem = data?.status?.error ?? messageOf(cause);
      const message = `Qdrant at ${this.host} failed: ${problem}. Check that it runs, and BENCHCARD_QDRANT_URL and BENCHCARD_QDRANT_KEY.`;
      throw new BenchcardError(message, {
        code: "index_unavailable",
        retryable: ![400, 401, 403].includes(status),
        cause,
      });
    }
  }
}
