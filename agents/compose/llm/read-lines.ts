import type { Benchmark } from "../../../core/benchmark.js";
import type { FieldPath } from "../../../core/card/fields.js";
import type { Statement } from "../../../core/corpus.js";
import { givesOrders } from "../../../core/text/instructions.js";
import { findNumbers } from "../../../core/text/numbers.js";
import { splitSentences } from "../../../core/text/sentences.js";
import { termsOf } from "../../../core/text/terms.js";
import { distinctEntries, type Entry, entry } from "../entries.js";
import { tidySentence } from "../prose/tidy-sentence.js";
import { mayInform } from "./evidence.js";
import type { Excerpts } from "./excerpts.js";
import { formOf, keyOf, type Line, MAX_LINES, type WrittenFields } from "./prompt.js";

/** The share of a line's words that its cited sentences must hold. The validator judges the meaning afterwards. */
const LEAST_SHARED = 0.6;
const LONGEST_PHRASE = 12;

export interface Answers {
  entries: Map<FieldPath, Entry[]>;
  /** How many lines did not hold up. */
  refused: number;
}

function isGrounded(text: string, cited: Statement[], { name, aliases, subset = "" }: Benchmark): boolean {
  const names = [name, subset, ...aliases].join(" ");
  const source = cited.map((statement) => statement.text).join(" ");
  const figures = new Set(findNumbers(`${names} ${source}`).map(({ value }) => value));
  const given = new Set(termsOf(`${names} authors benchmark dataset`));
  const known = new Set(termsOf(source));
  const terms = termsOf(text).filter((term) => !given.has(term));
  const properNames = termsOf(text.match(/(?<=\s)\p{Lu}[\p{L}\d]*/gu)?.join(" ") ?? "");
  return (
    findNumbers(text).every(({ value }) => figures.has(value)) &&
    properNames.every((term) => known.has(term) || given.has(term)) &&
    terms.filter((term) => known.has(term)).length >= Math.max(1, terms.length * LEAST_SHARED)
  );
}

/** The line as a card would put it: whole sentences, or one short phrase. */
function tidy(field: FieldPath, line: string, name: string): string[] {
  const text = line
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .toWellFormed();
  if (givesOrders(text)) return [];
  if (formOf(field) === "text") {
    const sentences = splitSentences(text).flatMap((sentence) => tidySentence(sentence, name, { it: name }) ?? []);
    return sentences.filter(({ leans }) => !leans).map((sentence) => sentence.text);
  }
  const phrase = text.replace(/[.;,]$/, "");
  return phrase.split(" ").length <= LONGEST_PHRASE && !/\b(?:we|our)\b|:\/\/|[<>{}[\]]/i.test(phrase) ? [phrase] : [];
}

/** Keeps the lines that cite sentences which the model was shown, and take their figures, names and words from them. */
export function readLines(
  fields: FieldPath[],
  written: WrittenFields,
  excerpts: Excerpts,
  benchmark: Benchmark,
): Answers {
  const entriesOf = (field: FieldPath, { cites, text }: Line): Entry[] => {
    const cited = excerpts.cited(cites).filter((statement) => mayInform(field, statement));
    return tidy(field, text, benchmark.name)
      .filter((part) => isGrounded(part, cited, benchmark))
      .map((part) => entry(part, ...cited));
  };
  const answers: Answers = { entries: new Map(), refused: 0 };
  for (const field of fields) {
    const lines = (written[keyOf(field)] ?? []).map((line) => entriesOf(field, line));
    answers.refused += lines.filter((entries) => entries.length === 0).length;
    answers.entries.set(field, distinctEntries(lines.flat()).slice(0, MAX_LINES[formOf(field)]));
  }
  return answers;
}
