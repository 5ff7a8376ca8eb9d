/** A parsed JSON or YAML mapping. Such files have no schema, so each value is narrowed where it is used. */
export type Mapping = Record<string, unknown>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function mappingOf(value: unknown): Mapping {
  return isMapping(value) ? value : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value.trim() : undefined;
}

/** One value or several, as a list. */
export function listOf(value: unknown): unknown[] {
  return value == null ? [] : [value].flat();
}

export function textsOf(value: unknown): string[] {
  return listOf(value).flatMap((item) => textOf(item) ?? []);
}

/** Every string inside a value, however deep. */
export function textsWithin(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsWithin) : textsOf(value);
}

/** Strings are matched too, so that the same words in them are left alone. */
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/g;

/** JSON as Python writes it: bare `NaN` and `Infinity` become null. */
export function parsePythonJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(STRING_OR_NON_FINITE, (match) => (match.startsWith('"') ? match : "null")));
  }
}
