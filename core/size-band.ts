import type { FactValue } from "./source.js";
import { formatCount } from "./text/phrases.js";

const BAND = /^(?:(\d+[kmbt]?)<)?n([<>])(\d+[kmbt]?)$/;

function amount(text: string): number {
  return Number.parseInt(text, 10) * 1000 ** ("kmbt".indexOf(text.slice(-1)) + 1);
}

/** A Hub size category such as `10K<n<100K`, as a fact and in words: "between 10,000 and 100,000". */
export function readSizeBand(band: string): { fact: FactValue; words: string } | undefined {
  const [, lower, sign, bound] = BAND.exec(band.toLowerCase().replaceAll(" ", "")) ?? [];
  if (!bound) return undefined;
  const [min, max] = sign === ">" ? [amount(bound), null] : [lower ? amount(lower) : 0, amount(bound)];
  const fact = { kind: "size-band" as const, band, min, max };
  if (max === null) return { fact, words: `more than ${formatCount(min)}` };
  return {
    fact,
    words: lower ? `between ${formatCount(min)} and ${formatCount(max)}` : `fewer than ${formatCount(max)}`,
  };
}
