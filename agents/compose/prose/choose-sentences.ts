import type { FieldPath } from "../../../core/card/fields.js";
import { findNumbers } from "../../../core/text/numbers.js";
import { entry, type Entry, type FieldEntries } from "../entries.js";
import type { Candidate } from "./candidates.js";
import type { Ranked } from "./rank-sentences.js";
import type { Topic } from "./topic.js";

interface Choice {
  candidate: Candidate;
  topic: Topic;
}

const MOST_WORDS = 85;
const USUAL_THRESHOLD = 1.2;
/** Each further sentence on one topic must be this much better than the threshold. */
const STEP = 0.5;
const MOST_OVERLAP = 0.6;

export function fitsField(entries: { text: string }[]): boolean {
  return entries.reduce((sum, { text }) => sum + text.split(" ").length, 0) <= MOST_WORDS;
}

/** Whether most of a sentence has been said already, by one sentence anywhere or by all of its own field. */
function repeats({ terms }: Candidate, choices: Choice[], field: FieldPath): boolean {
  const inField = new Set(
    choices.filter(({ topic }) => topic.field === field).flatMap(({ candidate }) => [...candidate.terms]),
  );
  const said = [inField, ...choices.map(({ candidate }) => candidate.terms)];
  return said.some((earlier) => [...terms].filter((term) => earlier.has(term)).length > MOST_OVERLAP * terms.size);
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

const follows = (later: Candidate, earlier: Candidate): boolean =>
  later.statement.index === earlier.statement.index + 1 && later.statement.block === earlier.statement.block;

/** Topic by topic; within one, the best sentence first, but neighbours in their paragraph's order. */
function insert(choices: Choice[], choice: Choice, topics: readonly Topic[]): void {
  const inField = (other: Choice): boolean => other.topic.field === choice.topic.field;
  const before = choices.findIndex((other) => inField(other) && follows(choice.candidate, other.candidate));
  const after = choices.findIndex((other) => inField(other) && follows(other.candidate, choice.candidate));
  const laterTopic = choices.findIndex(
    (other) => !other.candidate.leans && topics.indexOf(other.topic) > topics.indexOf(choice.topic),
  );
  choices.splice(
    before >= 0 ? before + 1 : after >= 0 ? after : laterTopic >= 0 ? laterTopic : choices.length,
    0,
    choice,
  );
}

/**
 * Adds the best sentences to `filled`. Every topic gets its first sentence before any gets a second, and no
 * sentence, or near copy of one, is used twice.
 */
export function chooseSentences(topics: readonly Topic[], rankings: Ranked[][], filled: FieldEntries): FieldEntries {
  const choices: Choice[] = [];
  const chosenFor = (field: FieldPath): Candidate[] =>
    choices.filter(({ topic }) => topic.field === field).map(({ candidate }) => candidate);
  const entriesOf = (field: FieldPath): Entry[] => [
    ...(filled[field] ?? []),
    ...chosenFor(field).map(({ text, statement }) => entry(text, statement)),
  ];

  for (let round = 0; topics.some(({ sentences = 1 }) => round < sentences); round += 1) {
    for (const [at, topic] of topics.entries()) {
      const { field, sentences = 1, threshold = USUAL_THRESHOLD, unlessFilled } = topic;
      if (round >= sentences || filled[field]?.some(({ text }) => unlessFilled?.test(text))) continue;
      const entries = entriesOf(field);
      const pick = rankings[at]?.find(
        ({ candidate, score }) =>
          score >= threshold + round * STEP &&
          (!candidate.leans || chosenFor(field).some((earlier) => follows(candidate, earlier))) &&
          fitsField([...entries, candidate]) &&
          !repeats(candidate, choices, field) &&
          !repeatsFigures(candidate, entries),
      );
      if (pick) insert(choices, { candidate: pick.candidate, topic }, topics);
    }
  }
  return { ...filled, ...Object.fromEntries(choices.map(({ topic: { field } }) => [field, entriesOf(field)])) };
}
