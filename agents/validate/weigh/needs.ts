import type { Entry, Lexicon } from "../lexicon.js";
import { bearsOut, claimedNumbers } from "../same-number.js";
import { keysOf, withoutReferences } from "../wording.js";

/** A word or number of a claim, weighted by its rarity in the sources. */
export interface Need {
  written: string;
  weight: number;
  kind: "word" | "name" | "number";
  isIn(entry: Entry): boolean;
}

export function needsOf(claim: string, lexicon: Lexicon): Need[] {
  const text = withoutReferences(claim).replace(lexicon.name, "it");
  const numbers = claimedNumbers(text);
  const words = numbers.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}0${rest.slice(end)}`, text);
  const wanted = new Set(lexicon.claimKeys(words).filter((key) => key !== "0"));
  const needs = [...words.matchAll(/[\p{L}\d][\p{L}\p{M}\d.]*/gu)].flatMap(({ 0: written, index }) => {
    const isName = (index > 0 && /^\p{Lu}/u.test(written)) || /.\p{Lu}/u.test(written);
    return keysOf(written)
      .filter((key) => wanted.delete(key))
      .map((key): Need => ({
        written: written.replace(/\.$/, ""),
        weight: lexicon.rarity(key),
        kind: isName ? "name" : "word",
        isIn: ({ keys, context }) => keys.has(key) || context.has(key),
      }));
  });
  const values = numbers.map((number): Need => ({
    written: number.written,
    weight: number.value <= 10 && Number.isInteger(number.value) ? 0.6 : 1.2,
    kind: "number",
    isIn: (entry) => entry.numbers.some((value) => bearsOut(value, number)),
  }));
  return [...needs, ...values];
}

export const weightOf = (needs: Need[]): number => needs.reduce((sum, { weight }) => sum + weight, 0);

/** The share of `needs` that the entries meet between them. */
export function shareMet(needs: Need[], entries: Entry[]): number {
  const total = weightOf(needs);
  return total === 0 ? 0 : weightOf(needs.filter((need) => entries.some((entry) => need.isIn(entry)))) / total;
}
