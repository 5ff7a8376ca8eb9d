import { emptyCard, withField } from "../../core/card/card.js";
import { FIELD_PATHS, FIELDS, type FieldPath } from "../../core/card/fields.js";
import type { Draft } from "../../core/draft.js";
import type { Span } from "../../core/source.js";

/** One sentence or list item of a field, with the places that it comes from. */
export interface Entry {
  text: string;
  spans: Span[];
}

export type FieldEntries = Partial<Record<FieldPath, Entry[]>>;

export function entry(text: string, ...from: Span[]): Entry {
  return { text, spans: from.map(({ source, start, end }) => ({ source, start, end })) };
}

/** The first of each set of entries that read alike, whatever their letter case and punctuation. */
export function distinctEntries(entries: Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ text }) => {
    const key = text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
    return !seen.has(key) && seen.add(key);
  });
}

export function toDraft(fields: FieldEntries): Draft {
  let card = withField(emptyCard(), "benchmark_details.is_benchmark", true);
  const citations: Draft["citations"] = [];
  for (const field of FIELD_PATHS) {
    const entries = fields[field] ?? [];
    if (entries.length === 0) continue;
    const texts = entries.map(({ text }) => text);
    card = withField(card, field, FIELDS[field].type === "list" ? texts : texts.join(" "));
    citations.push(...entries.map(({ text, spans }) => ({ field, statement: text, spans })));
  }
  return { card, citations };
}
