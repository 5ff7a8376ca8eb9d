import type { Run } from "../run.js";

export interface TextPair {
  premise: string;
  hypothesis: string;
}

/** Probabilities that sum to 1. */
export interface Entailment {
  entails: number;
  neutral: number;
  contradicts: number;
}

/**
 * The local models. Each loads on first use. One that cannot be loaded makes its method warn on `run` and answer
 * `undefined`, and the job goes on without it.
 */
export interface Models {
  /** The configured model of each role, whether or not it loads. */
  readonly names: { embedder: string; reranker: string; nli: string };
  /** Unit vectors. */
  embed(texts: string[], run: Run): Promise<Float32Array[] | undefined>;
  /** The cross-encoder's logit for each pair: higher is more relevant. */
  rerank(pairs: { query: string; passage: string }[], run: Run): Promise<number[] | undefined>;
  /** A premise that is too long is shortened, never the hypothesis. */
  entail(pairs: TextPair[], run: Run): Promise<Entailment[] | undefined>;
  close(): Promise<void>;
}
