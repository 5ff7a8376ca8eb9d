import { stem, wordsOf } from "../../../core/text/terms.js";
import { FIELD_WORDS } from "./field-words.js";

const WEIGHTS = Object.entries(FIELD_WORDS).map(([field, words]) => {
  const pairs = words
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split(":"));
  return { field, weights: new Map(pairs.map(([word, weight]) => [word, Number(weight)])) };
});

/** Words that tell who is speaking, not what about. */
const VOICE = new Set("we our us they their it its this these there the a an authors paper et al".split(" "));

/** A sentence's stems. Names are left out, so that no benchmark or model can be learnt, and numbers are told by kind. */
export function fieldFeatures(sentence: string): string[] {
  const general = sentence
    .replace(/\b\p{L}[\p{L}\d]*[\p{Lu}\d][\p{L}\d]*|(?<= )\p{Lu}\p{L}+/gu, " ")
    .replace(/\d+\.\d+%?|\d+%/g, " xscore ")
    .replace(/\d[\d,]*[kKM]?/g, " xcount ");
  return [
    ...new Set(
      wordsOf(general)
        .filter((word) => !VOICE.has(word))
        .map(stem),
    ),
  ];
}

/** How likely a sentence is to belong to each prose field, by its words alone. */
export function fieldLikelihoods(sentence: string): Map<string, number> {
  const features = fieldFeatures(sentence);
  const odds = WEIGHTS.map(
    ({ field, weights }) =>
      [field, Math.exp(features.reduce((sum, word) => sum + (weights.get(word) ?? 0), 0))] as const,
  );
  const total = odds.reduce((sum, [, each]) => sum + each, 0);
  return new Map(odds.map(([field, each]) => [field, each / total]));
}
