import type { ParsedDocument } from "../../../core/ports/documents.js";
import type { PageStart } from "../../../core/source.js";
import { storable } from "../../../core/text/clean.js";
import { withFloatsInPlace, withHeadersCarried } from "./arrange-blocks.js";
import { floatBlocks, onPageOf } from "./float-blocks.js";
import { findFloats, type Float } from "./floats.js";
import { Flow } from "./flow.js";
import { splitOffFootnotes } from "./footnotes.js";
import { ABSTRACT_LEAD, findFrontMatter } from "./front-matter.js";
import { withoutFurniture } from "./furniture.js";
import { Layout } from "./layout.js";
import { LineJoiner } from "./line-joiner.js";
import { withWords, type Line, type TextPage } from "./lines.js";
import { literal, paragraphBlock, type Block } from "./paragraph.js";
import { inReadingOrder, mendLines } from "./reading-order.js";

function assemble(blocks: readonly Block[]): Pick<ParsedDocument, "text" | "pages"> {
  const isItem = (block?: Block): boolean => /^(?:-|\d{1,2}\.) /.test(block?.text ?? "");
  const pages: PageStart[] = [];
  let text = "";
  blocks.forEach((block, index) => {
    for (const { page, start } of block.pages)
      if (page !== pages.at(-1)?.page) pages.push({ page, start: text.length + start });
    const next = blocks[index + 1];
    text += block.text + (!next || (isItem(block) && isItem(next)) ? "\n" : "\n\n");
  });
  return { text: storable(text), pages };
}

/** A line that starts "Abstract—We…", without that label. */
function withoutAbstractLead(line: Line): Line {
  const words = line.words
    .map((word, index) => (index === 0 ? { ...word, text: word.text.replace(ABSTRACT_LEAD, "") } : word))
    .filter(({ text }, index) => index > 1 || /[\p{L}\d]/u.test(text));
  return withWords(line, words);
}

/** Pours a page's running text into the flow, with its floats and footnotes as asides. */
function pour(page: TextPage, floats: ReadonlyMap<Line, Float>, flow: Flow, layout: Layout, joiner: LineJoiner): void {
  const own = page.lines.flatMap((line) => floats.get(line) ?? []);
  const floating = new Set(own.flatMap(({ caption, lines }) => [...caption.slice(1), ...lines]));
  const ordered = inReadingOrder(
    page.lines.filter((line) => !floating.has(line) && !line.turned),
    layout,
  );
  const { text, notes } = splitOffFootnotes(
    page,
    ordered.filter((line) => !floats.has(line)),
    layout,
  );
  const cited = new Set(text.flatMap(({ marks }) => marks));
  const uncited: Block[] = [];
  for (const { mark, lines } of notes) {
    const block = paragraphBlock(lines, joiner, { lead: false });
    if (mark && cited.delete(mark)) flow.footnote(page.number, mark, block);
    else uncited.push(block);
  }

  // A float comes where its caption stands among the lines, after the paragraph that is then open.
  const waiting: { float: Float; at: number }[] = [];
  ordered.forEach((line, at) => {
    const float = floats.get(line);
    if (float) waiting.push({ float, at: at - waiting.length });
  });
  const release = (upTo: number): void => {
    const due = waiting.splice(0, waiting.filter(({ at }) => at <= upTo).length);
    flow.aside(...due.flatMap(({ float }) => floatBlocks(float, layout, joiner)));
  };
  for (let index = 0; index < text.length; index += flow.take(text, index, page.rules)) {
    const line = text[index] as Line;
    release(index);
    if (page.number <= 2 && line.words.length > 2 && line.text.startsWith("A") && ABSTRACT_LEAD.test(line.text)) {
      flow.heading([line], 2, "Abstract");
      text[index] = withoutAbstractLead(line);
    }
  }
  release(Infinity);
  flow.aside(...uncited);
}

/** Reads the pages as a paper. `links` are the targets of its hyperlinks, which tell where a broken URL ends. */
export function pagesToMarkdown(rawPages: TextPage[], links: readonly string[]): ParsedDocument {
  const plain = withoutFurniture(rawPages);
  const layout = new Layout(plain.flatMap(({ lines }) => lines));
  const pages = plain.map((page) => ({ ...page, lines: mendLines(page.lines, layout) }));
  const joiner = new LineJoiner(
    pages.flatMap(({ lines }) => lines),
    links,
  );
  const firstPage = pages.find(({ lines }) => lines.length > 0);
  const front =
    firstPage &&
    findFrontMatter(
      firstPage,
      firstPage.lines.filter(({ turned }) => !turned),
      layout,
    );
  const bodies = pages.map((page) => ({ ...page, lines: page.lines.filter((line) => !front?.lines.includes(line)) }));
  const floats = findFloats(bodies, layout);
  const flow = new Flow(layout, joiner);
  for (const page of bodies) pour(page, floats, flow, layout, joiner);

  const title = joiner.join(front?.title.map(({ text }) => text) ?? []);
  const head = [
    title && `# ${title}`,
    literal(front?.authors.join(", ") ?? ""),
    literal(front?.affiliations.join("; ") ?? ""),
  ];
  const blocks = [...head.filter(Boolean).map((text) => onPageOf(front?.lines ?? [], text)), ...flow.finish()];
  return { format: "pdf", title: title || null, ...assemble(withFloatsInPlace(withHeadersCarried(blocks))) };
}
