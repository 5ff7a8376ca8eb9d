import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findResultFiles } from "../../adapters/files/result-files.js";
import { resultFileOf } from "../../core/ports/result-file.js";
import { projectRoot, sharedData } from "./needs.js";

export const example = (name) => join(projectRoot, "examples", "results", name);
export const referenceValues = () => JSON.parse(readFileSync(sharedData("results", "reference-values.json"), "utf8"));
export const sharedResults = (...paths) => findResultFiles(paths.map((path) => sharedData("results", path)));

export const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

/** Result files from paths and contents: text, bytes, or a value to write as JSON. */
export function filesOf(contents) {
  const bytesOf = (content) =>
    content instanceof Uint8Array
      ? content
      : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  return Object.entries(contents).map(([path, content]) => resultFileOf(path, bytesOf(content)));
}

/** Local models that are not there, so that questions are clustered by their words. */
export const NO_MODELS = { embed: async () => undefined };

/** The same value with every number made a matcher to that many decimals. */
export function roughly(expect, value, decimals = 9) {
  if (typeof value === "number") return expect.closeTo(value, decimals);
  if (Array.isArray(value)) return value.map((part) => roughly(expect, part, decimals));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, roughly(expect, part, decimals)]));
}
