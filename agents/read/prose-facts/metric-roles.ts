import { isOwnProse, type Statement } from "../../../core/corpus.js";
import type { FactOf } from "../../../core/source.js";

/** Sections whose metrics score the labels or the grader, not the systems. */
export const CHECKS_THE_BENCHMARK = /\b(?:grader|judge|agreement|trust\w*|validat\w+|quality|annotat\w+)\b/i;

const METRIC = String.raw`((?:[\p{L}\d@-]{1,30} ){0,3}?[\p{L}\d@-]{1,30})`;
const NAME_ENDS = String.raw`(?= \(|[,.;:]| (?:to|for|which|as|on|over|across|and|in)\b)`;
const PRIMARY = new RegExp(
  String.raw`\b(?:(?:main|primary|official) (?:evaluation )?metric is|rank(?:s|ed)? (?:the )?(?:systems |models |submissions )?by) (?:the |their )?${METRIC}${NAME_ENDS}`,
  "u",
);
const DIRECTED = new RegExp(
  String.raw`\b(?:report|use|measure|compute|by|with)s? (?:the |an? )?${METRIC}(?:,? (?:for which|where)| \(|, and) ?(lower|higher) (?:is|values are|scores are) better`,
  "u",
);

/** The metrics that a text ranks systems by, or gives a direction for. */
export function findMetricRoles(statements: Statement[]): FactOf<"metric">[] {
  return statements
    .filter((statement) => isOwnProse(statement) && !CHECKS_THE_BENCHMARK.test(statement.headings.at(-1) ?? ""))
    .flatMap(({ text, source, start, end }) => {
      const stated = { kind: "metric" as const, owner: "paper", source, start, end };
      const [, primary] = PRIMARY.exec(text) ?? [];
      const [, directed, better] = DIRECTED.exec(text) ?? [];
      return [
        ...(primary ? [{ ...stated, metric: primary, role: "primary" as const }] : []),
        ...(directed ? [{ ...stated, metric: directed, higherIsBetter: better === "higher" }] : []),
      ];
    });
}
