import { readCorpus } from "../agents/read/read-corpus.js";
import { indexCorpus } from "../agents/retrieve/index-corpus.js";
import type { Dossier } from "../core/benchmark.js";
import type { Corpus, Retriever } from "../core/corpus.js";
import type { CardTools } from "../core/ports/tools.js";
import type { Run } from "../core/run.js";

export interface OpenCorpus {
  corpus: Corpus;
  retriever: Retriever;
}

/** Reads and indexes a dossier. `scope` keeps it apart in the index from other jobs on the same benchmark. */
export async function openCorpus(
  dossier: Pick<Dossier, "benchmark" | "sources">,
  tools: Pick<CardTools, "models" | "index">,
  run: Run,
  scope?: string,
): Promise<OpenCorpus> {
  const corpus = readCorpus(dossier);
  return { corpus, retriever: await indexCorpus(corpus, tools, run, scope) };
}
