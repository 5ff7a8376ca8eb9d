import { InputError } from "../../core/errors.js";
import { storable } from "../../core/text/clean.js";

const MAX_DEPTH = 32;

/** Parsed input without the characters that the store refuses, and no deeper than any real request. */
export function storableInput(value: unknown, depth = 0): unknown {
  if (typeof value === "string") return storable(value);
  if (value === null || typeof value !== "object" || value instanceof Uint8Array) return value;
  if (depth > MAX_DEPTH)
    throw new InputError(`The request nests more than ${MAX_DEPTH} deep.`, { code: "invalid_request" });
  if (Array.isArray(value)) return value.map((item) => storableInput(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [storable(key), storableInput(item, depth + 1)]),
  );
}
