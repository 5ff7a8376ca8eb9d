import type { ParsedDocument } from "../../../core/ports/documents.js";
import type { PageStart } from "../../../core/source.js";
import { storable } from "../../../core/text/clean.js";
import { floatBlocks, onPageOf } from "./float-blocks.js";
import { findFloats, type Float } from "./floats.js";
import { Flow } from "./flow.js";
import { findFootnotes } from "./footnotes.js";
import { ABSTRACT_LEAD, findFrontMatter } from "./front-matter.js";
import { withoutFurniture } from "./furniture.js";
import { Layout } from "./layout.js";
import { LineJoiner } from "./line-joiner.js";
import type { Line, TextPage } from "./lines.js";
import { literal, paragraphBlock, type Block } from "./paragraph.js";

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
  return { ...line, words, text: words.map(({ text }) => text).join(" ") };
}

/** Reads the pages as a paper. `links` are the targets of its hyperlinks, which tell where a broken URL ends. */
export function pagesToMarkdown(rawPages: TextPage[], links: readonly string[]): ParsedDocument {
  const pages = withoutFurniture(rawPages);
  const allLines = pages.flatMap(({ lines }) => lines);
  const layout = new Layout(allLines);
  const joiner = new LineJoiner(allLines, links);
  const firstPage = pages.find(({ lines }) => lines.length > 0);
  const front = firstPage && findFrontMatter(firstPage, firstPage.lines, layout);
  const bodies = pages.map((page) => ({ ...page, lines: page.lines.filter((line) => !front?.lines.includes(line)) }));
  const floats = findFloats(bodies, layout);
  const floating = new Set([...floats.values()].flatMap(({ caption, lines }) => [...caption, ...lines]));

  const notes = new Map<string, Block>();
  const flow = new Flow(layout, joiner, notes);
  for (const page of bodies) {
    const unfloated = page.lines.filter((line) => !floating.has(line));
    const footnotes = findFootnotes(page, unfloated, layout);
    const inNotes = new Set(footnotes.flat());
    const lines = unfloated.filter((line) => !inNotes.has(line));
    const cited = new Set(lines.flatMap(({ marks }) => marks));
    const uncited: Block[] = [];
    for (const note of footnotes) {
      const [block, mark = ""] = [paragraphBlock(note, joiner, { lead: false }), note[0]?.label];
      if (cited.delete(mark)) notes.set(`${page.number}:${mark}`, block);
      else uncited.push(block);
    }

    let next = 0;
    for (const line of page.lines) {
      const float: Float | undefined = floats.get(line);
      if (float) flow.aside(...floatBlocks(float, layout, joiner));
      if (line !== lines[next]) continue;
      if (
        page.number === firstPage?.number &&
        line.words.length > 2 &&
        /^A/.test(line.text) &&
        ABSTRACT_LEAD.test(line.text)
      ) {
        flow.heading([line], 2, "Abstract");
        lines[next] = withoutAbstractLead(line);
      }
      next += flow.take(lines, next, page.rules);
    }
    flow.aside(...uncited);
  }

  const title = joiner.join(front?.title.map(({ text }) => text) ?? []);
  const head = [
    title && `# ${title}`,
    literal(front?.authors.join(", ") ?? ""),
    literal(front?.affiliations.join("; ") ?? ""),
  ];
  const blocks = [...head.filter(Boolean).map((text) => onPageOf(front?.lines ?? [], text)), ...flow.finish()];
  return { format: "pdf", title: title || null, ...assemble(blocks) };
}
