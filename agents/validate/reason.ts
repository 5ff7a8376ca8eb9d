import { quoteSpan, type Corpus } from "../../core/corpus.js";
import type { Claim, Evidence, Verdict } from "../../core/report.js";
import type { Atom, Judgement, Link } from "./atom.js";
import { GraphTooDense, solveGraph, type FactorGraph, type Relation } from "./factor-graph.js";

export type Outcome = Pick<Claim, "verdict" | "score" | "evidence" | "reason">;

/** FactReasoner's paper trusts a passage this far. A lone witness then passes its probability on almost unchanged. */
const CONTEXT_PRIOR = 0.99;
/** A score this near to one half means no evidence, or evidence that cancels. */
const UNDECIDED = 0.005;
const RELATION_ORDER = ["contradicts", "entails", "neutral"];

/** A source and its copies are one witness, which speaks once for and once against a claim, by its strongest passage. */
function relationsOf({ id }: Atom, { links }: Judgement, { sources }: Corpus): Relation[] {
  const strongest = new Map<string, Relation>();
  for (const { source, start, relation, probability } of links) {
    if (relation === "neutral" || probability === undefined) continue;
    const witness = sources.find((candidate) => candidate.id === source)?.copiedFrom ?? source;
    const key = `${relation} ${witness}`;
    if (probability <= (strongest.get(key)?.probability ?? 0)) continue;
    const type = relation === "entails" ? "entailment" : "contradiction";
    strongest.set(key, { source: `passage ${source}:${start}`, target: `claim ${id}`, type, probability });
  }
  return [...strongest.values()];
}

function graphOf(relations: Relation[]): FactorGraph {
  const variables = (ids: string[], prior: number): FactorGraph["atoms"] =>
    [...new Set(ids)].map((id) => ({ id, prior }));
  return {
    atoms: variables(
      relations.map(({ target }) => target),
      0.5,
    ),
    contexts: variables(
      relations.map(({ source }) => source),
      CONTEXT_PRIOR,
    ),
    relations,
  };
}

/** Claims that rest on the same passage are solved together, unless that is too dense to do exactly. */
function marginalsOf(relations: Relation[][]): Map<string, number> {
  try {
    return solveGraph(graphOf(relations.flat()), "paper").marginals;
  } catch (error) {
    if (!(error instanceof GraphTooDense)) throw error;
    return new Map(relations.flatMap((own) => [...solveGraph(graphOf(own), "paper").marginals]));
  }
}

export function evidenceOf(links: Link[], corpus: Corpus): Evidence[] {
  const distinct = new Map(links.map((link) => [`${link.source}:${link.start}:${link.end}`, link]));
  return [...distinct.values()]
    .sort((a, b) => RELATION_ORDER.indexOf(a.relation) - RELATION_ORDER.indexOf(b.relation))
    .map(({ relation, probability, method, ...span }) => ({
      ...quoteSpan(corpus, span),
      relation,
      probability: probability === undefined ? undefined : rounded(probability),
      method,
    }));
}

const rounded = (probability: number): number => Math.round(probability * 1000) / 1000;

function verdictOf(score: number): Verdict {
  if (Math.abs(score - 0.5) <= UNDECIDED) return "unsupported";
  return score > 0.5 ? "supported" : "contradicted";
}

/** Combines each claim's links in a factor graph, and gives its score, verdict and quotes. */
export function reason(judged: { atom: Atom; judgement: Judgement }[], corpus: Corpus): Outcome[] {
  const marginals = marginalsOf(judged.map(({ atom, judgement }) => relationsOf(atom, judgement, corpus)));
  return judged.map(({ atom, judgement }) => {
    const evidence = evidenceOf(judgement.links, corpus);
    if (judgement.unverified) return { verdict: "unverified", score: null, evidence, reason: judgement.reason };
    const score = marginals.get(`claim ${atom.id}`) ?? 0.5;
    const verdict = verdictOf(score);
    return { verdict, score: rounded(score), evidence, reason: verdict === "supported" ? undefined : judgement.reason };
  });
}
