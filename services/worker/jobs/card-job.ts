import { getJson } from "../../../adapters/store/blobs.js";
import { takeCard } from "../../../adapters/store/job-turns.js";
import type { Dossier } from "../../../core/benchmark.js";
import type { Card } from "../../../core/card/card.js";
import { SourceError } from "../../../core/errors.js";
import { countVerdicts, type Report, type Warning } from "../../../core/report.js";
import { sameValue } from "../../../core/review/ruling.js";
import type { CardJobInput } from "../../../core/service/job.js";
import { JobRun } from "../../../workflows/job-run.js";
import { refuseOutage, sameOutcome, sameSources } from "../../../workflows/regenerate.js";
import { findState, loadState, type CardState } from "../../operations/card-state.js";
import type { Attempt } from "../attempt.js";
import { addVersion, keepVersion, type Reading } from "./card-outcome.js";
import { buildReport, gatherSources, toolsForCard } from "./card-pipeline.js";

/** Another job has this card, or has read its sources since this one did. */
export class CardBusy extends Error {}

/** Only a first card is worth having with a source missing, and then only after this many tries to read it. */
const FIRST_CARD_ATTEMPTS = 2;

const MODEL_FAILURE = /^llm_|^model_(?!off)/;

/** The text that the job checks in place of composing one: an imported card's, or the one that it was asked to verify. */
async function cardToCheck({ service, job }: Attempt, named: CardState | undefined): Promise<Card | undefined> {
  const given = named?.card.recipe.given;
  if (given) return (await getJson<Pick<Report, "card">>(service.db, given)).card;
  return job.type === "verify" ? named?.base.card : undefined;
}

/** The warning of a cached copy, if one may be why a stale card's sources look as they did. */
function maskingCopy(
  stored: CardState | undefined,
  { sources }: Dossier,
  warnings: readonly Warning[],
): Warning | undefined {
  if (stored?.card.freshness !== "stale" || !sameSources(stored.base.sources, sources)) return undefined;
  return warnings.find(({ code }) => code === "stale_cache");
}

/** Whether the pipeline could give anything new. A person's request also takes up new code, settings or models. */
function mayDiffer({ job, service }: Attempt, { recipe, dossier }: Reading, stored: CardState): boolean {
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

  // A generate job names a benchmark, and learns its card from the sources.
  const named = job.type !== "generate" && job.card_id ? await loadState(db, job.card_id) : undefined;
  const toCheck = await cardToCheck(attempt, named);
  const request = input.request ?? named?.card.recipe.request ?? {};
  const dossier = await gatherSources(service, request, toCheck, run.run);

  const cardId = named?.card.id ?? dossier.benchmark.id;
  if (!(await takeCard(db, job, cardId))) throw new CardBusy();
  const stored = named ?? (await findState(db, cardId));
  const hasSources = stored !== undefined && stored.base.sources.length > 0;
  if (hasSources || job.attempts < Math.min(FIRST_CARD_ATTEMPTS, service.settings.attempts)) {
    refuseOutage(stored?.base, dossier, run.warnings);
  }
  const copy = maskingCopy(stored, dossier, run.warnings);
  if (copy && job.trigger === "webhook") {
    throw new SourceError(copy.message, { code: "source_unavailable", retryable: true });
  }

  const given = named?.card.recipe.given;
  const earlierMode = stored?.card.recipe.given === given ? stored?.card.recipe.review : undefined;
  const review = input.review ?? earlierMode ?? "revise-then-review";
  const reading = { cardId, dossier, recipe: { request, given, review }, staysStale: copy !== undefined };
  if (stored && !mayDiffer(attempt, reading, stored)) return keepVersion(attempt, reading);

  const built = await buildReport(dossier, toCheck, toolsForCard(service.tools, cardId), run, review !== "review");
  // Checking a generated card again leaves its risks, whose quotes hold for as long as the sources do.
  const kept = toCheck && stored && sameSources(stored.base.sources, dossier.sources) ? stored.base : undefined;
  const base = { ...built, ...(kept && { risks: kept.risks, inherited: kept.inherited }), id: cardId };
  attempt.countUsage(base.usage);
  for (const [label, value] of Object.entries(countVerdicts(base.claims))) {
    attempt.counts.push({ name: "claims", label, value });
  }
  if (review === stored?.card.recipe.review && sameOutcome(stored.base, base)) return keepVersion(attempt, reading);
  return addVersion(attempt, reading, base, run);
}
