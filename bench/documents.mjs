// Usage: node bench/documents.mjs <folder>
// Times the reading of each <folder>/*/paper.pdf, and counts the quotes of its claims.jsonl that the text holds whole.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createDocumentReader } from "../dist/adapters/documents/document-reader.js";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder that has a folder for each paper.");

const letters = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");

function quotesIn(path) {
  const lines = existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
  return lines
    .map((line) => JSON.parse(line))
    .flatMap(({ source, quote }) => (source === "paper" && quote ? [quote] : []));
}

const rows = {};
for (const name of readdirSync(folder).filter((entry) => existsSync(join(folder, entry, "paper.pdf")))) {
  const started = performance.now();
  const bytes = readFileSync(join(folder, name, "paper.pdf"));
  const { text, pages } = await createDocumentReader().read({ bytes, name }, new AbortController().signal);
  const seconds = Math.round((performance.now() - started) / 100) / 10;
  const [whole, quotes] = [letters(text), quotesIn(join(folder, name, "claims.jsonl"))];
  const found = quotes.filter((quote) => whole.includes(letters(quote))).length;
  rows[name] = { pages: Math.max(...pages.map(({ page }) => page)), seconds, quotes: quotes.length, found };
}
const total = (key) => Math.round(Object.values(rows).reduce((sum, row) => sum + row[key], 0));
console.table({
  ...rows,
  all: Object.fromEntries(["pages", "seconds", "quotes", "found"].map((key) => [key, total(key)])),
});
