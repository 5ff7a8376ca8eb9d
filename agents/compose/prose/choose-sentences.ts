import type { FieldPath } from "../../../core/card/fields.js";
import type { Models } from "../../../core/ports/models.js";
import type { Run } from "../../../core/run.js";
import { findNumbers } from "../../../core/text/numbers.js";
import { dot } from "../../../core/vectors.js";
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
const STEP = 0.4;
const FIRST_SENTENCE = 2;
const MOST_OVERLAP = 0.6;
const MOST_ALIKE = 0.7;
/** A sentence with this share of an earlier one's words holds all of it, unless the earlier one has too few to tell. */
const HOLDS_ALL = { share: 0.85, fewestTerms: 5 };

/** The embeddings of the sentences that may be chosen. They are undefined if there is no embedding model. */
type Meanings = Map<Candidate, Float32Array | undefined>;

export async function embedEligible(
  topics: readonly Topic[],
  rankings: Ranked[][],
  models: Models,
  run: Run,
): Promise<Meanings> {
  const eligible = topics.flatMap(({ threshold = USUAL_THRESHOLD }, at) =>
    (rankings[at] ?? []).filter(({ score }) => score >= threshold).map(({ candidate }) => candidate),
  );
  const vectors = await models.embed(
    eligible.map(({ pattern }) => pattern.replaceAll("NAME", "it")),
    run,
  );
  return new Map(eligible.map((candidate, at) => [candidate, vectors?.[at]]));
}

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

/** Whether a sentence is an earlier one with more detail, as a paper often has it after a README. */
function elaborates({ terms }: Candidate, { terms: earlier }: Candidate): boolean {
  const shared = [...earlier].filter((term) => terms.has(term)).length;
  return earlier.size >= HOLDS_ALL.fewestTerms && shared >= HOLDS_ALL.share * earlier.size;
}

/** Whether a sentence says in other words what its field says already. A new figure is news, however alike the rest. */
function paraphrases(candidate: Candidate, chosen: Candidate[], meanings: Meanings): boolean {
  const own = meanings.get(candidate);
  return chosen.some((earlier) => {
    const other = meanings.get(earlier);
    if (!own || !other || dot(own, other) <= MOST_ALIKE) return false;
    const known = findNumbers(earlier.text).map(({ value }) => value);
    return findNumbers(candidate.text).every(({ value }) => known.includes(value));
  });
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

/** Topic by topic, and within one in the sources' order. A sentence that points back stays behind its antecedent. */
function inReadingOrder(choices: Choice[], topics: readonly Topic[]): Candidate[] {
  const placeOf = (choice: Choice): number => {
    const antecedent = choice.candidate.leans
      ? choices.find(({ candidate }) => follows(choice.candidate, candidate))
      : undefined;
    return antecedent ? placeOf(antecedent) : topics.indexOf(choice.topic);
  };
  return choices
    .toSorted((a, b) => placeOf(a) - placeOf(b) || a.candidate.statement.index - b.candidate.statement.index)
    .map(({ candidate }) => candidate);
}

/**
 * Adds the best sentences to `filled`, one at a time. Each goes to the topic that it answers best, a topic's first
 * sentence counts for more than its second, and no sentence, or near copy of one, is used twice.
 */
export function chooseSentences(
  topics: readonly Topic[],
  rankings: Ranked[][],
  meanings: Meanings,
  filled: FieldEntries,
): FieldEntries {
  const choices: Choice[] = [];
  const chosenFor = (field: FieldPath): Candidate[] =>
    inReadingOrder(
      choices.filter(({ topic }) => topic.field === field),
      topics,
    );
  const entriesOf = (field: FieldPath): Entry[] => [
    ...(filled[field] ?? []),
    ...chosenFor(field).map(({ text, statement }) => entry(text, statement)),
  ];

  function bidOf(topic: Topic, ranking: Ranked[]): (Choice & { bid: number })[] {
    const { field, sentences = 1, threshold = USUAL_THRESHOLD, unlessFilled, precedence = 0 } = topic;
    const taken = choices.filter((choice) => choice.topic === topic).length;
    if (taken >= sentences || filled[field]?.some(({ text }) => unlessFilled?.test(text))) return [];
    const [entries, chosen] = [entriesOf(field), chosenFor(field)];
    const best = ranking.find(
      ({ candidate, score }) =>
        score >= threshold + taken * STEP &&
        (!candidate.leans || chosen.some((earlier) => follows(candidate, earlier))) &&
        fitsField([...entries, candidate]) &&
        !repeats(candidate, choices, field) &&
        !choices.some((earlier) => elaborates(candidate, earlier.candidate)) &&
        !paraphrases(candidate, chosen, meanings) &&
        !repeatsFigures(candidate, entries),
    );
    return best
      ? [{ topic, candidate: best.candidate, bid: best.score + (taken === 0 ? FIRST_SENTENCE + precedence : -taken) }]
      : [];
  }

  for (;;) {
    const [winner] = topics.flatMap((topic, at) => bidOf(topic, rankings[at] ?? [])).sort((a, b) => b.bid - a.bid);
    if (!winner) break;
    choices.push(winner);
  }
  return { ...filled, ...Object.fromEntries(choices.map(({ topic: { field } }) => [field, entriesOf(field)])) };
}
