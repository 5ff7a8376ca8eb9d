import type { Corpus } from "../../../core/corpus.js";
import { factsOfKind } from "../../../core/source.js";
import { namePattern } from "../../read/naming.js";
import { findCounts } from "../../read/prose-facts/counts.js";
import { MOST_RATIO } from "../../read/prose-facts/sizes.js";

/** What a sentence speaks of, where that is not the benchmark itself, or is only one witness's account of it. */
export type Digression = "study" | "field" | "companion" | "parent" | "disputed";

/** What the makers did with the finished benchmark, or found. */
const STUDY =
  /^(?:[^,]{1,70}, )?[Tt]he authors (?:\w+ly )?(?:investigate|compare|experiment|analy[sz]e|demonstrate|examine|explore|identify (?:\w+ )?issues|include an? (?:breakdown|analysis|comparison)|(?:evaluate|test|verify) (?:[\w-]+ ){0,3}(?:models|methods|systems|agreement|effect\w*))\b|^The (?:findings|results|analys[ei]s)\b|\bsignificant (?:difference|gap)\b|\b(?:greedy decoding|software toolkit)\b/;
/** A remark on the state of the art. */
const FIELD =
  /^(?:[\w-]+ )?(?:[Mm]odels|LLMs|[Ss]ystems)(?: for \w+)? (?:have (?:\w+ly |long )?(?!to\b)\w+(?:en|ed|wn)|are (?:known|\w+ly \w+ed))\b|\brecent (?:progress|advances|years)\b/;
const COMPANION = /\bNAME (?:Corpus|Toolkit|Leaderboard|Platform|Server)\b/;

/** A test of sentences in which `NAME` stands for the benchmark. */
export function digressionFinder({
  benchmark,
  statements,
  facts,
}: Corpus): (pattern: string, headings: string[]) => Digression | undefined {
  const everyName = namePattern(benchmark, "g");
  // "The X Corpus" is the benchmark itself, unless some sentence sets the two side by side.
  const hasCompanion = statements.some(({ text }) => {
    const pattern = text.replace(everyName, "NAME");
    return COMPANION.test(pattern) && /\bNAME (?:question set|data ?set|questions|benchmark)\b/i.test(pattern);
  });
  const sizes = factsOfKind(facts, "size");
  const isListed = sizes.some(({ inProse, config, split }) => !inProse && !config && !split);
  const largest = sizes.reduce((most, { count }) => Math.max(most, count), 0);
  return (pattern, headings) => {
    if (STUDY.test(pattern)) return "study";
    if (FIELD.test(pattern)) return "field";
    if (hasCompanion && [pattern, ...headings].some((words) => COMPANION.test(words.replace(everyName, "NAME"))))
      return "companion";
    const counts = isListed ? findCounts(pattern) : [];
    return counts.length > 0 && counts.every(({ count }) => count > MOST_RATIO * largest) ? "parent" : undefined;
  };
}
