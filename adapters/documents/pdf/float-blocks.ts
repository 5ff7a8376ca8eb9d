import { pipeTable } from "../pipe-table.js";
import { CAPTION_LABEL, type Float } from "./floats.js";
import type { Layout } from "./layout.js";
import type { LineJoiner } from "./line-joiner.js";
import { hasCells, shareIn, type Line } from "./lines.js";
import { paragraphBlock, splitParagraphs, type Block } from "./paragraph.js";
import { readTable } from "./table.js";

export const onPageOf = (lines: readonly Line[], text: string): Block => ({
  text,
  pages: [{ page: lines[0]?.page ?? 1, start: 0 }],
});

export const isCode = (line: Line): boolean => shareIn(line, "fixed") > 0.9;

export function codeBlock(lines: readonly Line[]): Block {
  const left = lines.reduce((least, line) => Math.min(least, line.left), Infinity);
  const indented = lines.map(
    (line) =>
      " ".repeat(Math.min(24, Math.round((line.left - left) / (0.6 * line.size)))) +
      line.text.replaceAll("~~~~", "~~~"),
  );
  return onPageOf(lines, ["~~~~", ...indented, "~~~~"].join("\n"));
}

/** The examples and prompts that a float shows, as a quotation. A chart's labels are left out. */
function shownText({ kind, lines }: Float, layout: Layout, joiner: LineJoiner): Block[] {
  const isWorded = (line: Line): boolean => !hasCells(line) && (line.text.match(/\b\p{Ll}{2,}/gu)?.length ?? 0) >= 4;
  if (lines.length === 0 || (kind === "Figure" && lines.filter(isWorded).length < Math.max(1, lines.length / 5)))
    return [];
  if (lines.filter(isCode).length > lines.length / 2) return [codeBlock(lines)];
  const paragraphs = splitParagraphs(lines, layout).map((own) => paragraphBlock(own, joiner, { lead: false }).text);
  return [
    onPageOf(
      lines,
      paragraphs
        .filter((text) => /\p{L}{2}/u.test(text))
        .map((text) => `> ${text}`)
        .join("\n>\n"),
    ),
  ];
}

/** A float's caption, with its table or text directly under it. */
export function floatBlocks(float: Float, layout: Layout, joiner: LineJoiner): Block[] {
  const { kind, lines, rules, drawn } = float;
  const caption = joiner
    .join(float.caption.map(({ text }) => text))
    .replace(CAPTION_LABEL, (_, __, number: string) => `${kind} ${number}: `);
  const tabular =
    kind === "Table" ||
    (!drawn &&
      rules.length >= 2 &&
      rules.length < 12 &&
      lines.length > 2 &&
      lines.filter(hasCells).length > 0.7 * lines.length);
  const cells = tabular ? readTable(lines, rules, joiner) : undefined;
  const body = cells ? [onPageOf(lines, pipeTable(cells))] : shownText(float, layout, joiner);
  return [onPageOf(float.caption, caption.trim()), ...body];
}
