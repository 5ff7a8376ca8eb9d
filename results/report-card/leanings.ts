import { distinct, groupBy } from "../../core/collections.js";
import { percent } from "../../core/results/figures.js";
import type { Statement } from "../../core/results/report-card.js";
import type { Question } from "../../core/results/study.js";
import { counted } from "../../core/text/phrases.js";
import { quantiles } from "../statistics/describe.js";
import type { Random } from "../statistics/random.js";
import { ALPHA, holm } from "../statistics/tests.js";
import { accuracyOf, testQuestions, type Sitting } from "./performance.js";
import { MIN_HELD_OUT, statementOf, tellingExamples } from "./statement.js";

/** A kind of question on which a model might be strong or weak. */
export interface Facet {
  subtopic: string | null;
  wording: string;
  holds(question: Question): boolean;
}

/** How unusual answers must be to raise or keep a lead, and how many leads of each kind are followed. */
const LEAD = { p: 0.15, gap: 0.05, count: 2 };

const GAP = { questions: 20, size: 0.2 };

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
  const kinds: Facet[] = [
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
  // A kind of question that is nearly all one sub-topic would only say the same thing twice.
  const cutsAcross = ({ holds }: Facet): boolean => {
    const inside = questions.filter(holds);
    return [...groupBy(inside, ({ subtopic }) => subtopic)].every(
      ([name, same]) => name === undefined || same.length < 0.8 * inside.length,
    );
  };
  return [
    ...subtopics.map((name): Facet => ({
      subtopic: name,
      wording: `“${name}”`,
      holds: ({ subtopic }) => subtopic === name,
    })),
    ...kinds.filter(cutsAcross),
  ];
}

/**
 * A model's strengths and weaknesses. The training answers raise a few leads, and only the held-out answers can
 * confirm them, so with nothing to find the chance of confirming any is at most 5%.
 */
export function findLeanings(model: string, sittings: Sitting[], facets: Facet[], random: Random): Statement[] {
  const train = sittings.filter(({ question }) => !question.heldOut);
  const heldOut = sittings.filter(({ question }) => question.heldOut);
  const tried = facets.map((facet) => ({ facet, ...testQuestions(train, facet.holds, random) }));
  const leads = (["weakness", "strength"] as const).flatMap((kind) => {
    const tail = kind === "strength" ? "above" : "below";
    return tried
      .filter(({ tails, inside }) => tails[tail] < LEAD.p && inside.length > 1)
      .sort((a, b) => a.tails[tail] - b.tails[tail])
      .slice(0, LEAD.count)
      .map(({ facet, inside }) => {
        const later = testQuestions(heldOut, facet.holds, random);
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
    // A lead that the held-out answers barely lean towards was noise, and is not worth a reader's time.
    if (!isConfirmed && (unadjusted > LEAD.p || Math.abs(check.accuracy - check.expected) < LEAD.gap)) return [];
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

/** A wide gap between a kind of question and the rest. It may well be every model's, so it is counted, not claimed. */
export function describeGaps(model: string, sittings: Sitting[], facets: Facet[]): Statement[] {
  return facets.flatMap(({ subtopic, wording, holds }) => {
    const [inside = [], outside = []] = [true, false].map((wanted) =>
      sittings.filter(({ question }) => holds(question) === wanted),
    );
    if (subtopic !== null || Math.min(inside.length, outside.length) < GAP.questions) return [];
    const [here, there] = [accuracyOf(inside), accuracyOf(outside)];
    if (Math.abs(here.accuracy - there.accuracy) < GAP.size) return [];
    const others =
      here.others === null ? "" : ` (other models: ${percent(here.others, 0)} and ${percent(there.others, 0)})`;
    const text = `It scores ${percent(here.accuracy, 0)} on ${wording}, and ${percent(there.accuracy, 0)} on the rest${others}.`;
    return statementOf({
      model,
      kind: "habit",
      text,
      items: tellingExamples(inside, here.accuracy > there.accuracy ? "strength" : "weakness"),
    });
  });
}
