import { valueParts } from "../../../core/card/card.js";
import type { Decision, ReviewItem } from "../../../core/service/review-item.js";
import { fieldLabel } from "../../../render/card/wording.js";

export const DONE: Record<Decision["action"], string> = {
  accept: "Accepted",
  edit: "Edited",
  remove: "Removed",
  skip: "Skipped",
  undo: "Undone",
  approve: "Approved",
};

export function itemLabel({ card_id, field }: Pick<ReviewItem | Decision, "card_id" | "field">): string {
  return card_id === null ? "Statement" : fieldLabel(field ?? "");
}

/** The words that an item is about. */
export function itemText({ claim, withheld, value, message }: ReviewItem): string {
  return claim?.statement ?? claim?.text ?? withheld ?? (valueParts(value).join(", ") || message);
}

/** What accepting does, which depends on what was found. */
export function acceptMeaning({ claim, withheld, value }: ReviewItem): string {
  if (withheld !== null) return "Accept leaves the statement off the card.";
  if (claim) return "Accept vouches for the claim in your name.";
  return valueParts(value).length > 0 ? "Accept keeps the text as it stands." : "Accept leaves the field empty.";
}
