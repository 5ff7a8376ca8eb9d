export const DEFAULT_SEED = 42;

/** Uniform in [0, 1). */
export type Random = () => number;

/** A Weyl sequence through MurmurHash3's finaliser: small, quick, and the same on every platform. */
export function seededRandom(seed: number): Random {
  let state = Math.imul(seed | 0, 0x2545f491);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export const randomBelow = (limit: number, random: Random): number => Math.floor(random() * limit);

export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Up to `count` of the values in a random order; all of them by default. */
export function shuffled<Value>(values: readonly Value[], random: Random, count = values.length): Value[] {
  const order = [...values];
  for (let index = 0; index < Math.min(count, order.length); index++) {
    const other = index + randomBelow(order.length - index, random);
    [order[index], order[other]] = [order[other] as Value, order[index] as Value];
  }
  return order.slice(0, count);
}

/** As many values again, drawn with replacement. */
export function resampled<Value>(values: readonly Value[], random: Random): Value[] {
  return values.map(() => values[randomBelow(values.length, random)] as Value);
}
