import { groupBy } from "../../core/collections.js";
import type { Interval } from "../../core/results/document.js";
import type { RunData, Stated } from "../../core/results/run-data.js";
import { slugify } from "../../core/text/clean.js";
import { eachRow, type JsonFile } from "../files/json-file.js";
import { at, listAt, numberAt, objectAt, proseOf, textAt } from "../files/json-values.js";
import { soundsLikeAverage } from "../tables/column-names.js";
import { chooseMetric, scoreOf } from "./metrics.js";
import type { Reading } from "./reading.js";
import { chosenSettings, isoDate, withoutPath } from "./settings.js";
import { domainOf, TrialLog } from "./trial-log.js";

const EEE = "Every Eval Ever";
const OVERALL = /\s*[(/:-]\s*(overall|all|total)\)?$/i;

export const isEeeRecord = (head: unknown): boolean =>
  Array.isArray(at(head, "evaluation_results")) && at(head, "model_info") !== undefined;

export const isEeeSample = (head: unknown): boolean =>
  at(head, "sample_id") !== undefined &&
  at(head, "evaluation_name") !== undefined &&
  at(head, "evaluation") !== undefined;

function statedOf(result: unknown, [min, max]: (number | undefined)[]): Stated {
  const score = numberAt(result, "score_details", "score");
  const uncertainty = at(result, "score_details", "uncertainty");
  // Converters mark a missing score with -1, or with another value outside the range.
  const isMissing =
    score === undefined ||
    score < (min ?? -Infinity) ||
    score > (max ?? Infinity) ||
    (score === -1 && min === undefined);
  if (isMissing) return { value: null };
  const [low, high] = ["lower", "upper"].map((end) => numberAt(uncertainty, "confidence_interval", end));
  let interval: Interval | undefined;
  if (
    low !== undefined &&
    high !== undefined &&
    (numberAt(uncertainty, "confidence_interval", "confidence_level") ?? 0.95) === 0.95
  ) {
    // Some give the interval as offsets from the score.
    if (low <= score && score <= high && !(low < 0 && low === -high && (min ?? 0) >= 0)) interval = [low, high];
    else if (low <= 0 && high >= 0) interval = [score + low, score + high];
  }
  const evaluated = Object.entries(objectAt(result, "score_details", "details")).find(([key]) =>
    key.endsWith("# eval"),
  );
  const count = numberAt(uncertainty, "num_samples") ?? numberAt(evaluated?.[1], "score");
  // HELM's count for a benchmark with subsets is their mean, which is no count of items.
  const isWhole =
    numberAt(uncertainty, "num_samples") !== undefined || /\(1\)$/.test(textAt(evaluated?.[1], "description") ?? "");
  return {
    value: score,
    items: isWhole ? count : undefined,
    standardError: numberAt(uncertainty, "standard_error", "value"),
    interval,
  };
}

function runOf(record: unknown, result: unknown, file: string): RunData {
  const config = objectAt(result, "metric_config");
  const [min, max] = [numberAt(config, "min_score"), numberAt(config, "max_score")];
  const benchmark = textAt(result, "evaluation_name") ?? "unnamed";
  const generation = objectAt(result, "generation_config", "generation_args");
  return {
    model: withoutPath(textAt(record, "model_info", "id") ?? textAt(record, "model_info", "name") ?? "unnamed"),
    benchmark,
    metric: metricOf(result),
    tool: EEE,
    files: [file],
    date: isoDate(at(result, "evaluation_timestamp") ?? at(record, "evaluation_timestamp")),
    settings: chosenSettings({
      "reported by": at(record, "source_metadata", "source_organization_name"),
      source: at(record, "source_metadata", "source_name"),
      dataset: at(result, "source_data", "hf_repo") ?? at(result, "source_data", "dataset_name"),
      temperature: generation.temperature,
      "max tokens": generation.max_tokens,
    }),
    range: min !== undefined && max !== undefined && min < max ? [min, max] : undefined,
    lowerIsBetter: config.lower_is_better === true,
    stated: statedOf(result, [min, max]),
    isSummary: soundsLikeAverage(benchmark),
    selfReported: at(record, "source_metadata", "evaluator_relationship") === "first_party",
    notes: [],
    trials: [],
  };
}

function metricOf(result: unknown): string {
  const [name, kind, description] = ["metric_name", "metric_kind", "evaluation_description"].map((key) =>
    textAt(result, "metric_config", key),
  );
  const names = [name, kind, /^(.{1,30}?) on /.exec(description ?? "")?.[1]];
  return names.find((name) => name && name.length <= 60 && name !== textAt(result, "evaluation_name")) ?? "score";
}

