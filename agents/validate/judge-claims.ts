import type { Corpus, Retriever } from "../../core/corpus.js";
import type { Llm } from "../../core/ports/llm.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { Run } from "../../core/run.js";
import { formatCount } from "../../core/text/phrases.js";
import { hasRelation, MAX_CLAIM_LENGTH, type Atom, type Judgement } from "./atom.js";
import { checkExactly } from "./exact/check-exactly.js";
import { lexiconOf } from "./lexicon.js";
import { askJudge } from "./llm/ask-judge.js";
import { gradePassages } from "./llm/grade-passages.js";
import { reason, type Outcome } from "./reason.js";
import { findWitnesses, type Case } from "./weigh/find-witnesses.js";
import { weighClaims } from "./weigh/weigh-claims.js";

export interface Searchable {
  corpus: Corpus;
  retriever: Retriever;
}

const TOO_LONG: Judgement = {
  links: [],
  unverified: true,
  reason: `It is longer than ${formatCount(MAX_CLAIM_LENGTH)} characters. Split it into sentences.`,
};

/** A claim that the judge was asked about and gave no ruling on is never passed on a doubtful local score. */
function withoutRuling(local: Judgement): Judgement {
  if (!local.unsure || !hasRelation(local, "entails")) return local;
  const links = local.links.map(({ probability, ...link }) => ({ ...link, relation: "neutral" as const }));
  return { links, unverified: true, reason: "The local checks were unsure, and the LLM judge gave no usable answer." };
}

async function consultLlm(
  cases: Case[],
  judgements: Map<Atom, Judgement>,
  corpus: Corpus,
  llm: Llm,
  run: Run,
): Promise<void> {
  const heard = cases.filter(({ witnesses }) => witnesses.length > 0);
  const rulings = await askJudge(await gradePassages(heard, llm, run), corpus, llm, run);
  for (const { atom } of heard) {
    const local = judgements.get(atom) ?? { links: [] };
    // An address or a sum is not in any one passage, so the judge's silence does not undo what code has matched.
    const isTyped = local.links.some(({ method, relation }) => method === "fact" && relation === "entails");
    const ruling = rulings.get(atom);
    if (isTyped && !hasRelation(ruling, "contradicts")) continue;
    judgements.set(atom, ruling ?? withoutRuling(local));
  }
}

/** Cheap before costly: exact checks, then the local models for what is left, then the LLM for what is still unsure. */
export async function judgeClaims<Claimed extends Atom>(
  atoms: Claimed[],
  { corpus, retriever }: Searchable,
  { models, llm, judge }: Reasoners,
  run: Run,
): Promise<(Claimed & Outcome)[]> {
  const lexicon = lexiconOf(corpus);
  const judgements = new Map<Atom, Judgement>();
  for (const atom of atoms) {
    const exact = atom.text.length > MAX_CLAIM_LENGTH ? TOO_LONG : checkExactly(atom, lexicon);
    if (exact) judgements.set(atom, exact);
  }
  const judgesAll = llm !== undefined && judge === "all";
  const searched = atoms.filter((atom) => !judgements.has(atom) || (judgesAll && judgements.get(atom) !== TOO_LONG));
  const cases = await findWitnesses(searched, { lexicon, retriever, models }, run);
  const open = cases.filter(({ atom }) => !judgements.has(atom));
  for (const [atom, judgement] of await weighClaims(open, lexicon, models, run)) judgements.set(atom, judgement);
  if (llm) {
    const isOpen = ({ atom }: Case): boolean =>
      judgesAll || Boolean(judgements.get(atom)?.unsure ?? judgements.get(atom)?.unverified);
    await consultLlm(cases.filter(isOpen), judgements, corpus, llm, run);
  }
  return reason(atoms, judgements, corpus);
}
