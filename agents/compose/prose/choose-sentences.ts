import type { FieldPath } from "../../../core/card/fields.js";
import { findNumbers } from "../../../core/text/numbers.js";
import { entry, type Entry, type FieldEntries } from "../entries.js";
import type { Candidate } from "./candidates.js";
import type { Ranked } from "./rank-sentences.js";
import type { Topic } from "./topic.js";

const MOST_WORDS = 85;
const USUAL_THRESHOLD = 0.8;
/** Each further sentence on one topic must be this much better than the threshold. */
const STEP = 0.7;
const MOST_OVERLAP = 0.6;

const wordCount = (entries: { text: string }[]): number =>
  entries.reduce((sum, { text }) => sum + text.split(" ").length, 0);

/** Whether most of a sentence has been said already. */
function repeats({ terms }: Candidate, said: Set<string>[]): boolean {
  return said.some(
    (earlier) =>
      [...terms].filter((term) => earlier.has(term)).length > MOST_OVERLAP * Math.min(terms.size, earlier.size + 3),
  );
}

/** A sentence whose figures the field already gives adds nothing to it. */
function repeatsFigures({ text }: Candidate, entries: Entry[]): boolean {
  const figuresOf = (words: string): number[] =>
    findNumbers(words)
      .filter(({ spelled }) => !spelled)
      .map(({ value }) => value);
  const given = new Set(entries.flatMap((each) => figuresOf(each.text)));
  const own = figuresOf(text);
  return own.length > 0 && own.every((value) => given.has(value));
}

/**
 * Adds the best sentences to `filled`. Every topic gets its first sentence before any gets a second, and no
 * sentence, or near copy of one, is used twice.
 */
export function chooseSentences(topics: readonly Topic[], rankings: Ranked[][], filled: FieldEntries): FieldEntries {
  const chosen = new Map<FieldPath, { candidate: Candidate; topic: number }[]>();
  const said: Set<string>[] = [];
  const entriesOf = (field: FieldPath): Entry[] => [
    ...(filled[field] ?? []),
    ...(chosen.get(field) ?? [])
      .toSorted(
        (a, b) =>
          a.topic - b.topic ||
          (a.candidate.statement.block === b.candidate.statement.block
            ? a.candidate.statement.index - b.candidate.statement.index
            : 0),
      )
      .map(({ candidate }) => entry(candidate.text, candidate.statement)),
  ];

  for (let round = 0; topics.some(({ sentences = 1 }) => round < sentences); round += 1) {
    for (const [topic, { field, sentences = 1, threshold = USUAL_THRESHOLD, fallback }] of topics.entries()) {
      if (round >= sentences || (fallback && filled[field]?.length)) continue;
      const entries = entriesOf(field);
      const pick = rankings[topic]?.find(
        ({ candidate, score }) =>
          score >= threshold + round * STEP &&
          wordCount([...entries, candidate]) <= MOST_WORDS &&
          !repeats(candidate, said) &&
          !repeatsFigures(candidate, entries),
      );
      if (!pick) continue;
      chosen.set(field, [...(chosen.get(field) ?? []), { candidate: pick.candidate, topic }]);
      said.push(pick.candidate.terms);
    }
  }
  return { ...filled, ...Object.fromEntries([...chosen.keys()].map((field) => [field, entriesOf(field)])) };
}
