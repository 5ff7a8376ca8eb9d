import { isOwnProse, type Corpus, type SectionType } from "../../../core/corpus.js";
import { capitalise } from "../../../core/text/phrases.js";
import { entry, type Entry } from "../entries.js";

const DENIED = /\b(?:not|no|neither|nor|without|unlike|instead of|rather than|future|could|might)\b[^.;]{0,60}$/i;

export interface TermSearch {
  /** Where a term must be used for the benchmark itself, at least once. */
  sections: readonly SectionType[];
  /** How often the benchmark's own text must use a term in all. */
  mentions: number;
  limit: number;
}

/** A term with a capital letter, unless its first word is a name or an identifier: "pass@k", "chrF". */
export function asListItem(term: string): string {
  return /^\p{Ll}+(?:[ -]|$)/u.test(term) ? capitalise(term) : term;
}

/** The terms of a field's vocabulary that the sources apply to the benchmark, in the sources' own spelling. */
export function findTerms(corpus: Corpus, terms: readonly RegExp[], search: TermSearch): Entry[] {
  const own = corpus.statements.filter(
    (each) =>
      each.section !== "metadata" && isOwnProse({ ...each, form: each.form === "caption" ? "sentence" : each.form }),
  );
  const found = terms.flatMap((term) => {
    const uses = own.flatMap((statement) => {
      const match = term.exec(statement.text);
      return match && !DENIED.test(statement.text.slice(0, match.index)) ? [{ statement, words: match[0] }] : [];
    });
    const [use] = uses
      .filter(({ statement }) => search.sections.includes(statement.section))
      .sort((a, b) => b.words.length - a.words.length);
    return use && uses.length >= search.mentions ? [{ ...use, count: uses.length }] : [];
  });
  return found
    .sort((a, b) => b.count - a.count)
    .slice(0, search.limit)
    .map(({ statement, words }) => entry(asListItem(words), statement));
}

/** Drops an entry whose words another one holds: "Question answering" beside "Multiple-choice question answering". */
export function withoutNarrowed(entries: Entry[]): Entry[] {
  const key = ({ text }: Entry): string => text.toLowerCase().replace(/[^\p{L}\d]+/gu, " ");
  return entries.filter(
    (each, at) =>
      !entries.some((other, place) => key(other).includes(key(each)) && (key(other) !== key(each) || place < at)),
  );
}
