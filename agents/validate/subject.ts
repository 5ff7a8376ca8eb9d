import type { FieldPath } from "../../core/card/fields.js";
import type { Statement } from "../../core/corpus.js";
import { escapeRegExp } from "../../core/text/clean.js";
import type { Atom } from "./atom.js";
import type { Lexicon } from "./lexicon.js";

/** Fields whose items name other things, or people, wherever the sources mention them. */
const ABOUT_OTHERS: (FieldPath | undefined)[] = [
  "benchmark_details.similar_benchmarks",
  "benchmark_details.authors",
  "benchmark_details.suite",
  "benchmark_details.subset_of",
  "benchmark_details.members",
];

/** Whether a statement's facts may stand in this claim, or belong to another data set. */
export function isOnSubject({ subject, text }: Statement, atom: Atom, lexicon: Lexicon): boolean {
  if (ABOUT_OTHERS.includes(atom.field)) return true;
  const other = lexicon.otherName.exec(text)?.[0];
  const isShared = other !== undefined && atom.text.includes(other);
  if (subject === "other") return isShared || (atom.field === undefined && atom.text.search(lexicon.name) < 0);
  // "On SWAG, BERT reaches 86%" says nothing about this benchmark once its opening is cut.
  return other === undefined || isShared || !new RegExp(`^(?:On|In|For) (?:the )?${escapeRegExp(other)},`).test(text);
}
