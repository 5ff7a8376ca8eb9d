import type { Mapping } from "../../core/values.js";
import { parseMarkdownCard } from "./markdown-card.js";

const OWN_MARK = /^Written by benchcard\.|^> .* Footnotes quote the sources\./m;
/** The sections that report on the card and are no part of it. */
const REPORT_HEADING =
  /^#+ (Needs a person|Questions for the authors|Sources|Sources that could not be read|How this card was made)\s*$/;
/** The tally, a footnote, a note on a field. */
const REPORT_LINE =
  /^(> .* Footnotes quote the sources\.$|\[\^[\w-]+\]: |_\(.*\)_$|These are suggestions, not checked claims\.)/;
/** An escaped character, a footnote's mark, a verdict, a link. */
const MARKUP = /\\(.)|\[\^[\w-]+\]| _\((?:[✗?○]|accepted by) (?:[^\\_]|\\.|\B_\B){1,200}\)_|<(https?:[^<>\s]+)>/gu;
const RISK_ITEM = /^- (?:\[(.+?)\]\([^()]*\)|(.+?)) \(([^()]+)\): /;

export function isOwnMarkdown(markdown: string): boolean {
  return OWN_MARK.test(markdown);
}

function plain(text: string): string {
  return text.replace(MARKUP, (_, escaped?: string, url?: string) => escaped ?? url ?? "");
}

/** Reads the `card.md` that benchcard writes, edited or not, without its footnotes and verdicts. */
export function parseOwnMarkdown(markdown: string): { raw: Mapping; risks: { name: string; group: string }[] } {
  const risks: { name: string; group: string }[] = [];
  let part: "card" | "risks" | "report" = "card";
  const lines = markdown
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => {
      if (line.startsWith("#")) part = REPORT_HEADING.test(line) ? "report" : "card";
      else if (part !== "report" && line.startsWith("**"))
        part = line.startsWith("**Suggested risks**") ? "risks" : "card";
      const [, linked, bare, group] = (part === "risks" && RISK_ITEM.exec(line)) || [];
      if (group) risks.push({ name: plain(linked ?? bare ?? ""), group: plain(group) });
      return part === "card" && !REPORT_LINE.test(line);
    });
  return { raw: parseMarkdownCard(lines.join("\n"), plain), risks };
}
