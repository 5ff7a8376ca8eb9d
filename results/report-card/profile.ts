import { groupBy } from "../../core/collections.js";
import { percent, span } from "../../core/results/figures.js";
import { someOf } from "../../core/results/name-list.js";
import type { CitedItem, ModelReport, Statement, VersionComparison } from "../../core/results/report-card.js";
import { abridged, type Study } from "../../core/results/study.js";
import { counted } from "../../core/text/phrases.js";
import type { Random } from "../statistics/random.js";
import { findHabits } from "./habits.js";
import { describeGaps, findLeanings, type Facet } from "./leanings.js";
import { accuracyOf, type Sitting } from "./performance.js";
import { MIN_HELD_OUT } from "./statement.js";

const MAX_SHOWN = 4000;

export const ERROR_RATE =
  "A measured strength or weakness is raised on the training questions and tested on the held-out ones; for a model that has none, the chance that any is confirmed is at most 5%. Each written claim is tested by itself at the 5% level, so about one false claim in twenty can pass.";

function summaryOf(
  { model, overall, subtopics }: Pick<ModelReport, "model" | "overall" | "subtopics">,
  leanings: Statement[],
): string {
  const interval = overall.interval ? ` (95% interval ${span(overall.interval, (value) => percent(value, 0))})` : "";
  const others = overall.others === null ? "" : `, where the other models average ${percent(overall.others, 0)}`;
  const sized = subtopics.filter(({ items }) => items >= MIN_HELD_OUT);
  const [best, worst] = [sized[0], sized.at(-1)];
  const range =
    best && worst && best.accuracy > worst.accuracy
      ? ` Its sub-topics run from ${percent(worst.accuracy, 0)} (“${worst.name}”) to ${percent(best.accuracy, 0)} (“${best.name}”).`
      : "";
  const confirmed = [
    ...groupBy(
      leanings.filter(({ status }) => status === "confirmed"),
      ({ kind }) => kind,
    ),
  ].map(([kind, same]) => counted(same.length, kind, kind === "weakness" ? "weaknesses" : "strengths"));
  const verdict = confirmed.length > 0 ? ` Held-out questions confirm ${someOf(confirmed)}.` : "";
  return `${model} scores ${percent(overall.accuracy, 0)} on ${counted(overall.items, "question")}${interval}${others}.${range}${verdict}`;
}

/** What code alone can say of a model. */
export function profileModel(model: string, sittings: Sitting[], facets: Facet[], random: Random): ModelReport {
  const subtopics = [...groupBy(sittings, ({ question }) => question.subtopic)]
    .flatMap(([name, own]) => (name === undefined ? [] : { name, ...accuracyOf(own) }))
    .sort((a, b) => b.accuracy - a.accuracy);
  const measured = { model, overall: accuracyOf(sittings), subtopics };
  const leanings = findLeanings(model, sittings, facets, random);
  return {
    ...measured,
    basis: "measured",
    summary: summaryOf(measured, leanings),
    statements: [...leanings, ...describeGaps(model, sittings, facets), ...findHabits(model, sittings, random)],
    card: null,
  };
}

/** The questions that the reports and the comparison cite, with those models' answers. */
export function citedItems(
  { questions }: Study,
  reports: ModelReport[],
  comparison: VersionComparison | null,
): CitedItem[] {
  const changes = comparison ? [comparison.overall, ...comparison.subtopics, ...comparison.habits] : [];
  const cited = new Set([
    ...reports.flatMap(({ statements }) =>
      statements.flatMap(({ items, check }) => [...items, ...(check?.examples ?? [])]),
    ),
    ...changes.flatMap(({ rose, fell }) => [...rose, ...fell]),
  ]);
  const models = new Set([...reports.map(({ model }) => model), comparison?.before, comparison?.after]);
  const shown = (text: string | undefined): string | null => (text ? abridged(text, MAX_SHOWN) : null);
  return questions
    .filter(({ id }) => cited.has(id))
    .map(({ id, subtopic, heldOut, text, choices, reference, attempts }) => ({
      id,
      subtopic: subtopic ?? null,
      held_out: heldOut,
      question: shown(text),
      choices: choices ?? [],
      reference: shown(reference),
      answers: [...attempts]
        .filter(([model]) => models.has(model))
        .map(([model, { ownScore, prediction, response }]) => ({
          model,
          score: ownScore,
          prediction: shown(prediction),
          response: shown(response),
        })),
    }));
}
