import type { FieldPath } from "../../../core/card/fields.js";
import type { SectionType } from "../../../core/corpus.js";
import type { Digression } from "./off-subject.js";

/** One thing that a field should say, and how to recognise a sentence that says it. */
export interface Topic {
  field: FieldPath;
  /** Put to the cross-encoder. `NAME` stands for the benchmark. */
  question: string;
  /** A sentence must match all of these: retrieval always returns something, so relevance alone is no test. */
  needs: RegExp[];
  /** It is its field's main question, so a sentence with the field's usual words may answer it without the cues. */
  open?: true;
  avoids?: RegExp;
  /** Each distinct match makes a sentence likelier. */
  favours?: RegExp;
  /** The form of the best answers. */
  prefers?: RegExp;
  /** Headings under which the answer is usually found. */
  headings?: RegExp;
  /** Headings under which any sentence answers it, whatever its words. */
  answeredUnder?: RegExp;
  /** A bonus for each type of section. A type that is absent counts against a sentence. */
  sections: Partial<Record<SectionType, number>>;
  /** How many sentences it may take. Default: one. */
  sentences?: number;
  /** The lowest score that is good enough, where the usual one is not. */
  threshold?: number;
  /** Added to its first sentence's score when another topic wants the same sentence. */
  precedence?: number;
  /** Left out when code has already written something like this into the field. */
  unlessFilled?: RegExp;
  /** Appendices cannot answer it: they count the data of side studies in the same words. */
  mainText?: true;
  /** The digressions that may answer it. Default: none. */
  allows?: Digression[];
  /** Whether sentences about particular models may answer it. */
  ofModels?: true;
}

/** A pattern for any of the words, each a regular expression that starts at a word's start. `NAME` is a whole word. */
export function anyOf(words: string): RegExp {
  const choices = words
    .trim()
    .replace(/\s*\n\s*/g, "|")
    .replaceAll("NAME", String.raw`NAME\b`);
  return new RegExp(String.raw`\b(?:${choices})`, "i");
}

export const BENCHMARK = anyOf(String.raw`NAME|data ?set|benchmark|corpus|test\b|suite|tasks\b|question set|challenge`);
export const ITEMS =
  anyOf(String.raw`questions?|examples?|problems?|instances?|samples?|items?|prompts?|statements?|pairs?|tuples?
  passages?|sentences?|texts?|articles?|documents?|stor(?:y|ies)|contexts?|templates?|answers?|labels?|tasks?\b|data\b|data ?sets?|corpus|benchmark|NAME
  images?|photo|videos?|captions?|dialogues?|puzzles?|endings?|records?|them\b`);
export const PEOPLE = anyOf(
  String.raw`crowd|workers?|annotat[oe]rs?|turk|MTurk|experts?|students?|raters?|label+ers?|translators?|volunteers?|contractors?|participants?|humans?|speakers?|linguists?|writers?`,
);
