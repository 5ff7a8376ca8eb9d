import type { Risk } from "../../core/taxonomy.js";
import { escapeRegExp } from "../../core/text/clean.js";
import { termsOf } from "../../core/text/terms.js";

/** A denial shortly before a cue, in the same clause: "does not contain personal information". */
const DENIED =
  /\b(?:no|not|never|without|neither|nor|free of|avoids?|removed?|prevents?)\b[^,;:.]{0,40}$|n['’]t\b[^,;:.]{0,40}$/i;

const GENERIC_TERMS = new Set(termsOf("AI risk output content generation attack"));

function patternOf(phrases: string[]): RegExp {
  const patterns = phrases.map((phrase) =>
    escapeRegExp(phrase)
      .replace(/\\\*(?= |$)/g, String.raw`\p{L}*`)
      .replace(/[ -]/g, "[ -]"),
  );
  return new RegExp(String.raw`(?<![\p{L}\d])(?:${patterns.join("|")})(?![\p{L}\d])`, "u");
}

/** Finds where a lower-case sentence has one of the phrases. Unicode patterns are slow to compile, and few are needed. */
function anyPhrase(alternatives: string): (sentence: string) => number {
  const phrases = alternatives
    .split("|")
    .map((phrase) => phrase.trim().toLowerCase())
    .filter(Boolean);
  const openings = phrases.map((phrase) => phrase.split(/[ *-]/, 1)[0] ?? "");
  let pattern: RegExp | undefined;
  return (sentence) =>
    openings.some((opening) => sentence.includes(opening)) ? sentence.search((pattern ??= patternOf(phrases))) : -1;
}

/** Tells whether a sentence has one of the risk's cues, or for a risk with none, every telling word of its name. */
export function cueMatcher({ name, cues, relation }: Risk): (sentence: string, terms: ReadonlySet<string>) => boolean {
  if (cues.length === 0) {
    const nameTerms = termsOf(name).filter((term) => !GENERIC_TERMS.has(term));
    return (_, terms) => nameTerms.length > 0 && nameTerms.every((term) => terms.has(term));
  }
  const compiled = cues.map((cue) => cue.split(" + ").map(anyPhrase));
  // "Models must not be toxic" still tests for toxicity, but "the data is not noisy" carries no noise.
  const holds = (find: (sentence: string) => number, sentence: string): boolean => {
    const at = find(sentence);
    return at >= 0 && (relation === "tests" || !DENIED.test(sentence.slice(0, at)));
  };
  return (sentence) => {
    const lower = sentence.toLowerCase();
    return compiled.some((parts) => parts.every((find) => holds(find, lower)));
  };
}
