import { isOwnProse, type Corpus, type Statement } from "../../../core/corpus.js";
import { termsOf } from "../../../core/text/terms.js";
import { namePattern } from "../../read/naming.js";
import { anyNamePattern } from "../../read/subject.js";
import { tidySentence } from "./tidy-sentence.js";

/** A source sentence that could stand on the card. */
export interface Candidate {
  statement: Statement;
  /** As the card would have it. */
  text: string;
  /** The same with `NAME` for the benchmark, which is what topics are matched against. */
  pattern: string;
  terms: Set<string>;
  /** How good a sentence it is for any field. */
  merit: number;
}

/** Text that addresses the reader or a model is no description of a benchmark. */
const ADDRESSES_SOMEONE =
  /\b(?:you|your|please|let['’]s)\b|^(?:Ignore|Write|State|Say|Use|See|Run|Do not|Note)\b|\bI\b(?![.)])/i;

/** The first statement of each paper's appendix: what follows the reference list matters less than what precedes it. */
function appendixStart({ text }: { text: string }): number {
  const references = text.search(/^#+ (?:\d+\.? )?(?:References|Bibliography)\s*$/im);
  return references < 0 ? Infinity : references;
}

export function candidateSentences(corpus: Corpus): Candidate[] {
  const { benchmark, statements, sources } = corpus;
  const [target, everyName] = [namePattern(benchmark), namePattern(benchmark, "g")];
  const other = anyNamePattern(corpus.otherDatasets);
  const appendices = new Map(sources.map((source) => [source.id, appendixStart(source)]));
  const secondHand = new Set(
    sources.filter(({ kind, copiedFrom }) => copiedFrom ?? kind === "lm-eval").map(({ id }) => id),
  );

  return statements.filter(isOwnProse).flatMap((statement) => {
    const previous = statements[statement.index - 1];
    const followsName =
      previous?.block === statement.block && /^(?:The |We \w+ )?NAME/.test(previous.text.replace(everyName, "NAME"));
    const text = ADDRESSES_SOMEONE.test(statement.text)
      ? undefined
      : tidySentence(statement.text, benchmark.name, followsName);
    if (!text) return [];
    const words = text.split(" ").length;
    const merit =
      (target.test(text) ? 0.6 : 0) +
      (statement.headings.some((heading) => target.test(heading)) ? 0.4 : 0) -
      (other.test(text) ? 0.4 : 0) -
      (statement.start > (appendices.get(statement.source) ?? Infinity) ? 0.7 : 0) -
      (secondHand.has(statement.source) ? 0.5 : 0) -
      (/\b(?:these|those|such|this)\b(?! as)/.test(text) ? 0.6 : 0) -
      (/\b(?:also|again|then|instead|another|other)\b/.test(text) ? 0.25 : 0) -
      Math.max(0, words - 32) * 0.04 -
      Math.max(0, 8 - words) * 0.2;
    return [{ statement, text, pattern: text.replace(everyName, "NAME"), terms: new Set(termsOf(text)), merit }];
  });
}
