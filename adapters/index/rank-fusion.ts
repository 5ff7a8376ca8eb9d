import { RRF_K } from "../../core/ports/evidence-index.js";

/** How far down each ranking the fusion looks, at the least. */
export const FUSION_DEPTH = 50;

/** Ids by their scores, best first. */
export function ranked(scores: Iterable<readonly [string, number]>): string[] {
  return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
}

/** Reciprocal rank fusion, as Qdrant does it. */
export function fuseRankings(rankings: string[][]): string[] {
  const scores = new Map<string, number>();
  for (const ranking of rankings) {
    ranking.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + 1 / (RRF_K + rank)));
  }
  return ranked(scores);
}
