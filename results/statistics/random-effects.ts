import { sum } from "./describe.js";

/** DerSimonian and Laird's random-effects mean of estimates with known variances. */
export function randomEffects(estimates: readonly { value: number; variance: number }[]): {
  mean: number;
  q: number;
  tau2: number;
  i2: number;
} {
  const weightedMean = (tau2: number): number =>
    sum(estimates.map(({ value, variance }) => value / (variance + tau2))) /
    sum(estimates.map(({ variance }) => 1 / (variance + tau2)));
  const weights = estimates.map(({ variance }) => 1 / variance);
  const fixed = weightedMean(0);
  const q = sum(estimates.map(({ value, variance }) => (value - fixed) ** 2 / variance));
  const freedom = estimates.length - 1;
  const tau2 = Math.max(0, (q - freedom) / (sum(weights) - sum(weights.map((weight) => weight ** 2)) / sum(weights)));
  return { mean: weightedMean(tau2), q, tau2, i2: q > freedom ? 1 - freedom / q : 0 };
}
