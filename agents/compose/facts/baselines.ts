import { groupBy } from "../../../core/collections.js";
import type { Corpus } from "../../../core/corpus.js";
import { factsOfKind } from "../../../core/source.js";
import { escapeRegExp, oneLine } from "../../../core/text/clean.js";
import { capitalise } from "../../../core/text/phrases.js";
import { namePattern } from "../../read/naming.js";
import { entry, type Entry } from "../entries.js";
import type { Score, ScoreTable } from "./score-table.js";

const MOST_SYSTEMS = 3;
const HUMAN = /\b(?:humans?|people|annotators?|experts?)\b/i;
const CHANCE = /\b(?:random|chance|guess|majority|most frequent)\b/i;
/** Rows that are no system that anyone could run. */
const NO_SYSTEM = /\b(?:oracle|upper bound|gold|average|mean|total|overall)\b/i;

/** "BERT-Large" and "BERT-Base" are one family, and a card has room for the best of each. */
function familyOf({ system }: Score): string {
  return system.toLowerCase().replace(/[ -]\(?(?:x-?)?(?:large|base|small|medium|xl|[\d.]+[bm])\b.*$/, "");
}

/** What the scores measure, in the table's own words: "Accuracy (Overall Test)". */
function measureOf(label: string, metric: string | undefined, { benchmark }: Corpus): string {
  const column = oneLine(
    label
      .replace(/ [\d.]+[kK]$/, "")
      .replace(namePattern(benchmark), "")
      .replace(/[()%]|\bscores?\b/gi, " "),
  );
  const detail = metric ? oneLine(column.replace(new RegExp(escapeRegExp(metric), "i"), "")) : column;
  return `${capitalise(metric ?? "scores")}${detail && ` (${detail})`}`;
}

function tableEntries({ scores, label, metric, lowerIsBetter }: ScoreTable, corpus: Corpus): Entry[] {
  const ranked = scores.toSorted((a, b) => (lowerIsBetter ? a.value - b.value : b.value - a.value));
  const systems = ranked.filter(({ system }) => ![HUMAN, CHANCE, NO_SYSTEM].some((pattern) => pattern.test(system)));
  const leaders = systems.filter(
    (score, at) => systems.findIndex((other) => familyOf(other) === familyOf(score)) === at,
  );
  const best = leaders.length > 1 ? leaders : systems;
  const anchors = [HUMAN, CHANCE].flatMap((pattern) => ranked.find(({ system }) => pattern.test(system)) ?? []);

  const shown = [...best.slice(0, MOST_SYSTEMS), ...anchors];
  const list = shown.map(({ system, written }) => `${system} at ${written}`).join(", ");
  return shown.length > 0
    ? [entry(`${measureOf(label, metric?.name, corpus)}: ${list}.`, ...new Set(shown.map(({ span }) => span)))]
    : [];
}

/** Scores from result records, for the metric and split that most of them share. */
function recordEntries({ facts }: Corpus): Entry[] {
  const byMeasure = groupBy(factsOfKind(facts, "score"), ({ metric, split, config }) =>
    [metric, config, split].filter(Boolean).join(", "),
  );
  const [[measure, scores] = ["", []]] = [...byMeasure].sort((a, b) => b[1].length - a[1].length);
  return scores
    .sort((a, b) => (a.lowerIsBetter ? a.value - b.value : b.value - a.value))
    .slice(0, MOST_SYSTEMS)
    .map((score) => entry(`${score.system} scores ${score.value} (${measure}, result record).`, score));
}

/** The best systems with the human and chance levels: each a system, a number and what it measures. */
export function baselineEntries(corpus: Corpus, table: ScoreTable | undefined): Entry[] {
  return [...(table ? tableEntries(table, corpus) : []), ...recordEntries(corpus)];
}
