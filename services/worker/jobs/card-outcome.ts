import { putJson } from "../../../adapters/store/blobs.js";
import { saveRecipe } from "../../../adapters/store/cards.js";
import type { Db } from "../../../adapters/store/database.js";
import { changedSince, lockUpstreams, markChecked, markStale } from "../../../adapters/store/upstreams.js";
import type { Dossier } from "../../../core/benchmark.js";
import type { Report } from "../../../core/report.js";
import { describeSources, diffSources } from "../../../core/service/diff.js";
import type { Ticket } from "../../../core/service/job.js";
import type { Recipe } from "../../../core/service/recipe.js";
import { StaleVersionError } from "../../../core/service/refusals.js";
import { checkEdits } from "../../../workflows/check-edits.js";
import type { JobRun } from "../../../workflows/job-run.js";
import { findState, type CardState } from "../../operations/card-state.js";
import { queueRegeneration } from "../../operations/source-changed.js";
import { storeVersion, type Draft } from "../../operations/store-version.js";
import type { Attempt } from "../attempt.js";
import { toolsForCard } from "./card-pipeline.js";

/** A card's sources, as one job has read them. */
export interface Reading {
  cardId: string;
  recipe: Recipe;
  dossier: Dossier;
  /** The card was stale, and a cached copy may have hidden the change. */
  staysStale: boolean;
}

/** Ends the job with the card's version, and sees to it that a change announced during the job is not missed. */
async function finish(
  attempt: Attempt,
  { cardId, dossier, staysStale }: Reading,
  write: (tx: Db) => Promise<{ version: number; changed: boolean }>,
): Promise<void> {
  const { service, job } = attempt;
  const upstreams = dossier.sources.flatMap(({ upstream }) => upstream ?? []);
  const again: Ticket[] = [];
  await attempt.succeed(async (tx) => {
    await lockUpstreams(tx);
    const { version, changed } = await write(tx);
    await markChecked(tx, cardId, upstreams, job.started_at);
    const overtaken = await changedSince(tx, upstreams, job.started_at);
    if (overtaken || staysStale) await markStale(tx, cardId);
    if (overtaken) again.push(await queueRegeneration(tx, cardId, "webhook", service.settings.quietSeconds));
    return { card_id: cardId, card_version: version, changed };
  });
  service.queue.offer(again);
}

export function keepVersion(attempt: Attempt, reading: Reading): Promise<void> {
  const { cardId, recipe } = reading;
  return finish(attempt, reading, async (tx) => ({ version: await saveRecipe(tx, cardId, recipe), changed: false }));
}

function causeOf({ job }: Attempt, base: Report, previous?: CardState): Pick<Draft, "cause" | "summary"> {
  const changes = describeSources(diffSources(previous?.base.sources ?? [], base.sources));
  if (job.type === "verify") return { cause: "verified", summary: "Checked against its sources." };
  if (!previous || (previous.card.origin === "imported" && job.type === "generate")) {
    return { cause: "generated", summary: "Generated from its sources." };
  }
  return changes ? { cause: "sources", summary: changes } : { cause: "generated", summary: "Generated again." };
}

/** People may go on deciding while the pipeline runs; the new report then takes their latest rulings too. */
export async function addVersion(attempt: Attempt, reading: Reading, base: Report, run: JobRun): Promise<void> {
  const { db, tools } = attempt.service;
  const { cardId, recipe, dossier } = reading;
  const sources = await Promise.all(dossier.sources.map((source) => putJson(db, source)));
  let checks: Draft["workings"]["checks"] = [];
  for (;;) {
    const previous = await findState(db, cardId);
    const rulings = previous?.rulings ?? [];
    checks = await checkEdits(
      { card: base.card, dossier, rulings, known: checks },
      toolsForCard(tools, cardId),
      run.run,
    );
    const { benchmark, findings: doubts } = dossier;
    const draft: Draft = {
      previous,
      base: { ...base, usage: run.usage },
      sources: dossier.sources,
      rulings,
      recipe,
      workings: { benchmark, doubts, sources, checks, fingerprint: tools.fingerprint },
      author: attempt.job.submitted_by,
      job_id: attempt.job.id,
      ...causeOf(attempt, base, previous),
    };
    try {
      return await finish(attempt, reading, async (tx) => ({ version: await storeVersion(tx, draft), changed: true }));
    } catch (error) {
      if (!(error instanceof StaleVersionError)) throw error;
    }
  }
}
