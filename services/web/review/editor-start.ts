import type { FieldValue } from "../../../core/card/card.js";
import type { ReviewItem } from "../../../core/service/review-item.js";

/** What the editor opens with: the proposed fix, or the field with its withheld statement put back. */
export function editorStart({ proposal, value, withheld }: ReviewItem): FieldValue {
  if (proposal) return proposal.value;
  if (withheld === null) return value;
  if (Array.isArray(value)) return [...value, withheld];
  return typeof value === "string" ? `${value} ${withheld}` : withheld;
}
