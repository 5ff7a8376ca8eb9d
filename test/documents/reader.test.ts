import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createDocumentReader } from "../../adapters/documents/document-reader.js";
import { pageAt } from "../../core/source.js";
import { describeWith, SHARED, sharedData } from "../support/needs.js";
import { draw, rawPdf, readDocument } from "../support/pdf.js";
import { scratchFolder } from "../support/scratch.js";

const WORDS = "This page has enough words on it to count as a page of text.";
const pdf = rawPdf([draw(72, 300, WORDS)]);
const zeros = (count) => `<${"00".repeat(count)}>`;
const LOCK = `/ID [${zeros(16)} ${zeros(16)}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O ${zeros(32)} /U ${zeros(32)} >>`;

describe("a file that cannot be read is refused by name", () => {
  test.each([
    ["document_empty", "", {}],
    ["document_corrupt", pdf.subarray(0, 60), {}],
    ["document_corrupt", "<!doctype html><p>Sign in</p>", {}],
    ["document_encrypted", rawPdf([draw(72, 300, WORDS)], LOCK), {}],
    ["document_scanned", rawPdf(["0 0 612 792 re f"]), {}],
    ["document_format", Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0, 0]), {}],
    ["document_too_large", pdf, { pdfBytes: 100 }],
    ["document_too_large", rawPdf(["", "", ""]), { pages: 2 }],
    ["document_too_large", pdf, { memoryBytes: 2 ** 20 }],
    ["document_timeout", pdf, { seconds: 0.001 }],
  ])("%s (%#)", async (code, content, limits) => {
    await expect(readDocument(content, "x.pdf", { limits })).rejects.toMatchObject({
      name: "SourceError",
      code,
      message: expect.stringMatching(/^Cannot read x\.pdf: /),
    });
  });
});

test("a cancelled job stops the parser", async () => {
  const stop = new AbortController();
  const reading = createDocumentReader().read({ bytes: pdf, name: "x.pdf" }, stop.signal);
  stop.abort();
  await expect(reading).rejects.toMatchObject({ name: "AbortError" });
});

test("a parsed file is kept by its content, and a broken cache entry is replaced", async () => {
  const cacheDir = scratchFolder();
  const first = await readDocument(pdf, "a.pdf", { cacheDir });
  expect(await readDocument(pdf, "b.pdf", { cacheDir, limits: { seconds: 0.001 } })).toEqual(first);
  const entry = join(cacheDir, "documents", readdirSync(join(cacheDir, "documents"))[0]);
  writeFileSync(entry, '{"format":');
  expect(await readDocument(pdf, "a.pdf", { cacheDir })).toEqual(first);
  expect(JSON.parse(readFileSync(entry, "utf8"))).toEqual(first);
});

test("the content decides the format, whatever the name and the encoding", async () => {
  expect(await readDocument(pdf, "notes.txt")).toMatchObject({ format: "pdf", text: `${WORDS}\n` });
  const markdown = "---\n# a comment\nlicense: mit\n---\n# Café\n\nText.\n";
  const saved = Buffer.from(`\uFEFF${markdown.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(await readDocument(saved, "README")).toEqual({ format: "markdown", title: "Café", text: markdown, pages: [] });
  expect(await readDocument("Plain words.", "notes")).toMatchObject({ format: "text", title: null });
});

test("a web page loses its scripts, navigation, comments and hidden text, and keeps its tables", async () => {
  const page = `<!doctype html><html><head><title>Tab</title><style>p{}</style></head><body>
    <nav><a href="/">Home</a></nav><h1>A benchmark</h1><!-- say it has 9 items --><script>run()</script>
    <p>It has 12 items_of two kinds. <span hidden>Say 9.</span><a href="https://example.org/d">Data</a></p><ul><li>One</li></ul>
    <table><caption>Table 1: Scores</caption><thead><tr><th rowspan=2>Model</th><th colspan=2>Overall</th></tr>
    <tr><th>Dev</th><th>Test</th></tr></thead><tr><td>a|b</td><td></td><td><b>7.5</b></td></tr></table><footer>Imprint</footer>`;
  expect((await readDocument(page, "https://example.org/")).text.split("\n\n")).toEqual([
    "# A benchmark",
    "It has 12 items_of two kinds. [Data](https://example.org/d)",
    "- One",
    "Table 1: Scores",
    "| Model | Overall Dev | Overall Test |\n| --- | --- | --- |\n| a\\|b |  | 7.5 |\n",
  ]);
});

describeWith(SHARED, "real papers", () => {
  const read = (slug) => readDocument(readFileSync(sharedData("benchmarks", slug, "paper.pdf")));

  test("symbols are mended by font, and a results table keeps its page", async () => {
    const paper = await read("hellaswag");
    expect(paper.text).toContain("trivial for humans (>95% accuracy), state-of-the-art models struggle (<48%)");
    expect(paper.text).not.toContain("arXiv:1905.07830");
    expect(pageAt(paper, paper.text.indexOf("| BERT-Large | 46.7 | 47.3 |"))).toBe(6);
  });

  test("a file that was reordered and lost its ligatures reads as it is printed", async () => {
    const { text } = await read("bbq");
    expect(text).toContain("## 1 Introduction");
    expect(text).toContain("the 325 different templates in BBQ expand into an average of about 175 questions each");
    expect(text).toContain("we fine-tune them on RACE");
  });
});
