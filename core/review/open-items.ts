import { getField } from "../card/card.js";
import { isFieldPath } from "../card/fields.js";
import { FINDING_KINDS, type Finding } from "../report.js";
import type { ReviewItem } from "../service/review-item.js";
import type { Ruled } from "./apply-rulings.js";
import { claimOf, evidenceOf, findingKey } from "./ruling.js";
import { holdsStatement, statementOf } from "./statements.js";

export type ItemContent = Pick<
  ReviewItem,
  "message" | "value" | "claim" | "withheld" | "evidence" | "proposal" | "removable" | "reopened"
>;

export interface OpenItem extends Pick<ReviewItem, "kind" | "field" | "blocking"> {
  /** The finding's key. */
  finding: string;
  /** Lower is worse. */
  rank: number;
  content: ItemContent;
}

const LICENCE_FIELD = "ethical_and_legal_considerations.data_licensing";

/** A statement that is already off the card misleads nobody, and a doubtful licence costs its reader the most. */
export function rankOf({ kind, field, withheld }: Pick<Finding, "kind" | "field" | "withheld">): number {
  if (field === LICENCE_FIELD && blocks({ kind, withheld })) return 0;
  return 1 + FINDING_KINDS.indexOf(withheld === undefined ? kind : "omission");
}

function blocks({ kind, withheld }: Pick<Finding, "kind" | "withheld">): boolean {
  return kind !== "omission" && kind !== "missing" && withheld === undefined;
}

/** A review item for each open finding. */
export function openItems({ report: { card, claims, findings }, reopened }: Ruled): OpenItem[] {
  const items = findings.map((finding): OpenItem => {
    const { kind, field, message, withheld, proposal } = finding;
    const value = isFieldPath(field) ? getField(card, field) : null;
    const claim = claimOf(finding, claims) ?? null;
    const earlier = reopened.get(finding);
    const content: ItemContent = {
      message,
      value,
      claim,
      withheld: withheld ?? null,
      evidence: evidenceOf(finding, claims),
      proposal: proposal === undefined ? null : { value: proposal },
      removable: claim !== null && holdsStatement(value, statementOf(claim)),
      reopened: earlier ? { action: earlier.action, author: earlier.author, at: earlier.created_at } : null,
    };
    return {
      finding: findingKey(finding, claims),
      kind,
      field,
      rank: rankOf(finding),
      blocking: blocks(finding),
      content,
    };
  });
  return items.filter((item, at) => items.findIndex(({ finding }) => finding === item.finding) === at);
}
