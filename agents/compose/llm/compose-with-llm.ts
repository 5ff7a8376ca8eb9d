import { FIELDS, type FieldPath } from "../../../core/card/fields.js";
import { ModelError } from "../../../core/errors.js";
import type { Llm } from "../../../core/ports/llm.js";
import { usesTools } from "../../../core/ports/tool-agent.js";
import type { Run } from "../../../core/run.js";
import { counted, joinList } from "../../../core/text/phrases.js";
import type { Composer } from "../composer.js";
import { assignFields } from "./assignments.js";
import { Budget } from "./budget.js";
import { findLeads } from "./evidence.js";
import { MergedDraft } from "./merged-draft.js";
import { searchAgain } from "./search-again.js";
import { type Desk, writeFields } from "./write-fields.js";

const UNGROUNDED = "Nothing that it wrote kept to the sentences that it cited. A stronger model would do better.";

/** Writes each group of fields, and answers with those that kept their first draft, by cause. */
async function writeGroups(groups: FieldPath[][], desk: Desk, draft: MergedDraft): Promise<Map<string, FieldPath[]>> {
  const failures = new Map<string, FieldPath[]>();
  const waiting = [...groups];
  const total = groups.flat().length;
  for (let fields = waiting.shift(); fields; fields = waiting.shift()) {
    desk.budget.run.progress({
      message: "writing with the LLM",
      done: total - fields.length - waiting.flat().length,
      total,
    });
    const maySplit = fields.length > 1 && desk.budget.calls > waiting.length + 2;
    let cause: string | undefined;
    try {
      const answers = await writeFields(fields, desk, maySplit);
      const half = Math.ceil(fields.length / 2);
      if (answers === "split") waiting.unshift(fields.slice(0, half), fields.slice(half));
      else if (draft.take(answers) === 0 && answers.refused > 0) cause = UNGROUNDED;
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      cause = error.message;
    }
    if (cause) failures.set(cause, [...(failures.get(cause) ?? []), ...fields]);
  }
  return failures;
}

function warnOfFallback(cause: string, fields: FieldPath[], run: Run): void {
  const which =
    fields.length > 8 ? counted(fields.length, "field") : joinList(fields.map((field) => `"${FIELDS[field].label}"`));
  run.warn({
    code: "llm_compose_failed",
    message: `The LLM did not write ${which}, so the sources' own sentences stand in. ${cause}`,
  });
}

/** Has an LLM write the prose. `composePlainly` gives the typed facts, and the fields that the LLM fails to write. */
export function composeWithLlm(llm: Llm, composePlainly: Composer): Composer {
  return async (input, run) => {
    const { corpus } = input;
    const plain = await composePlainly(input, run);
    const groups = assignFields(plain);
    const leads = await findLeads(groups.flat(), input, plain, run);
    const budget = new Budget(run);
    const draft = new MergedDraft(plain, corpus);

    const failures = await writeGroups(groups, { llm, budget, benchmark: corpus.benchmark, leads }, draft);
    failures.forEach((fields, cause) => warnOfFallback(cause, fields, run));

    // A model that failed at the simpler task is not given the harder one.
    if (usesTools(llm) && failures.size === 0) {
      const urgency = (field: FieldPath): number => (FIELDS[field].essential ? 0 : FIELDS[field].added ? 2 : 1);
      const empty = groups
        .flat()
        .filter((field) => draft.isEmpty(field))
        .sort((a, b) => urgency(a) - urgency(b));
      try {
        const answers = await searchAgain(empty, input, { agent: llm, budget });
        if (answers) draft.take(answers);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        run.warn({
          code: "llm_search_failed",
          message: `The sources were not searched again for empty fields. ${error.message}`,
        });
      }
    }
    return draft.toDraft();
  };
}
