import type { EvidenceIndex, IndexPoint, SparseVector, Vectors } from "../../core/ports/evidence-index.js";
import { dot } from "../../core/vectors.js";
import { FUSION_DEPTH, fuseRankings, ranked } from "./rank-fusion.js";

interface Scope {
  points: IndexPoint[];
  postings: Map<number, { id: string; weight: number }[]>;
}

function sparseScores({ points, postings }: Scope, query: SparseVector): Map<string, number> {
  const scores = new Map<string, number>();
  for (const [at, term] of query.indices.entries()) {
    const matches = postings.get(term) ?? [];
    const rarity = Math.log(1 + (points.length - matches.length + 0.5) / (matches.length + 0.5));
    for (const { id, weight } of matches)
      scores.set(id, (scores.get(id) ?? 0) + rarity * weight * (query.values[at] ?? 0));
  }
  return scores;
}

function searchScope(scope: Scope, { sparse, dense }: Vectors, limit: number): string[] {
  const depth = Math.max(limit, FUSION_DEPTH);
  const similarities = scope.points.flatMap((point) =>
    dense && point.dense ? [[point.id, dot(dense, point.dense)] as const] : [],
  );
  const rankings = [sparseScores(scope, sparse), similarities].map((scores) => ranked(scores).slice(0, depth));
  return fuseRankings(rankings).slice(0, limit);
}

/** The in-process index. It scores as Qdrant does, except that a term's rarity is counted within the scope. */
export class MemoryIndex implements EvidenceIndex {
  private readonly scopes = new Map<string, Scope>();

  /** Every job indexes its own evidence first, so only the most recently used scopes need to stay. */
  constructor(private readonly maxScopes = 64) {}

  async replace(name: string, points: IndexPoint[]): Promise<void> {
    const postings: Scope["postings"] = new Map();
    for (const { id, sparse } of points) {
      for (const [at, term] of sparse.indices.entries()) {
        const matches = postings.get(term) ?? [];
        matches.push({ id, weight: sparse.values[at] ?? 0 });
        postings.set(term, matches);
      }
    }
    this.keep(name, { points, postings });
  }

  async search(name: string, queries: Vectors[], limit: number): Promise<string[][]> {
    const scope = this.scopes.get(name);
    if (scope) this.keep(name, scope);
    return queries.map((query) => (scope ? searchScope(scope, query, limit) : []));
  }

  async remove(name: string): Promise<void> {
    this.scopes.delete(name);
  }

  private keep(name: string, scope: Scope): void {
    this.scopes.delete(name);
    this.scopes.set(name, scope);
    const [oldest] = this.scopes.keys();
    if (oldest !== undefined && this.scopes.size > this.maxScopes) this.scopes.delete(oldest);
  }
}
