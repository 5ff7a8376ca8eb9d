import { FIELDS } from "../../core/card/fields.js";
import type { Quote, Report } from "../../core/report.js";
import { oneLine } from "../../core/text/clean.js";
import { cardSections, findingEvidence, findingsToSettle, openQuestions, type FieldView } from "../card/card-view.js";
import {
  cardTitle,
  findingLine,
  modelsNote,
  quotePlace,
  RISKS_NOTE,
  shortRevision,
  silenceNote,
  sourceName,
  VERDICT_WORDS,
  verdictTally,
} from "../card/wording.js";
import { facts, list, section, text } from "../sheet/blocks.js";
import type { Block, Sheet } from "../sheet/sheet.js";

const MAX_MARKS = 2;

/** The card for print. Statements carry numbers, and the quotes that these stand for come at the end. */
export function cardSheet(report: Report): Sheet {
  const notes = new Map<string, Block>();
  const numberOf = (quote: Quote): number => {
    const key = `${quote.source}:${quote.start}:${quote.end}`;
    const url = report.sources.find(({ id }) => id === quote.source)?.uri;
    if (!notes.has(key))
      notes.set(key, {
        kind: "quote",
        text: `[${notes.size + 1}] ${oneLine(quote.quote)}`,
        source: quotePlace(report, quote),
        url,
      });
    return [...notes.keys()].indexOf(key) + 1;
  };
  const marks = (quotes: readonly Quote[]): string =>
    quotes.length > 0 ? `\u00A0[${[...new Set(quotes.slice(0, MAX_MARKS).map(numberOf))].join(",\u00A0")}]` : "";
  const fieldText = ({ isList, statements, notes: remarks }: FieldView): string => {
    const texts = statements.map(
      ({ text: words, verdict, evidence }) =>
        `${words}${marks(evidence)}${verdict && verdict !== "supported" ? ` (${VERDICT_WORDS[verdict].word})` : ""}`,
    );
    return [texts.join(isList ? "; " : " "), ...remarks.map((remark) => `(${remark})`)].join(" ");
  };
  const risks = (): Block[] => {
    const items = report.risks.map(
      ({ name, group, reason, evidence }) => `${name} (${group}): ${reason}${marks([evidence])}`,
    );
    return items.length > 0 ? [text(RISKS_NOTE, "muted"), ...list(items)] : [];
  };
  const questions = openQuestions(report).map((path) => FIELDS[path].question);

  const blocks = [
    ...findingsToSettle(report).map((finding) =>
      text(`${findingLine(finding)}${marks(findingEvidence(report, finding))}`, "warning"),
    ),
    ...cardSections(report).flatMap(({ name, title, fields }) =>
      section(title, [
        ...(fields.length > 0 ? [facts(fields.map((field) => [field.label, fieldText(field)]))] : []),
        ...(name === "targeted_risks" ? risks() : []),
      ]),
    ),
    ...section(
      "Questions for the authors",
      questions.length > 0 ? [text(silenceNote(report), "muted"), ...list(questions)] : [],
    ),
    ...section("Sources", [
      ...list(
        report.sources.map(
          ({ id, title, uri, revision }) =>
            `${sourceName(report, id)}: ${title}, ${uri}${revision ? `, revision ${shortRevision(revision)}` : ""}`,
        ),
      ),
      ...report.warnings.map(({ message, unread }) => text(message, unread === undefined ? "muted" : "warning")),
      text(modelsNote(report), "muted"),
    ]),
    ...section("Evidence", [...notes.values()]),
  ];
  return { kind: "Benchmark card", title: cardTitle(report), subtitle: `${verdictTally(report)}.`, blocks };
}
