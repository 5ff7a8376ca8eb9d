import { FIELDS, type FieldPath } from "../../../core/card/fields.js";
import { type Hit, isOwnProse, type Statement } from "../../../core/corpus.js";
import type { Draft } from "../../../core/draft.js";
import type { Run } from "../../../core/run.js";
import type { Span } from "../../../core/source.js";
import { estimateTokens } from "../../../core/text/tokens.js";
import type { ComposeInput } from "../composer.js";

const SEARCH = { limit: 6, rerank: 6 };
/** The cross-encoder's logit below which a passage is about something else. */
const LEAST_RELEVANCE = -10;
const LONGEST_STATEMENT = 700;
const SCORE_FIELDS = new Set<FieldPath>(["methodology.baseline_results", "methodology.human_baseline"]);

/** For each field, runs of adjoining statements, the most promising first. */
export type Leads = Map<FieldPath, Statement[][]>;

export const overlaps = (a: Span, b: Span): boolean => a.source === b.source && a.start < b.end && b.start < a.end;

/** Whether a field may be written from a statement. Only the list of similar benchmarks may speak of other work. */
export function mayInform(field: FieldPath, statement: Statement): boolean {
  if (statement.text.length > LONGEST_STATEMENT) return false;
  if (field === "benchmark_details.similar_benchmarks") return isOwnProse({ ...statement, subject: "target" });
  const isScoreTable = SCORE_FIELDS.has(field) && (statement.form === "row" || statement.form === "caption");
  return isOwnProse(isScoreTable ? { ...statement, form: "sentence" } : statement);
}

export function relevantStatements(hits: Hit[]): Statement[][] {
  return hits
    .filter(({ relevance = 0 }) => relevance > LEAST_RELEVANCE)
    .sort((a, b) => (b.relevance ?? 0) - (a.relevance ?? 0))
    .map(({ passage }) => passage.statements);
}

/** What the draft without an LLM drew on comes first, then what the field's searches find. */
export async function findLeads(
  fields: FieldPath[],
  { corpus, retriever }: ComposeInput,
  plain: Draft,
  run: Run,
): Promise<Leads> {
  const searches = fields.flatMap((field) => FIELDS[field].queries.map((query) => ({ field, query })));
  const found = await retriever.search(
    searches.map(({ query }) => query),
    SEARCH,
    run,
  );
  const leadsOf = (field: FieldPath): Statement[][] => {
    const spans = plain.citations.filter((citation) => citation.field === field).flatMap(({ spans }) => spans);
    const cited = corpus.statements.filter((statement) => spans.some((span) => overlaps(span, statement)));
    const hits = found.filter((_, at) => searches[at]?.field === field).flat();
    return [cited, ...relevantStatements(hits)].map((lead) => lead.filter((statement) => mayInform(field, statement)));
  };
  return new Map(fields.map((field) => [field, leadsOf(field)]));
}

/** The fields take turns to add their next lead, until the tokens are spent. */
export function selectEvidence(fields: FieldPath[], leads: Leads, maxTokens: number): Statement[] {
  const lists = fields.map((field) => leads.get(field) ?? []);
  const chosen = new Set<Statement>();
  let left = maxTokens;
  for (let rank = 0; lists.some((list) => rank < list.length); rank++) {
    for (const list of lists) {
      const fresh = (list[rank] ?? []).filter((statement) => !chosen.has(statement));
      const cost = estimateTokens(fresh.map(({ text }) => `"00":"${text}",`).join(""));
      if (cost > left) continue;
      left -= cost;
      fresh.forEach((statement) => chosen.add(statement));
    }
  }
  return [...chosen].sort((a, b) => a.index - b.index);
}
