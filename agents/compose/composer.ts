import type { Corpus, Retriever } from "../../core/corpus.js";
import type { Draft } from "../../core/draft.js";
import type { Run } from "../../core/run.js";

export interface ComposeInput {
  corpus: Corpus;
  retriever: Retriever;
}

/** Writes every field but the risks. A field with no good answer stays empty. */
export type Composer = (input: ComposeInput, run: Run) => Promise<Draft>;
