import { isMapping, type Mapping } from "../../core/values.js";

// The tools' formats drift between versions, so a field of an unexpected type counts as absent.

export function at(value: unknown, ...path: (string | number)[]): unknown {
  let current = value;
  for (const key of path) {
    if (typeof current !== "object" || current === null || !Object.hasOwn(current, key)) return undefined;
    current = (current as Mapping)[key];
  }
  return current;
}

export function objectAt(value: unknown, ...path: (string | number)[]): Mapping {
  const found = at(value, ...path);
  return isMapping(found) ? found : {};
}

export function listAt(value: unknown, ...path: (string | number)[]): unknown[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

/** A string that is not empty, or a number or boolean written out. */
export function textAt(value: unknown, ...path: (string | number)[]): string | undefined {
  const found = at(value, ...path);
  if (typeof found === "string") return found === "" ? undefined : found;
  return typeof found === "number" || typeof found === "boolean" ? String(found) : undefined;
}

/** A finite number, also when it is written as a string. */
export function numberAt(value: unknown, ...path: (string | number)[]): number | undefined {
  const found = at(value, ...path);
  const number = typeof found === "string" && found.trim() !== "" ? Number(found) : found;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** The text of a string, a chat message, a list of content parts, or a list of any of these. */
export function proseOf(value: unknown, depth = 0): string | undefined {
  if (depth > 4) return undefined;
  if (isMapping(value)) return proseOf(value.content ?? value.text, depth + 1);
  if (!Array.isArray(value)) return textAt(value);
  return value.flatMap((part) => proseOf(part, depth + 1) ?? []).join("\n") || undefined;
}
