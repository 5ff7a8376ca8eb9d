import type { Corpus, Retriever } from "../../core/corpus.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { Run } from "../../core/run.js";
import type { Atom, Judgement } from "./atom.js";
import { checkExactly } from "./exact/check-exactly.js";
import { lexiconOf } from "./lexicon.js";
import { weighClaims } from "./weigh/weigh-claims.js";

export interface Judged {
  atom: Atom;
  judgement: Judgement;
}

/** Cheap before costly: exact checks, then the local models for what is left. */
export async function judgeClaims(
  atoms: Atom[],
  { corpus, retriever }: { corpus: Corpus; retriever: Retriever },
  { models }: Reasoners,
  run: Run,
): Promise<Judged[]> {
  const lexicon = lexiconOf(corpus);
  const exact = atoms.map((atom) => checkExactly(atom, lexicon));
  const open = atoms.filter((_, at) => !exact[at]);
  const weighed = await weighClaims(open, { lexicon, retriever, models }, run);
  let next = 0;
  return atoms.map((atom, at) => ({ atom, judgement: exact[at] ?? weighed[next++] ?? { links: [] } }));
}
