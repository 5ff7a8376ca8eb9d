import { distinct, groupBy } from "../core/collections.js";
import type { ReadOptions } from "../core/results/options.js";
import type { StatedScore } from "../core/results/run-card.js";
import type { RunData, Stated } from "../core/results/run-data.js";
import type { Run } from "../core/run.js";
import { oneLine, storable } from "../core/text/clean.js";
import { counted } from "../core/text/phrases.js";
import { countItems, meanScore } from "./trials.js";

const MAX_MISMATCH_WARNINGS = 10;

/** Half a unit in the last place that a figure was written to, within reason. */
function roundingOf(value: number): number {
  const decimals = String(value).split(".")[1]?.length ?? 0;
  return Math.max(1e-6, 0.5 * 10 ** -Math.max(decimals, 3));
}

/** The score that the files state, beside the one that the samples give. */
export function checkStated({ stated, trials }: RunData): StatedScore | null {
  if (!stated) return null;
  const recomputed = stated.recomputed ?? meanScore(trials);
  const count = countItems(trials);
  const sameCount = stated.items === undefined || stated.items === count || stated.items === trials.length;
  const sameScore =
    stated.value !== null && recomputed !== null && Math.abs(stated.value - recomputed) <= roundingOf(stated.value);
  return {
    value: stated.value,
    items: stated.items ?? null,
    standard_error: stated.standardError ?? null,
    recomputed,
    agrees: recomputed === null || stated.value === null ? null : sameCount && sameScore,
  };
}

function describeMismatch(run: RunData): string | undefined {
  const check = checkStated(run);
  if (check?.agrees !== false) return undefined;
  const figure = (value: number | null): number => Number(value?.toPrecision(4));
  const count = countItems(run.trials);
  const stated = `${figure(check.value)}${check.items === null ? "" : ` over ${counted(check.items, "item")}`}`;
  const cause =
    count < (check.items ?? 0) ? "The samples look trimmed" : "Check that the samples are all of this run's";
  return `Mismatch for ${run.model} on ${run.benchmark}: the files state ${stated}, but the samples give ${figure(check.recomputed)} over ${counted(count, "item")}. ${cause}.`;
}

/** A negative count or error counts as unknown: it would turn an interval inside out. */
function withoutImpossibleFigures(stated: Stated): Stated {
  const size = (value = NaN): number | undefined => (value >= 0 && value < Infinity ? value : undefined);
  const { items, trials, standardError, interval } = stated;
  return {
    ...stated,
    items: size(items),
    trials: size(trials),
    standardError: size(standardError),
    interval: interval && interval[0] <= interval[1] ? interval : undefined,
  };
}

/** Checkpoints of one model share its name, and are told apart by their revision. */
function nameRevisions(runs: RunData[]): void {
  for (const same of groupBy(runs, ({ model }) => model).values()) {
    if (distinct(same.flatMap(({ settings }) => settings.revision ?? [])).length < 2) continue;
    for (const run of same) if (run.settings.revision) run.model += `@${run.settings.revision}`;
  }
}

/** One log saved in two forms is one run, not a replicate. */
function withoutCopies(runs: RunData[], note: (text: string) => void): RunData[] {
  const sameRun = (run: RunData): string | RunData =>
    run.date === undefined
      ? run
      : JSON.stringify([
          run.model,
          run.benchmark,
          run.metric,
          run.date,
          run.settings,
          run.stated?.value,
          run.trials.length,
          meanScore(run.trials),
        ]);
  return [...groupBy(runs, sameRun).values()].flatMap(([first, ...copies]) => {
    for (const copy of copies) note(`${copy.files[0]} is a copy of the run in ${first?.files[0]}, and counts once.`);
    return first ?? [];
  });
}

/** A slip in one row's spelling would otherwise make a model or a benchmark of its own, unnoticed. */
function warnOfLookalikes(names: string[], job: Run): void {
  const plain = (name: string): string =>
    name
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_-]|\.$/g, "");
  for (const [first, second] of groupBy(distinct(names), plain).values()) {
    if (second === undefined) continue;
    job.warn({
      code: "similar_names",
      message: `"${first}" and "${second}" were kept apart. If they are the same, spell them alike.`,
    });
  }
}

/** What every format's runs need once they are read. */
export function settleRuns(read: RunData[], options: ReadOptions, job: Run, note: (text: string) => void): RunData[] {
  for (const run of read) {
    run.model = storable(oneLine(run.model));
    run.benchmark = storable(oneLine(run.benchmark));
    run.stated &&= withoutImpossibleFigures(run.stated);
  }
  nameRevisions(read);
  for (const kind of ["model", "benchmark"] as const)
    warnOfLookalikes(
      read.filter(({ tool }) => tool === "table").map((run) => run[kind]),
      job,
    );
  const runs = withoutCopies(read, note);
  let mismatches = 0;
  for (const run of runs) {
    const mismatch = describeMismatch(run);
    if (mismatch) run.notes.push(mismatch);
    if (mismatch && ++mismatches <= MAX_MISMATCH_WARNINGS) job.warn({ code: "score_mismatch", message: mismatch });
  }
  if (mismatches > MAX_MISMATCH_WARNINGS) {
    job.warn({
      code: "score_mismatch",
      message: `In all, the samples of ${counted(mismatches, "run")} do not match the stated score.`,
    });
  }
  if (options.unscoredAsWrong) note("Errors and unscored samples are scored as wrong.");
  return runs;
}

/** The run with its errors and unscored samples given the worst score. Where lower is better there is none. */
export function withUnscoredAsWrong(run: RunData): RunData {
  if (run.lowerIsBetter) return run;
  const worst = run.range?.[0] ?? 0;
  return { ...run, trials: run.trials.map((trial) => (trial.score === null ? { ...trial, score: worst } : trial)) };
}
