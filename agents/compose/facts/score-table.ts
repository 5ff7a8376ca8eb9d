import type { Corpus } from "../../../core/corpus.js";
import type { Span } from "../../../core/source.js";
import { wordsOf } from "../../../core/text/terms.js";
import { anyNamePattern, namePattern } from "../../read/naming.js";
import { isCoined, SYSTEM_HEADER } from "../../read/other-names.js";
import { cellNumber, tablesOf, type Table } from "../../read/tables.js";
import { stripReferences } from "../prose/strip-references.js";
import { commonMetricsIn } from "./common-metrics.js";

export interface Score {
  system: string;
  value: number;
  written: string;
  span: Span;
}

/** The one line of a paper's tables that best stands for the whole benchmark. */
export interface ScoreTable {
  scores: Score[];
  /** The table's own words for that line, such as "Overall Test". */
  label: string;
  metric?: { name: string; span: Span };
  lowerIsBetter: boolean;
}

interface Line {
  label: string;
  scores: Score[];
}

const REPORTS_RESULTS = /\b(?:results?|performance|accuracy|scores?|errors?|evaluations?|baselines?|AUC|F1)\b/i;
const NOT_RESULTS =
  /\b(?:statistics|hyper-?parameters|number of|distribution|examples? (?:of|from)|agreement|ablations?|analysis|breakdown|failure|correlations?|position bias)\b/i;
const NOT_A_SCORE = /\b(?:size|param\w*|vocab\w*|tokens?|count|year|layers?|steps|epochs?|number)\b|#|\bno\. /i;
const SUMMARY = /\b(?:avg|average|mean|overall|all|total|macro)\b/i;
const LOWER_IS_BETTER = /\b(?:errors?|perplexity|loss|WER|toxicity)\b|↓|lower is better/i;
const FEWEST_SYSTEMS = 2;

function systemName(label: string): string {
  return stripReferences(label)
    .replace(/[*†‡]+/g, "")
    .trim();
}

/** A row's label, with the cell beside it where that tells two sizes of one model apart. */
function rowLabel(table: Table, cells: string[]): string {
  const [label = "", variant = ""] = cells;
  const isVariant = /\b(?:size|variant|param\w*)\b/i.test(table.headers[1] ?? "") && variant !== "";
  return systemName(isVariant && label !== "" ? `${label} ${variant}` : label);
}

function score(system: string, cell: string | undefined, span: Span): Score[] {
  const number = cellNumber(cell);
  return number && /\p{L}{2}|\p{L}\d/u.test(system) && !/[kKM]/.test(number.written)
    ? [{ system, ...number, span }]
    : [];
}

/** Each column as a line of scores, and each row that sums up the columns' systems. */
function linesOf(table: Table, target: RegExp): Line[] {
  const { headers, rows } = table;
  const columns = headers.map((label, at) => ({
    label,
    scores:
      at === 0
        ? []
        : rows.flatMap((statement) => score(rowLabel(table, statement.row.cells), statement.row.cells[at], statement)),
  }));
  if (SYSTEM_HEADER.test(headers[0] ?? "")) return columns;
  const summaries = rows
    .filter(
      ({
        row: {
          cells: [label = ""],
        },
      }) => SUMMARY.test(label) || target.test(label),
    )
    .map((statement) => ({
      label: statement.row.cells[0] ?? "",
      scores: headers.flatMap((header, at) =>
        at === 0 || NOT_A_SCORE.test(header) ? [] : score(systemName(header), statement.row.cells[at], statement),
      ),
    }));
  return summaries.length > 0 ? summaries : columns;
}

function weigh(table: Table, { label, scores }: Line, corpus: Corpus, target: RegExp, other: RegExp): number {
  const [first] = table.rows;
  const firstWord = wordsOf(corpus.benchmark.name)[0];
  const namesTarget =
    target.test(label) || (label.toLowerCase() === firstWord && !table.headers.some((header) => target.test(header)));
  const caption = table.caption.slice(0, 160);
  const isElsewhere =
    other.test(label) ||
    (!target.test(table.caption) && (other.test(caption) || first?.aside || first?.subject === "other"));
  const hasOwnColumn = table.headers.some((header) => target.test(header) && !target.test(table.headers[0] ?? ""));
  if (scores.length < FEWEST_SYSTEMS || NOT_A_SCORE.test(label) || (!namesTarget && (isElsewhere || hasOwnColumn)))
    return 0;
  const listsSystems = SYSTEM_HEADER.test(table.headers[0] ?? "");
  const namesSystems = scores.filter(({ system }) => isCoined(system)).length * 2 >= scores.length;
  if (!listsSystems && !namesSystems && !namesTarget) return 0;
  if (scores.filter(({ system }) => other.test(system)).length * 2 > scores.length) return 0;
  const hasAnchors = scores.some(({ system }) => /\b(?:human|random|chance|majority)\b/i.test(system));
  if (!REPORTS_RESULTS.test(caption) && !listsSystems && !hasAnchors) return 0;
  return (
    (REPORTS_RESULTS.test(caption) ? 2 : 0) +
    (NOT_RESULTS.test(caption) ? -3 : 0) +
    (first?.inAppendix ? -2 : 0) +
    (first?.section === "results" ? 0.5 : 0) +
    (listsSystems ? 1.5 : 0) +
    (hasAnchors ? 1 : 0) +
    (namesTarget ? 3 : target.test(caption) ? 1 : 0) +
    (SUMMARY.test(label) ? 1.5 : 0) +
    (/\btest\b/i.test(label) ? 0.75 : /\btest/i.test(caption) ? 0.5 : /\b(?:dev|val)/i.test(caption) ? -1 : 0) +
    Math.min(scores.length, 8) / 8
  );
}

function metricOf(table: Table, label: string, { statements }: Corpus): ScoreTable["metric"] {
  const [row] = table.rows;
  const [inLabel] = commonMetricsIn(label);
  if (inLabel && row) return { name: inLabel, span: row };
  const [name, ...more] = new Set(
    commonMetricsIn(table.caption).map((each) => each.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase())),
  );
  const span = statements.find(
    ({ form, text }) => form === "caption" && table.caption.includes(text) && commonMetricsIn(text).length > 0,
  );
  return name && span && more.length === 0 ? { name, span } : undefined;
}

/** The paper's main results, if one of its tables clearly holds them. */
export function findScoreTable(corpus: Corpus): ScoreTable | undefined {
  const [target, other] = [namePattern(corpus.benchmark), anyNamePattern(corpus.otherDatasets)];
  const [best] = tablesOf(corpus.statements)
    .flatMap((table, place) =>
      // Among equals, the earlier table and the earlier column are the main ones.
      linesOf(table, target).map((line, at) => ({
        table,
        line,
        weight: weigh(table, line, corpus, target, other) - place * 0.1 - at * 0.02,
      })),
    )
    .sort((a, b) => b.weight - a.weight);
  if (!best || best.weight < 2) return undefined;
  const { table, line } = best;
  const metric = metricOf(table, line.label, corpus);
  return { ...line, metric, lowerIsBetter: LOWER_IS_BETTER.test(`${line.label} ${metric?.name ?? ""}`) };
}
