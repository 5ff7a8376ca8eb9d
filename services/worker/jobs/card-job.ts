import { getJson, putJson } from "../../../adapters/store/blobs.js";
import { findCard, saveRecipe } from "../../../adapters/store/cards.js";
import type { Db } from "../../../adapters/store/database.js";
import { takeCard } from "../../../adapters/store/job-turns.js";
import { changedSince, lockUpstreams, markChecked, markStale } from "../../../adapters/store/upstreams.js";
import type { Dossier } from "../../../core/benchmark.js";
import { countVerdicts, type Report } from "../../../core/report.js";
import { sameValue } from "../../../core/review/ruling.js";
import { describeSources, diffSources } from "../../../core/service/diff.js";
import type { CardJobInput, Ticket } from "../../../core/service/job.js";
import type { Recipe } from "../../../core/service/recipe.js";
import { StaleVersionError } from "../../../core/service/refusals.js";
import { checkEdits } from "../../../workflows/check-edits.js";
import { JobRun } from "../../../workflows/job-run.js";
import { refuseOutage, sameOutcome, sameSources } from "../../../workflows/regenerate.js";
import { loadState, type CardState } from "../../operations/card-state.js";
import { queueRegeneration } from "../../operations/source-changed.js";
import { storeVersion, type Draft } from "../../operations/store-version.js";
import type { Attempt } from "../attempt.js";
import { buildReport, gatherSources, toolsForCard } from "./card-pipeline.js";

/** Another job has this card, or has read its sources since this one did. */
export class CardBusy extends Error {}

/** Only a first card is worth having with a source missing, and then only after this many tries to read it. */
const FIRST_CARD_ATTEMPTS = 2;

const MODEL_FAILURE = /^llm_|^model_(?!off)/;

interface Read {
  cardId: string;
  recipe: Recipe;
  dossier: Dossier;
}

/** Ends the job with the card's version, and sees to it that a change announced during the job is not missed. */
async function finish(
  attempt: Attempt,
  read: Read,
  write: (tx: Db) => Promise<number>,
  changed: boolean,
): Promise<void> {
  const { service, job } = attempt;
  const upstreams = read.dossier.sources.flatMap(({ upstream }) => upstream ?? []);
  const again: Ticket[] = [];
  await attempt.succeed(async (tx) => {
    await lockUpstreams(tx);
    const version = await write(tx);
    await markChecked(tx, read.cardId, upstreams, job.started_at);
    if (await changedSince(tx, upstreams, job.started_at)) {
      await markStale(tx, read.cardId);
      again.push(await queueRegeneration(tx, read.cardId, "webhook", service.settings.quietSeconds));
    }
    return { card_id: read.cardId, card_version: version, changed };
  });
  service.queue.offer(again);
}

function keepVersion(attempt: Attempt, read: Read, { version }: CardState): Promise<void> {
  const write = (tx: Db): Promise<number> => saveRecipe(tx, read.cardId, read.recipe).then(() => version);
  return finish(attempt, read, write, false);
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
async function addVersion(attempt: Attempt, read: Read, base: Report, run: JobRun): Promise<void> {
  const { db, tools } = attempt.service;
  const { cardId, recipe, dossier } = read;
  const sources = await Promise.all(dossier.sources.map((source) => putJson(db, source)));
  let checks: Draft["workings"]["checks"] = [];
  for (;;) {
    const previous = (await findCard(db, cardId)) && (await loadState(db, cardId));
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
      return await finish(attempt, read, (tx) => storeVersion(tx, draft), true);
    } catch (error) {
      if (!(error instanceof StaleVersionError)) throw error;
    }
  }
}

/** Whether the pipeline could give anything new. A person's request also takes up new code, settings or models. */
function mayDiffer({ job, service }: Attempt, { recipe, dossier }: Read, stored: CardState): boolean {
  if (!sameSources(stored.base.sources, dossier.sources)) return true;
  if (job.type === "regenerate") return false;
  return (
    job.type === "verify" ||
    !sameValue([recipe.review, recipe.given], [stored.card.recipe.review, stored.card.recipe.given]) ||
    stored.workings.fingerprint !== service.tools.fingerprint ||
    stored.base.warnings.some(({ code }) => MODEL_FAILURE.test(code))
  );
}

/** Generates, regenerates or verifies a card. */
export async function runCardJob(attempt: Attempt): Promise<void> {
  const { service, job } = attempt;
  const { db } = service;
  const input = job.input as CardJobInput;
  const run = new JobRun(attempt.options);

  const named = job.type !== "generate" && job.card_id ? await loadState(db, job.card_id) : undefined;
  const given = named?.card.recipe.given;
  const imported = given ? await getJson<Pick<Report, "card">>(db, given) : undefined;
  const text = imported ?? (job.type === "verify" ? named?.base : undefined);
  const request = input.request ?? named?.card.recipe.request ?? {};
  const dossier = await gatherSources(service, request, text?.card, run.run);

  const cardId = named?.card.id ?? dossier.benchmark.id;
  if (!(await takeCard(db, job, cardId))) throw new CardBusy();
  const stored = named ?? ((await findCard(db, cardId)) && (await loadState(db, cardId)));
  const hasSources = stored !== undefined && stored.base.sources.length > 0;
  if (hasSources || job.attempts < Math.min(FIRST_CARD_ATTEMPTS, service.settings.attempts)) {
    refuseOutage(stored?.base, dossier, run.warnings);
  }

  const earlierMode = stored?.card.recipe.given === given ? stored?.card.recipe.review : undefined;
  const read = {
    cardId,
    dossier,
    recipe: { request, given, review: input.review ?? earlierMode ?? "revise-then-review" },
  };
  if (stored && !mayDiffer(attempt, read, stored)) return keepVersion(attempt, read, stored);

  const tools = toolsForCard(service.tools, cardId);
  const built = await buildReport(dossier, text?.card, tools, run, read.recipe.review !== "review");
  // Checking a generated card again leaves its risks, whose quotes hold for as long as the sources do.
  const kept = text && stored && sameSources(stored.base.sources, dossier.sources) ? stored.base : undefined;
  const base = { ...built, ...(kept && { risks: kept.risks, inherited: kept.inherited }), id: cardId };
  attempt.countUsage(base.usage);
  for (const [label, value] of Object.entries(countVerdicts(base.claims)))
    attempt.counts.push({ name: "claims", label, value });
  const sameMode = read.recipe.review === stored?.card.recipe.review;
  if (stored && sameMode && sameOutcome(stored.base, base)) return keepVersion(attempt, read, stored);
  return addVersion(attempt, read, base, run);
}
