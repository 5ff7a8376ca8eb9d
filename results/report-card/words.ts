import { groupBy } from "../../core/collections.js";

const DIMENSIONS = 512;
const COMMON = new Set(
  `about above after again all also and another any are around because been before being below best between both but can could
  correct day days did does doing done down during each equal every first following for found four from get gets give given has
  have her here him his how into its just last least less let like made make makes many may more most much must need needs next
  none not now number off once one only other our out over per same second she should shown since some statement statements such
  take takes than that the their them then there these they third this those three through times total true twice two under until
  use used uses value very wants was were what when where which while who whose why will with would you your frac text sqrt cdot
  had fewer find express answer half five left right`.split(/\s+/),
);

/** The words of a text that say what it is about. Names, which are capitalised, are left out. */
export function contentWords(text: string): string[] {
  const words = text.slice(0, 4000).match(/(?<![\p{L}\\])\p{Ll}{3,}/gu) ?? [];
  return words.filter((word) => !COMMON.has(word));
}

/** One key for a word's singular and plural. */
export const stemOf = (word: string): string => word.replace(/(?<![su])s$/, "");

/** In how many of the texts each stem occurs. */
export function stemCounts(texts: readonly string[]): Map<string, number> {
  const stems = texts.flatMap((text) => [...new Set(contentWords(text).map(stemOf))]);
  return new Map([...groupBy(stems, (stem) => stem)].map(([stem, same]) => [stem, same.length]));
}

export function unit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += (a[index] ?? 0) * (b[index] ?? 0);
  return total;
}

/** Vectors of shared words, for when there is no embedding model. Words that only one text has link nothing. */
export function wordVectors(corpus: readonly string[]): (text: string) => Float32Array {
  const counts = [...stemCounts(corpus)].filter(([, count]) => count > 1).sort((a, b) => b[1] - a[1]);
  const places = new Map(
    counts.map(([stem, count], rank) => [stem, { place: rank % DIMENSIONS, weight: Math.log(corpus.length / count) }]),
  );
  return (text) => {
    const vector = new Float32Array(DIMENSIONS);
    for (const stem of new Set(contentWords(text.toLowerCase()).map(stemOf))) {
      const { place = 0, weight = 0 } = places.get(stem) ?? {};
      vector[place] = (vector[place] ?? 0) + weight;
    }
    return unit(vector);
  };
}
