import { createHash } from "node:crypto";
import { extractiveComposer } from "../agents/compose/extractive-composer.js";
import { inheritedFields } from "../agents/compose/inherited.js";
import { composeWithLlm } from "../agents/compose/llm/compose-with-llm.js";
import { reviseCard } from "../agents/revise/revise-card.js";
import { tagRisks } from "../agents/risks/tag-risks.js";
import { withRisks } from "../agents/risks/with-risks.js";
import { validateCard } from "../agents/validate/validate-card.js";
import type { BenchmarkRequest, Dossier } from "../core/benchmark.js";
import type { CardTools } from "../core/ports/tools.js";
import type { CardResult, RunOptions } from "../core/run.js";
import { assembleReport } from "./assemble-report.js";
import { CorpusSteps } from "./corpus-steps.js";
import { JobRun } from "./job-run.js";

export interface BuildOptions {
  /** Whether flagged fields are revised before the card is handed over. Default: true. */
  revise?: boolean;
}

/** Writes and checks the card of a benchmark whose sources have been read. */
export async function buildCard(
  dossier: Dossier,
  tools: CardTools,
  job: JobRun,
  { revise = true }: BuildOptions = {},
): Promise<CardResult> {
  const taxonomy = await tools.taxonomy();
  const steps = new CorpusSteps(dossier, tools, job.run);
  const { inherited, ...draft } = await steps.run("compose", {}, async (open, run) => {
    const plain = extractiveComposer(tools.models);
    const composed = await (tools.llm ? composeWithLlm(tools.llm, plain) : plain)(open, run);
    return { ...composed, inherited: inheritedFields(composed, open.corpus) };
  });
  const taxonomyHash = createHash("sha256").update(JSON.stringify(taxonomy)).digest("hex");
  const risks = await steps.run("risks", { taxonomy: taxonomyHash }, ({ corpus }, run) =>
    tagRisks({ corpus, taxonomy }, tools, run),
  );
  const checked = await steps.run("validate", draft, (open, run) => validateCard({ ...open, ...draft }, tools, run));
  const { card, validation } = revise
    ? await steps.run("revise", { ...draft, findings: checked.findings }, (open, run) =>
        reviseCard({ ...open, ...draft, validation: checked }, tools, run),
      )
    : { card: draft.card, validation: checked };
  return assembleReport(dossier, { card: withRisks(card, risks), ...validation, risks, inherited }, job);
}

/** The main job: from a benchmark's id to a card whose every statement is checked and cited. */
export async function generateCard(
  request: BenchmarkRequest,
  tools: CardTools,
  options: RunOptions & BuildOptions = {},
): Promise<CardResult> {
  const job = new JobRun(options);
  return buildCard(await tools.gather(request, job.run), tools, job, options);
}
