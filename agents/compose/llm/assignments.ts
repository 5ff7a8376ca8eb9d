import { isFilled } from "../../../core/card/card.js";
import { FIELDS, type FieldPath, fieldsOf, type SectionName } from "../../../core/card/fields.js";
import type { Draft } from "../../../core/draft.js";
import { TYPED_FIELDS } from "../facts/fact-fields.js";

/** The sections that one call writes. The last two have too few fields to be worth a call each. */
const CALLS: SectionName[][] = [
  ["benchmark_details"],
  ["purpose_and_intended_users"],
  ["data"],
  ["methodology"],
  ["targeted_risks", "ethical_and_legal_considerations"],
];

/** Like the typed facts these are code's, unless it found nothing. */
const CODE_FIRST = new Set<FieldPath>(["data.size_breakdown", "methodology.metrics", "methodology.baseline_results"]);

/** The fields that the LLM writes, a list for each call. */
export function assignFields({ card }: Draft): FieldPath[][] {
  const isOpen = (path: FieldPath): boolean =>
    !FIELDS[path].unclaimed && !TYPED_FIELDS.includes(path) && !(CODE_FIRST.has(path) && isFilled(card, path));
  return CALLS.map((sections) => sections.flatMap(fieldsOf).filter(isOpen));
}
