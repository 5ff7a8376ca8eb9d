import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { pageAt } from "../../core/source.js";
import { projectRoot } from "../support/needs.js";
import { draw, rawPdf, readDocument, typeset } from "../support/pdf.js";

const sentences = Array.from(
  { length: 70 },
  (_, index) =>
    `Sentence ${index} describes how the international collaboration characterised unquestionably representative examples.`,
);

const PAPER = `
#set page(paper: "a5", margin: (x: 1.3cm, y: 2cm), columns: 2, numbering: "1", header: [Journal of Invented Studies])
#set text(9pt, lang: "en", hyphenate: true)
#set par(justify: true, first-line-indent: 1em)
#set heading(numbering: "1.1")
#place(top + center, float: true, scope: "parent")[#text(16pt)[A Study of Layout] \\ #v(1em) The Example Project]
#heading(numbering: none)[Abstract]
Résumés are efficient and flexible, and the measured value is 10#super(typographic: false)[5] in all.
= Method
${sentences.slice(0, 20).join(" ")}
The data are public.#footnote[See #link("https://example.org/a-long/path/that/must/break/over/lines/data.json") for a copy.]
#figure(placement: top, caption: [Scores of the systems.], table(
  columns: 4, stroke: none, table.hline(),
  [], table.cell(colspan: 2, align: center)[Overall], [],
  [System], [Dev], [Test], [Size], table.hline(),
  [Small], [41.0], [], [1B],
  [Large], [72.5], [70.1], [8B], table.hline(),
))
${sentences.slice(20).join(" ")}
== Steps
*Filtering.* Two steps follow:
- The first step removes the duplicates, which takes more than one line to say.
- The second step sorts the rest.
#heading(numbering: none)[References]
The Example Project. 2024. An earlier study.
#counter(heading).update(0)
#heading(numbering: "A")[Further Tables]
Nothing more is known.`;

describe("a two-column paper", () => {
  let paper;
  beforeAll(async () => (paper = await readDocument(await typeset(PAPER))));

  test("starts with its title, its authors and its abstract", () => {
    expect(paper.title).toBe("A Study of Layout");
    expect(paper.text.split("\n\n").slice(0, 4)).toEqual([
      "# A Study of Layout",
      "The Example Project",
      "## Abstract",
      "Résumés are efficient and flexible, and the measured value is 10⁵ in all.",
    ]);
  });

  test("keeps every sentence whole over columns, pages, floats and footnotes, with its page", () => {
    expect(sentences.filter((sentence) => !paper.text.includes(sentence))).toEqual([]);
    const pages = sentences.map((sentence) => pageAt(paper, paper.text.indexOf(sentence)));
    expect(pages).toEqual(pages.toSorted());
    expect(new Set(pages)).toEqual(new Set([1, 2, 3]));
  });

  test("has its headings, and no running head or page number", () => {
    expect(paper.text.match(/^##+ .*/gm)).toEqual([
      "## Abstract",
      "## 1 Method",
      "### 1.1 Steps",
      "## References",
      "## A Further Tables",
    ]);
    expect(paper.text).not.toMatch(/Invented Studies|^\d$/m);
  });

  test("sets a footnote apart, without its mark and with its address whole", () => {
    expect(paper.text).toContain("The data are public.\n\n");
    expect(paper.text).toContain(
      "\n\nSee https://example.org/a-long/path/that/must/break/over/lines/data.json for a copy.\n",
    );
  });

  test("has its table under its caption, with one header row and the empty cell kept", () => {
    const table = [
      "Table 1: Scores of the systems.\n",
      "| System | Overall Dev | Overall Test | Size |",
      "| --- | --- | --- | --- |",
      "| Small | 41.0 |  | 1B |",
      "| Large | 72.5 | 70.1 | 8B |",
    ];
    expect(paper.text).toContain(table.join("\n"));
  });

  test("keeps run-in headings and lists", () => {
    expect(paper.text).toContain(
      "**Filtering.** Two steps follow:\n\n- The first step removes the duplicates, which takes more than one line to say.\n- The second",
    );
  });
});

