import { percent } from "../../core/results/figures.js";
import { distinct } from "../../core/results/group-by.js";
import type { Statement } from "../../core/results/report-card.js";
import type { Question } from "../../core/results/study.js";
import { counted } from "../../core/text/phrases.js";
import { quantiles } from "../statistics/describe.js";
import type { Random } from "../statistics/random.js";
import { ALPHA, holm } from "../statistics/tests.js";
import { accuracyOf, Yardstick, type Sitting } from "./performance.js";
import { MIN_HELD_OUT, statementOf, tellingExamples } from "./statement.js";

/** A kind of question on which a model might be strong or weak. */
export interface Facet {
  subtopic: string | null;
  wording: string;
  holds(question: Question): boolean;
}

/** How unusual the training answers must be to raise a lead, and how many leads of each kind are followed. */
const LEAD = { p: 0.15, count: 2 };

function longestThird(
  questions: Question[],
  wording: string,
  lengthOf: (question: Question) => number,
  least: number,
): Facet[] {
  const [limit] = quantiles(questions.map(lengthOf), 2 / 3);
  return limit >= least ? [{ subtopic: null, wording, holds: (question) => lengthOf(question) > limit }] : [];
}

/** The sub-topics, and kinds of question that cut across them. */
export function facetsOf(questions: Question[]): Facet[] {
  const subtopics = distinct(questions.flatMap(({ subtopic }) => subtopic ?? []));
  const hasNumericOptions = ({ choices }: Question): boolean =>
    choices?.every((choice) => /^\W{0,3}\d/.test(choice)) ?? false;
  const numeric = questions.filter(hasNumericOptions).length / questions.length;
  return [
    ...subtopics.map((name): Facet => ({
      subtopic: name,
      wording: `“${name}”`,
      holds: ({ subtopic }) => subtopic === name,
    })),
    ...longestThird(questions, "the longest third of the questions", ({ text }) => text?.length ?? 0, 60),
    ...longestThird(
      questions,
      "the third of the questions with the longest worked solutions",
      ({ reference }) => reference?.length ?? 0,
      120,
    ),
    ...(numeric > 0.15 && numeric < 0.85
      ? [{ subtopic: null, wording: "questions whose options are numbers", holds: hasNumericOptions }]
      : []),
  ];
}

/**
 * A model's strengths and weaknesses. The training answers raise a few leads, and only the held-out answers can
 * confirm them, so with nothing to find the chance of confirming any is at most 5%.
 */
export function findLeanings(model: string, sittings: Sitting[], facets: Facet[], random: Random): Statement[] {
  const train = new Yardstick(sittings.filter(({ question }) => !question.heldOut));
  const heldOut = new Yardstick(sittings.filter(({ question }) => question.heldOut));
  const tried = facets.map((facet) => ({ facet, ...train.test(facet.holds, random) }));
  const leads = (["weakness", "strength"] as const).flatMap((kind) => {
    const tail = kind === "strength" ? "above" : "below";
    return tried
      .filter(({ tails, inside }) => tails[tail] < LEAD.p && inside.length > 1)
      .sort((a, b) => a.tails[tail] - b.tails[tail])
      .slice(0, LEAD.count)
      .map(({ facet, inside }) => {
        const later = heldOut.test(facet.holds, random);
        return { kind, facet, seen: inside, later, p: later.tails[tail] };
      })
      .filter(({ later }) => later.inside.length >= MIN_HELD_OUT);
  });
  const adjusted = holm(leads.map(({ p }) => p));

  return leads.flatMap(({ kind, facet, seen, later, p: unadjusted }, index) => {
    const p = adjusted[index] ?? 1;
    const check = {
      ...accuracyOf(later.inside),
      expected: later.expected,
      p,
      examples: tellingExamples(later.inside, kind),
    };
    const isConfirmed = p < ALPHA;
    // A lead that the held-out answers do not even lean towards was noise, and is not worth a reader's time.
    if (unadjusted > 0.3) return [];
    const verb = `${isConfirmed ? "Is" : "May be"} ${kind === "strength" ? "stronger" : "weaker"}`;
    const first = accuracyOf(seen);
    return statementOf({
      model,
      kind,
      subtopic: facet.subtopic,
      text: `${verb} on ${facet.wording} than its general level predicts. It scored ${percent(first.accuracy, 0)} on the ${counted(first.items, "training question")} of this kind.`,
      items: tellingExamples(seen, kind),
      status: isConfirmed ? "confirmed" : "unconfirmed",
      check,
      reason: isConfirmed ? null : "The held-out questions lean the same way, but by too little to rule out chance.",
    });
  });
}
