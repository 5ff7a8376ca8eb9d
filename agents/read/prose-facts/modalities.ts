import { isOwnProse, type Statement } from "../../../core/corpus.js";
import type { FactOf } from "../../../core/source.js";

export const MEDIA = [
  ["images", /\b(?:images?|photo(?:graph)?s?|pictures?|screenshots?|diagrams?|charts?)\b/i],
  ["audio", /\b(?:audio|spoken|recordings?)\b/i],
  ["video", /\bvideos?\b(?! captions?)/i],
] as const;
const DESCRIBES_ITEM = /^(?:Each|Every) (?:item|example|question|instance|sample|problem)\b/;
const WRITING = /\b(?:written|text|questions?|captions?)\b/;

/** The media of the first sentence that says an item holds more than text. */
export function findStatedModalities(statements: Statement[]): FactOf<"modality">[] {
  for (const { text, source, start, end } of statements.filter(isOwnProse)) {
    const media = DESCRIBES_ITEM.test(text) ? MEDIA.filter(([, words]) => words.test(text)) : [];
    if (media.length === 0) continue;
    const modalities = [...media.map(([medium]) => medium), ...(WRITING.test(text) ? ["text"] : [])];
    return modalities.map((modality) => ({ kind: "modality", modality, source, start, end }));
  }
  return [];
}
