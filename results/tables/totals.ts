import { groupBy } from "../../core/collections.js";
import type { RunData } from "../../core/results/run-data.js";
import { joinList } from "../../core/text/phrases.js";
import type { Table } from "../files/csv-file.js";
import { badFile } from "../files/text.js";
import { chooseMetric, soundsLowerIsBetter } from "../readers/metrics.js";
import type { Reading } from "../readers/reading.js";
import { mean } from "../statistics/describe.js";
import { plainName, soundsLikeAverage } from "./column-names.js";
import { numberReader, type TableNumber } from "./numbers.js";
import type { Roles } from "./roles.js";

const MAX_TOTALS = 200_000;
const PERCENT_HEADING = /\s?[([]?\s?(in )?%\s?[)\]]?$/;
const STDERR_HEADING = /^(.+)_(stderr|se|std_err|sem)$/;

interface Total {
  model: string;
  heading: string;
  metric?: string;
  number: TableNumber | null;
  items?: number;
}

const notAModel = (name: string | undefined): string =>
  `A row ${name ? `named "${name}"` : "without a name"} is not a model and was left out.`;

async function allRows(table: Table, perRow: number): Promise<string[][]> {
  const rows: string[][] = [];
  for await (const batch of table.rows()) {
    for (const row of batch) rows.push(row);
    if (rows.length * perRow > MAX_TOTALS)
      throw badFile(table.file, "has more than 200,000 totals, which is past the limit.");
  }
  const overlong = rows.find((row) => row.slice(table.header.length).some((cell) => cell.trim() !== ""));
  if (overlong) {
    throw badFile(
      table.file,
      `has more cells than columns in the row of "${overlong[0]}". Put quotes around cells that hold the separator, such as decimal commas.`,
    );
  }
  return rows;
}

function cellReader(
  table: Table,
  columns: number[],
  reading: Reading,
): (row: string[], column: number | undefined, of: string) => TableNumber | null {
  const read = numberReader(table, columns, reading.options);
  return (row, column, of) => {
    const cell = row[column ?? -1] ?? "";
    const number = read(cell);
    if (number === undefined) {
      throw badFile(
        table.file,
        `has "${cell.slice(0, 40)}" for ${of} under "${table.header[column ?? -1]}", which is not a number. Correct it, or leave it blank if the score is missing.`,
      );
    }
    return number;
  };
}

/** A percent sign on any cell, or in the heading, speaks for the whole benchmark. */
function runsOf(totals: Total[], file: string): RunData[] {
  const percents = new Set(totals.filter(({ number }) => number?.isPercent).map(({ heading }) => heading));
  return totals.map(({ model, heading, metric, number, items }) => {
    const benchmark = heading.replace(PERCENT_HEADING, "").replace(/\s?[↑↓]$/, "") || heading;
    return {
      model,
      benchmark,
      metric: metric ?? null,
      tool: "table",
      files: [file],
      settings: {},
      range: percents.has(heading) || PERCENT_HEADING.test(heading) ? [0, 100] : undefined,
      lowerIsBetter: heading.includes("↓") || soundsLowerIsBetter(metric ?? benchmark),
      stated: { value: number?.value ?? null, standardError: number?.error, items },
      isSummary: soundsLikeAverage(benchmark),
      isTableRow: true,
      notes: [],
      trials: [],
    };
  });
}

/** A column that is the mean of all the others in every row is an average, whatever its name. */
function markAverages(runs: RunData[]): void {
  const rows = [...groupBy(runs, ({ model }) => model).values()].filter((row) =>
    row.every(({ stated }) => stated?.value != null),
  );
  if (rows.length < 5 || (rows[0]?.length ?? 0) < 4) return;
  const values = rows.map((row) => row.map(({ stated }) => stated?.value ?? 0));
  const means = values.map(mean);
  const near = (value: number | undefined, target: number): boolean =>
    Math.abs((value ?? NaN) - target) <= 0.001 * Math.abs(target);
  const averages = (rows[0] ?? []).filter((_, column) =>
    values.every((row, index) => near(row[column], means[index] ?? NaN)),
  );
  if (averages.length === 1) for (const run of runs) run.isSummary ||= run.benchmark === averages[0]?.benchmark;
}

