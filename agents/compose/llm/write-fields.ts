import type { Benchmark } from "../../../core/benchmark.js";
import { type FieldPath, splitPath } from "../../../core/card/fields.js";
import { ModelError } from "../../../core/errors.js";
import type { Llm, LlmRequest } from "../../../core/ports/llm.js";
import { estimateTokens } from "../../../core/text/tokens.js";
import type { Budget } from "./budget.js";
import { type Leads, selectEvidence } from "./evidence.js";
import { Excerpts } from "./excerpts.js";
import { describeTask, replySchema, replyTokens, WRITING_RULES, type WrittenFields } from "./prompt.js";
import { type Answers, readLines } from "./read-lines.js";

const EVIDENCE_TOKENS_PER_FIELD = 600;
/** With less evidence than this for each field, two smaller calls do better than one. */
const AMPLE_TOKENS_PER_FIELD = 300;
const LEAST_EVIDENCE_TOKENS = 150;
const SHRINK = 0.85;
/** The reply's outline and the chat template, which the adapter adds. */
const OVERHEAD_TOKENS = 300;

export interface Desk {
  llm: Llm;
  budget: Budget;
  benchmark: Benchmark;
  leads: Leads;
}

interface Call {
  request: LlmRequest<WrittenFields>;
  excerpts: Excerpts;
  evidenceTokens: number;
  isEmpty: boolean;
}

/** The call with the most evidence that the context and the budget allow. */
function planCall(fields: FieldPath[], { llm, budget, benchmark, leads }: Desk): Call | undefined {
  for (
    let evidenceTokens = fields.length * EVIDENCE_TOKENS_PER_FIELD;
    evidenceTokens >= LEAST_EVIDENCE_TOKENS;
    evidenceTokens *= SHRINK
  ) {
    const excerpts = new Excerpts();
    const sources = excerpts.show(selectEvidence(fields, leads, evidenceTokens));
    const request = {
      purpose: `compose_${fields.map((field) => splitPath(field)[0]).at(-1)}`,
      system: WRITING_RULES,
      input: { sources, ...describeTask(benchmark, fields) },
      schema: replySchema(fields),
      maxOutputTokens: replyTokens(fields),
    };
    const cost = estimateTokens(WRITING_RULES + JSON.stringify(request.input)) + OVERHEAD_TOKENS;
    if (budget.covers(cost) && llm.fits(request))
      return { request, excerpts, evidenceTokens, isEmpty: sources.length === 0 };
  }
  return undefined;
}

/** Writes the fields in one call, or answers "split" if `maySplit` and two smaller calls would do better. */
export async function writeFields(fields: FieldPath[], desk: Desk, maySplit: boolean): Promise<Answers | "split"> {
  const { llm, budget, benchmark } = desk;
  const call = planCall(fields, desk);
  if (maySplit && (call?.evidenceTokens ?? 0) < fields.length * AMPLE_TOKENS_PER_FIELD) return "split";
  if (!call) {
    throw new ModelError(
      "They do not fit in the LLM's context and what is left of the card's budget of calls and tokens.",
      { code: "llm_budget" },
    );
  }
  if (call.isEmpty) return { entries: new Map(), refused: 0 };
  try {
    const { value } = await llm.ask(call.request, budget.run);
    return readLines(fields, value, call.excerpts, benchmark);
  } catch (error) {
    if (!(error instanceof ModelError && error.code === "llm_too_long")) throw error;
    // Either the context has just proved smaller than was thought, or it was the reply that ran over.
    if (!llm.fits(call.request)) return writeFields(fields, desk, maySplit);
    if (maySplit) return "split";
    throw error;
  }
}
