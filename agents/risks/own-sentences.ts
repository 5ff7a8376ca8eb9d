import type { Corpus, SectionType, Statement } from "../../core/corpus.js";
import { termsOf } from "../../core/text/terms.js";
import { FIRST_PERSON, namePattern } from "../read/naming.js";

/** A sentence in which the benchmark's makers speak of it. */
export interface OwnSentence {
  statement: Statement;
  terms: ReadonlySet<string>;
  /** It is in an abstract or opens a README, where what is said is what the benchmark is for. */
  isSummary: boolean;
  /** It names the benchmark, or says "we" or "this data set". */
  isSelfReferring: boolean;
  namesBenchmark: boolean;
  /** It is where makers own up to weaknesses. */
  isCaveat: boolean;
}

const WORDS = { min: 6, max: 75 };
const OPENING_SENTENCES = 6;
const NOT_OWN: SectionType[] = ["related-work", "references", "citation"];
const CAVEATS: SectionType[] = ["limitations", "ethics", "licence"];
const THIS_BENCHMARK = /\b(?:the|this) (?:[\w-]+ )?(?:data ?set|benchmark|corpus|test|suite)\b/i;

function isQuotable({ form, subject, section, text }: Statement): boolean {
  const words = text.split(" ").length;
  const isProse = (form === "sentence" || form === "item") && /[.!]["”')]?$/.test(text);
  return isProse && subject === "target" && !NOT_OWN.includes(section) && words >= WORDS.min && words <= WORDS.max;
}

export function ownSentences({ benchmark, sources, statements }: Corpus): OwnSentence[] {
  const named = namePattern(benchmark);
  const seen = new Set<string>();
  return sources.flatMap((source) => {
    const own = statements.filter((statement) => statement.source === source.id && isQuotable(statement));
    const hasAbstract = own.some(({ section }) => section === "abstract");
    const opening = own.filter(({ section }) => section !== "metadata").slice(0, OPENING_SENTENCES);
    return own
      .filter(({ text }) => !seen.has(text) && seen.add(text))
      .map((statement) => ({
        statement,
        terms: new Set(termsOf(statement.text)),
        isSummary: hasAbstract ? statement.section === "abstract" : opening.includes(statement),
        isSelfReferring: [named, FIRST_PERSON, THIS_BENCHMARK].some((pattern) => pattern.test(statement.text)),
        namesBenchmark: named.test(statement.text),
        isCaveat: CAVEATS.includes(statement.section),
      }));
  });
}
