import { getField, valueParts, type Card, type FieldValue } from "../card/card.js";
import { FIELDS, type FieldPath } from "../card/fields.js";
import type { Claim } from "../report.js";
import { sentenceRanges, splitSentences } from "../text/sentences.js";

export function statementOf(claim: Claim): string {
  return claim.statement ?? claim.text;
}

export function holdsStatement(value: FieldValue, statement: string): boolean {
  if (Array.isArray(value)) return value.includes(statement);
  return typeof value === "string" && statement !== "" && value.includes(statement);
}

export function withoutStatement<Value extends FieldValue>(value: Value, statement: string): Value | null {
  if (!holdsStatement(value, statement)) return value;
  if (Array.isArray(value)) return value.filter((item) => item !== statement) as Value;
  const text = value as string;
  // A short sentence may also be the end of a longer one, which must stay whole.
  const whole = sentenceRanges(text).find(({ start, end }) => text.slice(start, end) === statement);
  const start = whole?.start ?? text.indexOf(statement);
  return ((text.slice(0, start) + text.slice(start + statement.length).trimStart()).trim() as Value) || null;
}

/** One unverified claim for each sentence or item, for text that there is nothing to check against. */
export function unverifiedClaims(card: Card, fields: readonly FieldPath[], reason: string): Claim[] {
  return fields.flatMap((field) => {
    const parts = valueParts(getField(card, field));
    const statements = FIELDS[field].type === "text" ? parts.flatMap(splitSentences) : parts;
    return statements.map((text, at) => ({
      id: `${field}.${at + 1}`,
      field,
      text,
      statement: text,
      verdict: "unverified" as const,
      score: null,
      evidence: [],
      reason,
    }));
  });
}
