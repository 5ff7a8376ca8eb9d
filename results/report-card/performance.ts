import type { Accuracy } from "../../core/results/report-card.js";
import type { Attempt, Question } from "../../core/results/study.js";
import { mean, meanOrNull, sum, sumOfSquares } from "../statistics/describe.js";
import { clusteredEstimate } from "../statistics/intervals.js";
import { subsetTest, type Tails } from "../statistics/permutation.js";
import type { Random } from "../statistics/random.js";
import { logistic } from "../statistics/special.js";

/** One model's attempt at a question, beside the other models'. */
export interface Sitting {
  question: Question;
  attempt: Attempt;
  peers: Attempt[];
  /** The peers' mean score. */
  ease: number | null;
}

export function sittingsOf(model: string, questions: readonly Question[]): Sitting[] {
  return questions.flatMap((question) => {
    const attempt = question.attempts.get(model);
    const peers = [...question.attempts.values()].filter((other) => other !== attempt);
    return attempt ? { question, attempt, peers, ease: meanOrNull(peers.map(({ score }) => score)) } : [];
  });
}

export const scoresOf = (sittings: readonly Sitting[]): number[] => sittings.map(({ attempt }) => attempt.score);

export function accuracyOf(sittings: readonly Sitting[]): Accuracy {
  const scores = scoresOf(sittings);
  const isBinary = scores.every((score) => score === 0 || score === 1);
  const { mean: accuracy, interval } = clusteredEstimate(
    scores.map((score) => ({ sum: score, count: 1 })),
    isBinary,
    [0, 1],
  );
  return { items: scores.length, accuracy, interval, others: meanOrNull(sittings.flatMap(({ ease }) => ease ?? [])) };
}

/**
 * What the model should score on each question, by a logistic curve through how easy the other models found it. What
 * is left over is then owed neither to the model's general level nor to a sub-topic's being hard for all.
 */
export function expectedScores(sittings: readonly Sitting[]): number[] {
  const scores = scoresOf(sittings);
  const centre = meanOrNull(sittings.flatMap(({ ease }) => ease ?? [])) ?? 0;
  const eases = sittings.map(({ ease }) => (ease ?? centre) - centre);
  const level = mean(scores);
  if (sumOfSquares(eases) < 1e-12 || level === 0 || level === 1) return scores.map(() => level);
  // A weak prior on the slope keeps it finite when ease predicts the model perfectly.
  const prior = 0.02;
  let [intercept, slope] = [Math.log(level / (1 - level)), 0];
  const predict = (): number[] => eases.map((ease) => logistic(intercept + slope * ease));
  for (let round = 0; round < 25; round++) {
    const predicted = predict();
    const moment = (weights: number[], power: number): number =>
      sum(weights.map((weight, index) => weight * (eases[index] ?? 0) ** power));
    const errors = predicted.map((p, index) => (scores[index] ?? 0) - p);
    const spreads = predicted.map((p) => p * (1 - p));
    const [g0, g1] = [moment(errors, 0), moment(errors, 1) - prior * slope];
    const [h00, h01, h11] = [moment(spreads, 0) + 1e-9, moment(spreads, 1), moment(spreads, 2) + prior];
    const steps = [h11 * g0 - h01 * g1, h00 * g1 - h01 * g0].map((step) =>
      Math.max(-2, Math.min(2, step / (h00 * h11 - h01 * h01))),
    );
    intercept += steps[0] ?? 0;
    slope += steps[1] ?? 0;
    if (steps.every((step) => Math.abs(step) < 1e-6)) break;
  }
  return predict();
}

/** Tests whether a model does better or worse on some questions than its showing on all of them predicts. */
export class Yardstick {
  private readonly expected: number[];

  constructor(readonly sittings: readonly Sitting[]) {
    this.expected = expectedScores(sittings);
  }

  test(holds: (question: Question) => boolean, random: Random): { inside: Sitting[]; expected: number; tails: Tails } {
    const inside: Sitting[] = [];
    const surprises = { inside: [] as number[], outside: [] as number[] };
    this.sittings.forEach((sitting, index) => {
      const isInside = holds(sitting.question);
      if (isInside) inside.push(sitting);
      surprises[isInside ? "inside" : "outside"].push(sitting.attempt.score - (this.expected[index] ?? 0));
    });
    const expected = mean(scoresOf(inside)) - mean(surprises.inside);
    return { inside, expected, tails: subsetTest(surprises.inside, surprises.outside, random) };
  }
}
