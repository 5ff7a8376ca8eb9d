import type { Corpus, SectionType } from "../../core/corpus.js";
import type { Models } from "../../core/ports/models.js";
import type { Run } from "../../core/run.js";
import type { Risk, Taxonomy } from "../../core/taxonomy.js";
import { dot } from "../../core/vectors.js";
import { cueMatcher } from "./cues.js";
import { ownSentences, type OwnSentence } from "./own-sentences.js";

/** A risk with the sentence that speaks best for it. */
export interface Candidate {
  risk: Risk;
  sentence: OwnSentence;
  strength: number;
  /** Good enough to tag with no LLM to look at it. */
  isSure: boolean;
}

interface Lead {
  risk: Risk;
  sentence: OwnSentence;
  /** How many of the makers' sentences have the risk's cues; 0 if this one was found by meaning alone. */
  mentions: number;
}

const SENTENCES_PER_RISK = 4;
const MAX_LEADS_BY_CUE = 48;
const MAX_LEADS_BY_MEANING = 8;
const MAX_SUMMARY_SENTENCES = 40;
/** A subject that a benchmark is about comes up again and again. */
const MENTIONS_OF_A_THEME = 8;
/** Such a sentence reads badly as a quote on its own. */
const LEANS_ON_CONTEXT = /^(?:However|Although|These|Those|Such|They)\b|\b(?:Table|Figure|Appendix) [A-Z\d]/;
const THEME_SECTIONS: SectionType[] = ["introduction", "conclusion", "ethics", "limitations"];
/** The least logit of the cross-encoder: for a sentence with a cue, and for a risk that has no cues to go by. */
const MIN_RELEVANCE = { cued: -9, uncued: 0 };

function definitionOf({ name, description }: Risk): string {
  return `${name}: ${description.slice(0, 300)}`;
}

/** A sign picks the best of the sentences with a cue. Without a cue it would match any talk of "the benchmark". */
function queryFor({ risk, mentions }: Lead): string {
  return risk.sign && mentions > 0 ? `The benchmark ${risk.sign}.` : definitionOf(risk);
}

/** How much a sentence's place and wording say that the risk is this benchmark's business. */
function standing({ relation }: Risk, sentence: OwnSentence): number {
  const { isSummary, isSelfReferring, namesBenchmark, isCaveat, statement } = sentence;
  const isWellPlaced = relation === "tests" ? isSummary : isCaveat;
  return (
    (isWellPlaced ? 2 : 0) +
    (isSelfReferring ? 1.5 : 0) +
    (namesBenchmark ? 0.75 : 0) -
    (LEANS_ON_CONTEXT.test(statement.text) ? 1 : 0)
  );
}

function leadsByCue(risks: Risk[], sentences: OwnSentence[]): Lead[] {
  const leads = risks.flatMap((risk) => {
    const hasCue = cueMatcher(risk);
    const found = sentences.filter(({ statement, terms }) => hasCue(statement.text, terms));
    const best = found.sort((one, other) => standing(risk, other) - standing(risk, one)).slice(0, SENTENCES_PER_RISK);
    return best.map((sentence) => ({ risk, sentence, mentions: found.length }));
  });
  return leads
    .filter(({ risk, sentence }) => standing(risk, sentence) > 0)
    .sort((one, other) => strengthOf(other) - strengthOf(one))
    .slice(0, MAX_LEADS_BY_CUE);
}

/** The risks nearest in meaning to the benchmark's summary, which may put them in other words than the cues. */
async function leadsByMeaning(risks: Risk[], sentences: OwnSentence[], models: Models, run: Run): Promise<Lead[]> {
  const summary = sentences.filter(({ isSummary }) => isSummary).slice(0, MAX_SUMMARY_SENTENCES);
  if (summary.length === 0 || risks.length === 0) return [];
  const vectors = await models.embed(
    [...risks.map(definitionOf), ...summary.map(({ statement }) => statement.text)],
    run,
  );
  if (!vectors) return [];
  const cosine = (one: number, other: number): number => dot(vectors[one] ?? [], vectors[other] ?? []);
  const nearest = risks.flatMap((risk, riskAt) =>
    summary
      .map((sentence, at) => ({ risk, sentence, mentions: 0, similarity: cosine(riskAt, risks.length + at) }))
      .sort((one, other) => other.similarity - one.similarity)
      .slice(0, 1),
  );
  return nearest.sort((one, other) => other.similarity - one.similarity).slice(0, MAX_LEADS_BY_MEANING);
}

function strengthOf({ risk, sentence, mentions }: Lead, relevance = 0): number {
  return standing(risk, sentence) + Math.log2(1 + Math.min(mentions, 32)) / 2 + relevance / 4;
}

function isSure({ risk, sentence, mentions }: Lead, relevance: number | undefined): boolean {
  const { isSummary, isSelfReferring, isCaveat, statement } = sentence;
  const isTheme = isSelfReferring && mentions >= MENTIONS_OF_A_THEME && THEME_SECTIONS.includes(statement.section);
  if (risk.cues.length === 0) {
    const isRepeated = mentions >= MENTIONS_OF_A_THEME && (relevance ?? 0) >= MIN_RELEVANCE.cued;
    return isSummary && (isRepeated || (relevance !== undefined && relevance >= MIN_RELEVANCE.uncued));
  }
  if (mentions === 0) return false;
  if (risk.relation === "carries") return isCaveat || isSelfReferring;
  return (isSummary || isTheme) && (relevance ?? 0) >= MIN_RELEVANCE.cued;
}

/** The risks that the sources may point to, the strongest first. With no models, cues alone decide. */
export async function shortlistRisks(
  corpus: Corpus,
  { risks }: Taxonomy,
  models: Models,
  run: Run,
): Promise<Candidate[]> {
  const sentences = ownSentences(corpus);
  const tested = risks.filter(({ relation }) => relation === "tests");
  const leads = [...leadsByCue(risks, sentences), ...(await leadsByMeaning(tested, sentences, models, run))];
  const pairs = leads.map((lead) => ({ query: queryFor(lead), passage: lead.sentence.statement.text }));
  const relevances = pairs.length > 0 ? await models.rerank(pairs, run) : undefined;
  const candidates = leads
    .map((lead, at) => ({
      ...lead,
      strength: strengthOf(lead, relevances?.[at]),
      isSure: isSure(lead, relevances?.[at]),
    }))
    .sort((one, other) => Number(other.isSure) - Number(one.isSure) || other.strength - one.strength);
  return candidates.filter((candidate, at) => candidates.findIndex(({ risk }) => risk === candidate.risk) === at);
}
