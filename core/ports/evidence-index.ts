/** Term hashes (unique) and their weights. The index multiplies each by the term's rarity. */
export interface SparseVector {
  indices: number[];
  values: number[];
}

export interface Vectors {
  sparse: SparseVector;
  /** Absent when the embedding model could not be loaded. */
  dense?: Float32Array;
}

export interface IndexPoint extends Vectors {
  id: string;
}

/** The constant of reciprocal rank fusion: a list's hit at `rank`, from 0, scores 1 / (RRF_K + rank). */
export const RRF_K = 60;

/** Hybrid search over passages. Each scope (one card's evidence) is searched apart from all others. */
export interface EvidenceIndex {
  /** Makes `points` the whole content of the scope. */
  replace(scope: string, points: IndexPoint[]): Promise<void>;
  /** For each query, point ids, best first: the sparse and dense rankings fused by rank. */
  search(scope: string, queries: Vectors[], limit: number): Promise<string[][]>;
  remove(scope: string): Promise<void>;
}
