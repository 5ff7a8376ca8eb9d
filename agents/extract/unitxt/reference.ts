import type { Mapping } from "../../../core/values.js";

/** `id[key=term, ...]`. A term that is itself a reference stays a string, to be resolved in its turn. */
export interface Reference {
  id: string;
  overrides: Mapping;
}

const CATALOG_ID =
  /^(augmentors|benchmarks|cards|engines|formats|metrics|operators|processors|recipes|serializers|splitters|system_prompts|tasks|templates)(\.[\w+-]+)+$/;
const MAX_NESTING = 32;

export function isCatalogId(id: string): boolean {
  return CATALOG_ID.test(id);
}

/** Splits at the commas outside all brackets. */
function splitTerms(text: string): string[] {
  const terms: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[[\]{},]/g)) {
    if (mark !== ",") depth += "[{".includes(mark) ? 1 : -1;
    else if (depth === 0) {
      terms.push(text.slice(start, index));
      start = index + 1;
    }
    if (depth < 0) throw new SyntaxError("its brackets do not match");
    if (depth > MAX_NESTING) throw new SyntaxError(`its brackets nest more than ${MAX_NESTING} deep`);
  }
  if (depth !== 0) throw new SyntaxError("its brackets do not match");
  return [...terms, text.slice(start)].map((term) => term.trim()).filter((term) => term !== "");
}

function parseTerm(term: string): unknown {
  if (term.startsWith("[") && term.endsWith("]")) return splitTerms(term.slice(1, -1)).map(parseTerm);
  if (term.startsWith("{") && term.endsWith("}")) return parseAssignments(term.slice(1, -1));
  if (/^(true|false)$/i.test(term)) return term.toLowerCase() === "true";
  if (term === "None") return null;
  return /^-?\d+(\.\d+)?$/.test(term) ? Number(term) : term;
}

/** `key=term, ...`. Throws a `SyntaxError`. */
export function parseAssignments(text: string): Mapping {
  const entries = splitTerms(text).map((assignment): [string, unknown] => {
    const equals = assignment.indexOf("=");
    if (equals < 1) throw new SyntaxError(`"${assignment}" is not of the form key=value`);
    return [assignment.slice(0, equals).trim(), parseTerm(assignment.slice(equals + 1).trim())];
  });
  return Object.fromEntries(entries);
}

/** `undefined` for an ordinary string. Throws a `SyntaxError` for a reference whose overrides are malformed. */
export function parseReference(text: string): Reference | undefined {
  const bracket = text.indexOf("[");
  const id = (bracket < 0 ? text : text.slice(0, bracket)).trim();
  if (!isCatalogId(id)) return undefined;
  if (bracket < 0) return { id, overrides: {} };
  const rest = text.slice(bracket).trimEnd();
  if (!rest.endsWith("]")) throw new SyntaxError("its brackets do not match");
  return { id, overrides: parseAssignments(rest.slice(1, -1)) };
}