/** A run for each result of one record, a benchmark with several metrics giving several. Samples are not read. */
export function eeeRuns(record: unknown, file: string): RunData[] {
  const results = listAt(record, "evaluation_results");
  const runs = results.map((result) => runOf(record, result, file));
  // Results on one data set, of which one is named after it or as its overall score, are that one's parts.
  for (const [dataset, same] of groupBy(runs, (run) =>
    textAt(results[runs.indexOf(run)], "source_data", "dataset_name"),
  )) {
    const whole = same.find(
      ({ benchmark }) => OVERALL.test(benchmark) || slugify(benchmark) === slugify(dataset ?? ""),
    );
    if (!whole || dataset === undefined) continue;
    whole.isSummary = false;
    for (const run of same) if (run.benchmark !== whole.benchmark) run.group = whole.benchmark;
  }
  return runs;
}

/** One run for each benchmark, with its other metrics beside it. */
function headlineRuns(runs: RunData[], reading: Reading): RunData[] {
  return [...groupBy(runs, ({ benchmark }) => benchmark).values()].flatMap((same) => {
    const metric =
      same.length > 1
        ? chooseMetric(
            same.map((run) => run.metric ?? ""),
            reading,
          )
        : same[0]?.metric;
    const chosen = same.find((run) => run.metric === metric);
    const otherMetrics = same.flatMap((run) =>
      run === chosen || run.stated?.value == null ? [] : { metric: run.metric ?? "", value: run.stated.value },
    );
    return chosen ? { ...chosen, otherMetrics } : [];
  });
}

function addSample(row: unknown, log: TrialLog): void {
  const item = log.item(textAt(row, "sample_id") ?? "", () => ({
    question: proseOf(at(row, "input", "raw")),
    choices: listAt(row, "input", "choices").map(String),
    reference: proseOf(at(row, "input", "reference")),
    domain: domainOf(at(row, "metadata")),
  }));
  const score = scoreOf(at(row, "evaluation", "score")) ?? scoreOf(at(row, "evaluation", "is_correct"));
  const failed = Boolean(at(row, "error"));
  // The schema demands a score even of a sample that failed.
  log.add(item, log.variant({}, textAt(row, "metadata", "epoch")), failed && !score ? null : score, failed, () => {
    const turns = [...listAt(row, "messages"), ...listAt(row, "interactions")];
    const output = proseOf(at(row, "output", "raw"));
    const response = proseOf(turns.findLast((turn) => at(turn, "role") === "assistant")) ?? output;
    const extracted = textAt(listAt(row, "answer_attribution").at(-1), "extracted_value");
    return { response, prediction: extracted ?? (output === response ? undefined : output) };
  });
}

export async function readEee(files: JsonFile[], reading: Reading): Promise<RunData[]> {
  const runs: RunData[] = [];
  const byEvaluation = new Map<string | undefined, RunData[]>();
  for (const json of files.filter(({ head }) => isEeeRecord(head))) {
    for await (const record of eachRow(json)) {
      const own = headlineRuns(eeeRuns(record, reading.use(json.file, `${EEE} record`)), reading);
      byEvaluation.set(textAt(record, "evaluation_id"), own);
      runs.push(...own);
    }
  }
  for (const json of files.filter(({ head }) => !isEeeRecord(head))) {
    const file = reading.use(json.file, `${EEE} samples`);
    const logs = new Map<string, { log: TrialLog; row: unknown }>();
    for await (const row of eachRow(json)) {
      const key = JSON.stringify(
        ["evaluation_id", "model_id", "evaluation_name", "evaluation_result_id"].map((name) => at(row, name)),
      );
      const entry = logs.get(key) ?? { log: new TrialLog(reading), row };
      logs.set(key, entry);
      addSample(row, entry.log);
    }
    for (const { log, row } of logs.values()) {
      const benchmark = textAt(row, "evaluation_name") ?? "unnamed";
      const record = byEvaluation.get(textAt(row, "evaluation_id") ?? "") ?? [];
      const stated =
        record.find((run) => run.benchmark === benchmark) ??
        (record.length === 1 && logs.size === 1 ? record[0] : undefined);
      if (stated?.trials.length === 0) Object.assign(stated, { trials: log.finish(), files: [...stated.files, file] });
      else if (!stated) {
        const model = withoutPath(textAt(row, "model_id") ?? reading.options.model ?? "unnamed");
        runs.push({
          model,
          benchmark,
          metric: "score",
          tool: EEE,
          files: [file],
          settings: {},
          lowerIsBetter: false,
          notes: [],
          trials: log.finish(),
        });
      }
    }
  }
  return runs;
}
