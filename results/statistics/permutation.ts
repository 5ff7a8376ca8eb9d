import { mean, sum, sumOfSquares } from "./describe.js";
import { randomBelow, type Random } from "./random.js";
import { normalTail } from "./special.js";

const DRAWS = 4000;
/** From this many values on each side, the normal curve is as good as drawing. */
const LARGE = 200;

/** The chance of a total at least as high, and at least as low, as the one seen. */
export interface Tails {
  above: number;
  below: number;
}

function drawnTails(seen: number, draw: () => number): Tails {
  let [above, below] = [1, 1];
  for (let round = 0; round < DRAWS; round++) {
    const total = draw();
    if (total >= seen - 1e-9) above++;
    if (total <= seen + 1e-9) below++;
  }
  return { above: above / (DRAWS + 1), below: below / (DRAWS + 1) };
}

function normalTails(excess: number, variance: number): Tails {
  const z = excess / Math.sqrt(variance);
  return variance < 1e-12 ? { above: 1, below: 1 } : { above: normalTail(z), below: normalTail(-z) };
}

/** Whether `inside` is higher or lower than as many values picked at random from both lists. */
export function subsetTest(inside: readonly number[], outside: readonly number[], random: Random): Tails {
  if (inside.length > outside.length) {
    const { above, below } = subsetTest(outside, inside, random);
    return { above: below, below: above };
  }
  const all = [...inside, ...outside];
  const [size, total] = [inside.length, all.length];
  if (size >= LARGE)
    return normalTails(
      sum(inside) - size * mean(all),
      (size * (total - size) * sumOfSquares(all)) / (total * (total - 1)),
    );
  return drawnTails(sum(inside), () => {
    let drawn = 0;
    for (let index = 0; index < size; index++) {
      const other = index + randomBelow(total - index, random);
      const value = all[other] ?? 0;
      all[other] = all[index] ?? 0;
      all[index] = value;
      drawn += value;
    }
    return drawn;
  });
}

/** Whether the first score of each list is higher or lower than one picked at random from that list. */
export function peerTest(scores: readonly (readonly number[])[], random: Random): Tails {
  const seen = sum(scores.map(([own = 0]) => own));
  if (scores.length >= LARGE)
    return normalTails(seen - sum(scores.map(mean)), sum(scores.map((list) => sumOfSquares(list) / list.length)));
  return drawnTails(seen, () =>
    scores.reduce((total, list) => total + (list[randomBelow(list.length, random)] ?? 0), 0),
  );
}
