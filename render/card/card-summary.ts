import type { Report } from "../../core/report.js";
import { oneLine } from "../../core/text/clean.js";
import { counted } from "../../core/text/phrases.js";
import { findingsToSettle, openQuestions } from "./card-view.js";
import { cardTitle, findingLine, sourceName, unreadSources, verdictTally } from "./wording.js";

const MAX_FINDINGS = 8;
const LABEL_WIDTH = 16;

const row = (label: string, lines: string[]): string[] =>
  lines.map((line, index) => `  ${(index === 0 ? label : "").padEnd(LABEL_WIDTH)}${oneLine(line)}`);

/** A few lines for the terminal: what was read, how the claims fared, and what needs a person. */
export function renderCardSummary(report: Report): string {
  const findings = findingsToSettle(report).map(findingLine);
  const more = findings.length > MAX_FINDINGS ? [`and ${findings.length - MAX_FINDINGS} more, listed on the card`] : [];
  const unchecked = report.claims.filter(({ verdict }) => verdict === "unverified").length;
  const needs = [
    ...findings.slice(0, MAX_FINDINGS),
    ...more,
    ...(unchecked > 0 ? [`${counted(unchecked, "claim was", "claims were")} not checked`] : []),
  ];
  const questions = openQuestions(report).length;
  return [
    oneLine(cardTitle(report)),
    ...row("Sources read", [report.sources.map(({ id }) => sourceName(report, id)).join(", ") || "none"]),
    ...row("Could not read", unreadSources(report)),
    ...row("Checked", [verdictTally(report)]),
    ...row("Left empty", questions > 0 ? [`${counted(questions, "field")}, listed as questions for the authors`] : []),
    ...row("Needs a person", needs.length > 0 ? needs : ["nothing"]),
  ].join("\n");
}
