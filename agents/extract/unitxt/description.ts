import { oneLine } from "../../../core/text/clean.js";

const POINTER = /See the full description\b/i;

/** Whether a description was copied from the data set's page on the Hub. */
export function pointsToHub(description: string): boolean {
  const at = description.search(POINTER);
  return at >= 0 && description.includes("huggingface.co", at);
}

/** A description without its pointer to the full text, and without a last sentence that was cut off. */
export function wholeSentences(description: string): string {
  const text = oneLine(description.split(POINTER)[0] ?? "");
  if (!text.endsWith("…")) return text;
  const lastEnd = [...text.matchAll(/(?<!\b(?:e\.g|i\.e|al|vs|etc))[.!?]["')]? (?=[\p{Lu}\d])/gu)].at(-1);
  return lastEnd ? text.slice(0, lastEnd.index + lastEnd[0].length).trimEnd() : "";
}