/** A row for each model and a column for each benchmark, or the other way round. */
export async function readWideTotals(
  table: Table,
  layout: { model: number; scores: number[]; format: string; transposed?: boolean },
  reading: Reading,
): Promise<RunData[]> {
  const { header } = table;
  const read = cellReader(table, layout.scores, reading);
  const byName = new Map(layout.scores.map((column) => [plainName(header[column] ?? ""), column]));
  const errorOf = new Map(
    layout.scores.map((column) => [
      byName.get(STDERR_HEADING.exec(plainName(header[column] ?? ""))?.[1] ?? "\0"),
      column,
    ]),
  );
  errorOf.delete(undefined);
  const errors = new Set(errorOf.values());
  const scores = layout.scores.filter((column) => !errors.has(column));
  const totals: Total[] = [];
  for (const row of await allRows(table, scores.length)) {
    const name = row[layout.model]?.trim() ?? "";
    const isEmpty = scores.every((column) => (row[column] ?? "").trim() === "");
    if (isEmpty && table.delimiter) {
      reading.note(
        `The row "${row
          .find((cell) => cell.trim())
          ?.trim()
          .slice(0, 60)}" has no scores and was left out.`,
      );
    } else if (!layout.transposed && table.delimiter && (name === "" || soundsLikeAverage(name))) {
      reading.note(notAModel(name));
    } else {
      for (const column of scores) {
        const number = read(row, column, name);
        if (number && errorOf.has(column)) number.error = read(row, errorOf.get(column), name)?.value;
        const title = header[column] ?? "";
        totals.push(
          layout.transposed ? { model: title, heading: name, number } : { model: name, heading: title, number },
        );
      }
    }
  }
  if (totals.length === 0)
    throw badFile(table.file, `has no row with both a name under "${header[layout.model]}" and a score.`);
  const runs = runsOf(totals, reading.use(table.file, layout.format));
  markAverages(runs);
  return runs;
}

/** A row for each model and benchmark. */
export async function readLongTotals(
  table: Table,
  roles: Roles,
  fallback: { model: string; benchmark: string },
  reading: Reading,
): Promise<RunData[]> {
  const read = cellReader(table, [...roles.all("score"), ...roles.all("stderr")], reading);
  const text = (row: string[], role: "model" | "benchmark" | "metric"): string | undefined =>
    row[roles.one(role) ?? -1]?.trim() || undefined;
  const rows = (await allRows(table, 1)).filter((row) => row.filter((cell) => cell.trim() !== "").length > 1);
  const namesModels = rows.some((row) => text(row, "model"));
  const totals = rows.flatMap((row): Total | never[] => {
    const [name, benchmark] = [text(row, "model"), text(row, "benchmark")];
    if (namesModels && !name && benchmark && !reading.options.model)
      throw badFile(table.file, `has a row for ${benchmark} that names no model. Give the model in every row.`);
    if (namesModels && table.delimiter && (name ? soundsLikeAverage(name) : !benchmark)) {
      reading.note(notAModel(name));
      return [];
    }
    const model = name ?? fallback.model;
    const number = read(row, roles.one("score"), model);
    if (number) number.error ??= read(row, roles.one("stderr"), model)?.value;
    const items = Number(row[roles.one("count") ?? -1]?.replace(/[,.\s](?=\d{3}\b)/g, "")) || undefined;
    return { model, heading: benchmark ?? fallback.benchmark, metric: text(row, "metric"), number, items };
  });
  const chosen = [...groupBy(totals, ({ heading }) => heading)].flatMap(([heading, own]) => {
    const metrics = [...new Set(own.flatMap(({ metric }) => metric ?? []))];
    const metric = chooseMetric(metrics, reading);
    if (metrics.length > 1)
      reading.note(`${heading} has ${joinList(metrics)}; ${metric} was used (--metric picks another).`);
    return own.filter((total) => total.metric === undefined || total.metric === metric);
  });
  return runsOf(chosen, reading.use(table.file, "table of totals"));
}