describe("columns that the file draws in another order", () => {
  const line = (name, row) => `line ${row} of the ${name} column runs on to the margin and`;
  const rows = [1, 2, 3, 4, 5, 6, 7, 8];
  const left = rows.map((row) => draw(72, 100 + 12 * row, line("west", row)));
  const right = rows.map((row) => draw(300, 100 + 12 * row, line("east", row)));
  const expected = `${["west", "east"].flatMap((name) => rows.map((row) => line(name, row))).join(" ")}\n`;

  test.each([
    ["right before left", [...right, ...left]],
    ["row by row", rows.flatMap((_, index) => [left[index], right[index]])],
  ])("are read left then right: %s", async (_, content) => {
    expect((await readDocument(rawPdf([content]))).text).toBe(expected);
  });
});

test("a hyphen at a line's end stays only in a compound, and a mis-mapped ligature is mended", async () => {
  const lines = [
    "The crowd-sourced items of the \\002nal set were gener-",
    "ated by hand, and all of the labels that were crowd-",
    "sourced are in English, as are those for the non-",
    "English items.",
  ];
  const { text } = await readDocument(
    rawPdf([lines.map((words, row) => draw(72, 100 + 12 * row, words, { font: "L" }))]),
  );
  expect(text).toBe(
    "The crowd-sourced items of the final set were generated by hand, and all of the labels that were crowd-sourced are in English, as are those for the non-English items.\n",
  );
});

test.each([
  ["every", "day"],
  ["further", "more"],
  ["here", "after"],
])("%s and %s join with no hyphen, though the page has each as a word", async (head, tail) => {
  const lines = [`The list of the words has ${head} and ${tail}, and then ${head}-`, `${tail} at its end.`];
  const { text } = await readDocument(rawPdf([lines.map((words, row) => draw(72, 100 + 12 * row, words))]));
  expect(text).toContain(`and then ${head}${tail} at its end.`);
});

test("tables keep spanning names, wrapped cells, folds and scripts apart from their numbers", async () => {
  const { text } = await readDocument(
    await typeset(`
#set table(stroke: none)
#set par(justify: true)
${sentences.slice(0, 6).join(" ")}
#figure(caption: [Groups.], table(columns: 3, table.hline(), [Family], [Model], [Score], table.hline(),
  table.cell(rowspan: 2, align: horizon, rotate(-90deg, reflow: true)[Open]), [Tiny], [0.58#sub(typographic: false)[0.22]], [Huge], [0.61], table.hline(),
  table.cell(rowspan: 2, align: horizon)[Closed], [Quick], [0.70], [Slow], [0.75], table.hline()))
${sentences.slice(6, 12).join(" ")}
#figure(caption: [Words.], table(columns: (2cm, 5cm), align: left, table.hline(), [Task], [Meaning], table.hline(),
  [Scaling], [Multiply each amount of a recipe by the same factor], [Units], [Convert an amount from cups to millilitres and back], table.hline()))
${sentences.slice(12, 18).join(" ")}
#figure(caption: [Folded.], table(columns: 3, table.hline(), [Model], [de], [fr], table.hline(), [Tiny], [1.5], [2.5], [Huge], [3.5], [4.5],
  table.hline(), [], [ja], [zh], table.hline(), [Tiny], [5.5], [6.5], [Huge], [7.5], [8.5], table.hline()))`),
  );
  expect(text).toContain(
    "| Open | Tiny | 0.58 (0.22) |\n| Open | Huge | 0.61 |\n| Closed | Quick | 0.70 |\n| Closed | Slow | 0.75 |",
  );
  expect(text).toContain("| Scaling | Multiply each amount of a recipe by the same factor |\n| Units | Convert");
  expect(text).toContain("| Huge | 3.5 | 4.5 |\n\nTable 3: continued.\n\n|  | ja | zh |");
});

test("the bundled example's paper gives its results table under its results", async () => {
  const { text } = await readDocument(readFileSync(join(projectRoot, "examples", "pantrymath", "paper.pdf")));
  const results = text.slice(text.indexOf("### 3.2 Results"), text.indexOf("## 4 Limitations"));
  expect(results).toContain("| Model | Overall Zero-shot | Overall Five-shot | Five-shot Scaling |");
  expect(results).toContain("| Ladle-70B | 66.0 | 71.3 | 81.2 | 70.4 | 62.3 |");
});
