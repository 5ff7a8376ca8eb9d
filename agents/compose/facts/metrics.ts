import { isOwnProse, type Corpus, type Statement } from "../../../core/corpus.js";
import { factsOfKind, type Span } from "../../../core/source.js";
import { capitalise } from "../../../core/text/phrases.js";
import { tablesOf } from "../../read/tables.js";
import { entry, type Entry } from "../entries.js";
import { commonMetricsIn } from "./common-metrics.js";
import type { ScoreTable } from "./score-table.js";

const MOST_METRICS = 8;

const COINED = String.raw`((?:[\p{L}\d@-]+ ){0,3}?[\p{L}\d@-]+)(?= \(|[,.;:]| (?:to|for|which|as|on|over|across|metric|that|and|in)\b)`;
/** Sentences that say what the benchmark is scored with. */
const DECLARATIONS = [
  String.raw`\b(?:rank|score|compare|evaluate|measure)[sd]? (?:the )?(?:\p{L}+ )?(?:by|using|with) (?:the |their )?${COINED}`,
  String.raw`\b(?:main|primary|evaluation|official) metric (?:here )?is (?:the )?${COINED}`,
  String.raw`\b[Ww]e (?:also |then |therefore )?(?:report|compute|introduce|define|calculate) (?:the |an? )?${COINED}`,
].map((pattern) => new RegExp(pattern, "gu"));
const SOUNDS_LIKE_A_METRIC =
  /(?:\S (?:score|rate|ratio|coverage|probability|error|index|match|precision|recall|correlation|agreement)s?)$/;
const TOO_VAGUE =
  /^(?:average|mean|overall|final|total|same|best|highest|following|single|each|these|this|its|our|a|two)\b/;
const SAYS_SCORED =
  /\b(?:metrics?|report(?:s|ed)?|evaluated? (?:\w+ ){0,3}(?:with|using|by)|scored (?:by|with)|measured (?:by|with|in)|compute[sd]?)\b/;
/** Sections whose metrics score the labels or the grader, not the systems. */
const CHECKS_THE_BENCHMARK = /\b(?:grader|judge|agreement|trust\w*|validat\w+|quality|annotat\w+)\b/i;
const DISOWNED = /\b(?:neither|not|unlike|instead of|rather than|earlier|previous|prior|deficienc\w+)\b/i;

interface Metric {
  name: string;
  owner: string;
  span: Span;
}

function declaredIn({ text, row, headings, subject }: Statement): string[] {
  if (subject === "other" || DISOWNED.test(text) || CHECKS_THE_BENCHMARK.test(headings.at(-1) ?? "")) return [];
  if (row) return row.cells.length === 2 && /^(?:score|metrics?)$/i.test(row.cells[0] ?? "") ? row.cells.slice(1) : [];
  const coined = DECLARATIONS.flatMap((pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? ""));
  const named = coined.filter(
    (name) => SOUNDS_LIKE_A_METRIC.test(name) && !TOO_VAGUE.test(name) && commonMetricsIn(name).length === 0,
  );
  return [...named, ...(SAYS_SCORED.test(text) ? commonMetricsIn(text) : [])];
}

function paperMetrics(corpus: Corpus, scores: ScoreTable | undefined): Metric[] {
  const own = corpus.statements.filter((each) => each.section !== "metadata" && (isOwnProse(each) || each.row));
  const tables = tablesOf(own);
  const isUsed = (name: string, { section }: Statement): boolean => {
    const words = name.toLowerCase().replace(/s$/, "");
    const inTables = tables.some(({ headers, rows }) =>
      [...headers, ...rows.flatMap(({ row }) => row.cells)].some((cell) => cell.toLowerCase().includes(words)),
    );
    // Among the results, a metric that no table reports belongs to a side study.
    if (inTables || section === "results") return inTables;
    return own.filter(({ text }) => text.toLowerCase().includes(words)).length >= (own.length < 100 ? 1 : 4);
  };
  const declared = own
    .filter(
      ({ section }) =>
        !["introduction", "related-work", "analysis", "conclusion", "ethics", "limitations"].includes(section),
    )
    .flatMap((statement) =>
      declaredIn(statement)
        .filter((name) => isUsed(name, statement))
        .map((name) => ({ name, owner: "paper", span: statement })),
    );
  const tabled = scores?.metric ? [{ name: scores.metric.name, owner: "paper", span: scores.metric.span }] : [];
  return [...tabled, ...declared].filter(({ span }) =>
    corpus.sources.some(({ id, kind }) => id === span.source && ["paper", "file"].includes(kind)),
  );
}

/** Each metric under its source's name for it, with who scores by it: the paper or a harness. */
export function metricEntries(corpus: Corpus, scores: ScoreTable | undefined): Entry[] {
  const harnessed = factsOfKind(corpus.facts, "metric")
    .filter(({ config }) => !config)
    .map((fact) => ({ name: fact.metric, owner: fact.owner, span: fact }));
  const metrics = new Map<string, Metric[]>();
  for (const metric of [...paperMetrics(corpus, scores).slice(0, 12), ...harnessed]) {
    const key = metric.name.toLowerCase().replace(/s$|[- ]/g, "");
    const known = metrics.get(key) ?? [];
    if (!known.some(({ owner }) => owner === metric.owner)) metrics.set(key, [...known, metric]);
  }
  return [...metrics.values()].slice(0, MOST_METRICS).map((owned) => {
    const name = owned[0]?.name ?? "";
    const label = /[@_]|\p{Lu}/u.test(name) ? name : capitalise(name);
    return entry(`${label} (${owned.map(({ owner }) => owner).join(", ")})`, ...owned.map(({ span }) => span));
  });
}
