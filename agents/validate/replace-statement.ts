import { getField, type Card } from "../../core/card/card.js";
import type { FieldPath } from "../../core/card/fields.js";
import type { Finding } from "../../core/report.js";

export type Proposal = Exclude<Finding["proposal"], undefined>;

/** A field's value with one sentence or list item replaced, or left out if there is no replacement. */
export function replaceStatement(card: Card, field: FieldPath, statement: string, replacement = ""): Proposal {
  const value = getField(card, field);
  if (Array.isArray(value))
    return [...new Set(value.map((item) => (item === statement ? replacement : item)).filter(Boolean))];
  if (typeof value !== "string") return null;
  // The same words may also end a longer sentence.
  const at =
    [0, ...[...value.matchAll(/\s+/g)].map(({ 0: gap, index }) => index + gap.length)].find(
      (start) =>
        value.startsWith(statement, start) &&
        /(?:^|[.!?]\S{0,3}\s+|\n\s*)$/.test(value.slice(Math.max(0, start - 12), start)),
    ) ?? value.indexOf(statement);
  if (at < 0) return value;
  const after = value.slice(at + statement.length);
  return `${value.slice(0, at)}${replacement}${replacement ? after : after.trimStart()}`.trim() || null;
}
