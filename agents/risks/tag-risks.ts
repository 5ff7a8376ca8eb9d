import { quoteSpan, type Corpus } from "../../core/corpus.js";
import { ModelError } from "../../core/errors.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { RiskTag } from "../../core/report.js";
import type { Run } from "../../core/run.js";
import type { Risk, Taxonomy } from "../../core/taxonomy.js";
import { chooseWithLlm, type Choice } from "./choose-with-llm.js";
import { shortlistRisks, type Candidate } from "./shortlist.js";

const MAX_TAGS = 5;

function standardReason(benchmark: string, { name, sign }: Risk): string {
  return sign
    ? `The quote suggests that ${benchmark} ${sign}.`
    : `The quote suggests that ${benchmark} concerns this risk: ${name}.`;
}

/** One sentence backs one tag, so that near-synonyms do not fill the list. What the benchmark tests comes first. */
function chooseSure(shortlist: Candidate[]): Choice[] {
  const sure = shortlist.filter(({ isSure }) => isSure);
  return sure
    .filter((candidate, at) => sure.findIndex(({ sentence }) => sentence === candidate.sentence) === at)
    .sort((one, other) => Number(other.risk.relation === "tests") - Number(one.risk.relation === "tests"))
    .map((candidate) => ({ candidate, reason: "" }));
}

async function choose(
  benchmark: string,
  shortlist: Candidate[],
  { llm }: Pick<Reasoners, "llm">,
  run: Run,
): Promise<Choice[]> {
  if (!llm || shortlist.length === 0) return chooseSure(shortlist);
  try {
    return await chooseWithLlm(benchmark, shortlist, llm, run);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    run.warn({ code: error.code, message: `The risks were chosen without the LLM. ${error.message}` });
    return chooseSure(shortlist);
  }
}

/** Suggests at most five risks, each with the sentence of a source that prompted it. None is a fine answer. */
export async function tagRisks(
  { corpus, taxonomy }: { corpus: Corpus; taxonomy: Taxonomy },
  reasoners: Pick<Reasoners, "models" | "llm">,
  run: Run,
): Promise<RiskTag[]> {
  const benchmark = corpus.benchmark.name;
  const shortlist = await shortlistRisks(corpus, taxonomy, reasoners.models, run);
  const chosen = await choose(benchmark, shortlist, reasoners, run);
  return chosen.slice(0, MAX_TAGS).map(({ candidate: { risk, sentence }, reason }) => ({
    id: risk.id,
    name: risk.name,
    group: risk.group,
    reason: reason || standardReason(benchmark, risk),
    ...(risk.url && { url: risk.url }),
    evidence: quoteSpan(corpus, sentence.statement),
  }));
}
