import { FIELDS } from "../../core/card/fields.js";
import type { Evidence, Finding, Quote, Report, SourceRecord } from "../../core/report.js";
import { counted } from "../../core/text/phrases.js";
import { escapeMarkdown, markdownLink, markdownText } from "../markdown.js";
import {
  cardSections,
  findingEvidence,
  findingsToSettle,
  openQuestions,
  type FieldView,
  type StatementView,
} from "./card-view.js";
import {
  cardTitle,
  fieldLabel,
  FINDING_WORDS,
  modelsNote,
  quotePlace,
  RELATION_WORDS,
  RISKS_NOTE,
  shortRevision,
  silenceNote,
  sourceName,
  VERDICT_WORDS,
  verdictTally,
} from "./wording.js";

/** More marks than this after one sentence make it hard to read. report.json has all the evidence. */
const MAX_MARKS = 3;

class Footnotes {
  private readonly numbers = new Map<string, number>();

  constructor(
    private readonly report: Report,
    private readonly prefix: string,
  ) {}

  mark(quote: Quote & Partial<Pick<Evidence, "relation">>): string {
    const relation = quote.relation && quote.relation !== "entails" ? `${RELATION_WORDS[quote.relation]}: ` : "";
    const note = `${relation}${escapeMarkdown(quotePlace(this.report, quote))}: “${markdownText(quote.quote)}”`;
    if (!this.numbers.has(note)) this.numbers.set(note, this.numbers.size + 1);
    return `[^${this.prefix}${this.numbers.get(note)}]`;
  }

  list(): string {
    return [...this.numbers].map(([note, number]) => `[^${this.prefix}${number}]: ${note}`).join("\n");
  }
}

function statementText({ text, verdict, claims, evidence }: StatementView, notes: Footnotes): string {
  const reviewer = claims.find((claim) => claim.reviewer)?.reviewer;
  const flag =
    verdict && verdict !== "supported"
      ? ` _(${VERDICT_WORDS[verdict].icon} ${VERDICT_WORDS[verdict].word})_`
      : reviewer
        ? ` _(accepted by ${escapeMarkdown(reviewer)})_`
        : "";
  return (
    markdownText(text) +
    evidence
      .slice(0, MAX_MARKS)
      .map((item) => notes.mark(item))
      .join("") +
    flag
  );
}

function fieldText({ label, isList, statements, notes: remarks }: FieldView, notes: Footnotes): string {
  const texts = statements.map((statement) => statementText(statement, notes));
  const value = isList ? texts.map((text) => `\n- ${text}`).join("") : ` ${texts.join(" ")}`;
  return `**${label}**:${value}${remarks.map((remark) => `\n\n_(${escapeMarkdown(remark)})_`).join("")}`;
}

function findingText(report: Report, finding: Finding): string {
  const lines = [
    ...(finding.withheld ? [`Taken off the card: “${markdownText(finding.withheld)}”`] : []),
    ...findingEvidence(report, finding).map(
      (item) => `${escapeMarkdown(quotePlace(report, item))}: “${markdownText(item.quote)}”`,
    ),
  ];
  const head = `- **${FINDING_WORDS[finding.kind]}** (${escapeMarkdown(fieldLabel(finding.field))}). ${markdownText(finding.message)}`;
  return [head, ...lines].join("\n  - ");
}

function sourceText(report: Report, { id, title, uri, revision, reason }: SourceRecord): string {
  const pinned = revision ? `, revision ${escapeMarkdown(shortRevision(revision))}` : "";
  return `- ${escapeMarkdown(sourceName(report, id))}: ${markdownLink(uri, title)}${pinned}.${reason ? ` ${markdownText(reason)}` : ""}`;
}

export interface MarkdownOptions {
  /** The level of the title, for a card inside another document. */
  level?: number;
  /** Keeps the footnotes apart from that document's own. */
  footnotePrefix?: string;
}

/** The card as Markdown, with the words that back each statement in a footnote. */
export function renderCardMarkdown(report: Report, { level = 1, footnotePrefix = "" }: MarkdownOptions = {}): string {
  const notes = new Footnotes(report, footnotePrefix);
  const section = (title: string, blocks: string[], note?: string): string[] =>
    blocks.some(Boolean) ? [`${"#".repeat(level + 1)} ${title}`, note ?? "", ...blocks] : [];
  const risks = (): string[] => {
    const items = report.risks.map(
      ({ name, group, reason, url, evidence }) =>
        `- ${markdownLink(url ?? "", name)} (${escapeMarkdown(group)}): ${markdownText(reason)}${notes.mark(evidence)}`,
    );
    return items.length > 0 ? ["**Suggested risks**:", RISKS_NOTE, items.join("\n")] : [];
  };
  const warnings = (unread: boolean): string =>
    report.warnings
      .filter((warning) => (warning.unread !== undefined) === unread)
      .map(({ message }) => `- ${markdownText(message)}`)
      .join("\n");
  const findings = findingsToSettle(report);
  const attention =
    findings.length > 0 ? ` ${counted(findings.length, "finding needs", "findings need")} a person.` : "";

  const blocks = [
    `${"#".repeat(level)} ${escapeMarkdown(cardTitle(report))}`,
    `> ${verdictTally(report)}.${attention} Footnotes quote the sources.`,
    ...cardSections(report).flatMap(({ name, title, fields }) =>
      section(title, [
        ...fields.map((field) => fieldText(field, notes)),
        ...(name === "targeted_risks" ? risks() : []),
      ]),
    ),
    ...section("Needs a person", [findings.map((finding) => findingText(report, finding)).join("\n")]),
    ...section(
      "Questions for the authors",
      [
        openQuestions(report)
          .map((path) => `- ${FIELDS[path].question} (${FIELDS[path].label})`)
          .join("\n"),
      ],
      silenceNote(report),
    ),
    ...section("Sources", [report.sources.map((source) => sourceText(report, source)).join("\n")]),
    ...section("Sources that could not be read", [warnings(true)]),
    ...section("How this card was made", [
      `Written by benchcard. ${escapeMarkdown(modelsNote(report))}`,
      warnings(false),
    ]),
    notes.list(),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
