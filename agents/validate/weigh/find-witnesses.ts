import type { Retriever } from "../../../core/corpus.js";
import type { Models } from "../../../core/ports/models.js";
import type { Run } from "../../../core/run.js";
import type { Atom } from "../atom.js";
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

/** A statement that may bear on a claim. */
export interface Witness {
  entry: Entry;
  /** The share of the claim's needs that it meets. */
  overlap: number;
  /** The cross-encoder's logit, if there is one. */
  relevance?: number;
}

/** A claim with the statements most likely to bear on it, best first. */
export interface Case {
  atom: Atom;
  witnesses: Witness[];
}

const PASSAGES = 3;
const BY_WORDS = 8;
const MOST_RERANKED = 18;
/** How many logits of relevance the whole of a claim's words are worth. */
const OVERLAP_WORTH = 10;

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

export async function findWitnesses(
  claims: Atom[],
  { lexicon, retriever, models }: { lexicon: Lexicon; retriever: Retriever; models: Models },
  run: Run,
): Promise<Case[]> {
  const queries = claims.map(({ text }) => withoutReferences(text).replace(lexicon.name, "the dataset"));
  const hits = await retriever.search(queries, { limit: PASSAGES }, run);
  const shortlists = claims.map(({ text, cited = [] }, at) => {
    const needs = needsOf(text, lexicon);
    const ranked = lexicon.entries
      .map((entry) => ({ entry, overlap: shareMet(needs, [entry]) }))
      .sort((a, b) => b.overlap - a.overlap);
    const pointed = new Set(cited.flatMap((span) => lexicon.within(span)));
    const retrieved = new Set(hits[at]?.flatMap(({ passage }) => passage.statements));
    const others = ranked.filter(({ entry }, rank) => rank < BY_WORDS || retrieved.has(entry.statement));
    return [...new Set([...ranked.filter(({ entry }) => pointed.has(entry)), ...others])].slice(0, MOST_RERANKED);
  });
  const pairs = shortlists.flatMap((list, at) =>
    list.map(({ entry }) => ({ query: queries[at] ?? "", passage: withoutReferences(entry.statement.text) })),
  );
  const logits = pairs.length > 0 ? await models.rerank(pairs, run) : undefined;
  const merit = ({ overlap, relevance = 0 }: Witness): number => overlap * OVERLAP_WORTH + relevance;
  let next = 0;
  return claims.map((atom, at) => {
    const witnesses = (shortlists[at] ?? []).map((witness) => ({ ...witness, relevance: logits?.[next++] }));
    return { atom, witnesses: witnesses.sort((a, b) => merit(b) - merit(a)) };
  });
}
