import { groupBy } from "../core/group-by.js";
import type { Item, RunData, Trial } from "../core/results/run-data.js";

export type ScoredTrial = Trial & { score: number };

/** An item's summed score over its trials. */
export interface Tally {
  item: Item;
  sum: number;
  count: number;
}

export function scoredTrials(trials: readonly Trial[]): ScoredTrial[] {
  return trials.filter((trial): trial is ScoredTrial => trial.score !== null);
}

export function meanScore(trials: readonly Trial[]): number | null {
  const scored = scoredTrials(trials);
  return scored.length === 0 ? null : scored.reduce((sum, { score }) => sum + score, 0) / scored.length;
}

export function tallyItems(trials: readonly Trial[]): Tally[] {
  const tallies = new Map<Item, Tally>();
  for (const { item, score } of trials) {
    if (score === null) continue;
    const tally = tallies.get(item);
    if (tally) {
      tally.sum += score;
      tally.count++;
    } else tallies.set(item, { item, sum: score, count: 1 });
  }
  return [...tallies.values()];
}

export const isBinary = (trials: readonly Trial[]): boolean => trials.every(({ score }) => !score || score === 1);

export const areShares = (trials: readonly Trial[]): boolean =>
  trials.every(({ score }) => score === null || (score >= 0 && score <= 1));

/**
 * Each run's tallies under keys that mean the same item in all of them. An id may be only a position, so content
 * decides wherever every run tells it.
 */
export function alignItems(runs: readonly RunData[]): Map<string, Tally>[] {
  const tallies = runs.map(({ trials }) => tallyItems(trials));
  const tools = new Set(runs.map(({ tool }) => tool.split(" ")[0]));
  const byContent = tools.size === 1 && tallies.every((list) => list.every(({ item }) => item.fingerprint));
  return tallies.map((list) => {
    const aligned = new Map<string, Tally>();
    for (const [key, same] of groupBy(list, ({ item }) => (byContent ? item.fingerprint : item.id))) {
      if (same.length > 1) same.sort((a, b) => a.item.id.localeCompare(b.item.id, "en", { numeric: true }));
      same.forEach((tally, index) => aligned.set(index === 0 ? `${key}` : `${key}#${index}`, tally));
    }
    return aligned;
  });
}
