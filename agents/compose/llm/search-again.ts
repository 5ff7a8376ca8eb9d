import type { FieldPath } from "../../../core/card/fields.js";
import type { Statement } from "../../../core/corpus.js";
import type { SearchTool, ToolAgent } from "../../../core/ports/tool-agent.js";
import type { ComposeInput } from "../composer.js";
import type { Budget } from "./budget.js";
import { mayInform, relevantStatements } from "./evidence.js";
import { Excerpts } from "./excerpts.js";
import { describeTask, replySchema, replyTokens, WRITING_RULES } from "./prompt.js";
import { type Answers, readLines } from "./read-lines.js";

const MAX_FIELDS = 6;
const MAX_CALLS = 3;
const MAX_INPUT_TOKENS = 7000;
const PASSAGES_PER_SEARCH = 2;
const SEARCH = { limit: 8, rerank: 8 };

const TASK =
  "A first search found nothing for these fields. Search the sources for each, all at once, in the words that their authors might have used.";

/** Lets the model look for the first few of the empty fields with searches of its own. */
export async function searchAgain(
  empty: FieldPath[],
  { corpus, retriever }: ComposeInput,
  { agent, budget }: { agent: ToolAgent; budget: Budget },
): Promise<Answers | undefined> {
  const fields = empty.slice(0, MAX_FIELDS);
  if (fields.length === 0 || budget.calls < 2) return undefined;
  const excerpts = new Excerpts();
  const isUsable = (statement: Statement): boolean => fields.some((field) => mayInform(field, statement));
  const tool: SearchTool = {
    name: "search_sources",
    description: "Finds numbered sentences in the benchmark's paper, README and other sources.",
    search: async (query) => {
      const [hits = []] = await retriever.search([query], SEARCH, budget.run);
      const passages = relevantStatements(hits).map((statements) => statements.filter(isUsable));
      return excerpts.show(
        passages
          .filter(({ length }) => length > 0)
          .slice(0, PASSAGES_PER_SEARCH)
          .flat(),
      );
    },
  };
  const written = await agent.investigate(
    {
      purpose: "search_empty_fields",
      system: `${WRITING_RULES}\n${TASK}`,
      input: describeTask(corpus.benchmark, fields),
      tools: [tool],
      schema: replySchema(fields),
      maxCalls: Math.min(MAX_CALLS, budget.calls),
      maxInputTokens: Math.min(MAX_INPUT_TOKENS, budget.tokens),
      maxOutputTokens: replyTokens(fields),
    },
    budget.run,
  );
  return written && readLines(fields, written, excerpts, corpus.benchmark);
}
