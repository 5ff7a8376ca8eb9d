import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { valueParts } from "../../../core/card/card.js";
import { FIELDS, isFieldPath } from "../../../core/card/fields.js";
import type { ReviewItem } from "../../../core/service/review-item.js";
import { STATUS } from "../ui/badge.js";
import { Notice } from "../ui/states.js";
import { Time } from "../ui/time.js";
import { ValueDiff } from "../ui/value-diff.js";
import { DONE } from "./item-words.js";

/** The field as it stands, with the statement in question marked. */
export function MarkedField({ item: { value, claim, field, kind, withheld } }: { item: ReviewItem }): ReactNode {
  const parts = valueParts(value);
  const statement = claim?.statement ?? claim?.text;
  const home = parts.find((part) => part === statement) ?? parts.find((part) => statement && part.includes(statement));
  const marked = (part: string): ReactNode => {
    if (part !== home || !statement) return part;
    const start = part.indexOf(statement);
    return (
      <>
        {part.slice(0, start)}
        <mark>{statement}</mark>
        {part.slice(start + statement.length)}
      </>
    );
  };
  return (
    <div className={`marked-field stack tight ${STATUS[kind].tone} ${home || withheld ? "has-mark" : ""}`}>
      <h3 className="eyebrow">On the card now</h3>
      {parts.length === 0 && <p className="muted">Empty. {isFieldPath(field) && FIELDS[field].question}</p>}
      {parts.length === 1 && <p>{marked(parts[0] ?? "")}</p>}
      {parts.length > 1 && (
        <ul className="bullets">
          {parts.map((part, place) => (
            <li key={place}>{marked(part)}</li>
          ))}
        </ul>
      )}
      {claim && claim.text !== home && claim.text !== claim.statement && (
        <p className="small">
          <span className="eyebrow">The claim</span> {claim.text}
        </p>
      )}
      {withheld && (
        <>
          <h3 className="eyebrow">Taken off the card</h3>
          <p>
            <mark>{withheld}</mark>
          </p>
        </>
      )}
    </div>
  );
}

export function Proposal({ item: { value, proposal } }: { item: ReviewItem }): ReactNode {
  if (!proposal) return null;
  return (
    <section className="proposal stack tight">
      <h3 className="eyebrow">
        <Sparkles /> Fix proposed by benchcard
      </h3>
      <ValueDiff before={value} after={proposal.value} />
    </section>
  );
}

/** Why an item cannot be decided now, or why it has come back. */
export function ItemState({ item: { status, lease, reopened } }: { item: ReviewItem }): ReactNode {
  if (status === "decided") return <Notice tone="good">This item has been decided.</Notice>;
  if (status === "obsolete") return <Notice tone="neutral">This finding went away when the card changed.</Notice>;
  if (lease && !lease.mine) {
    return (
      <Notice tone="warn">
        <strong>{lease.holder}</strong> is reviewing this item. If they stop, it is free <Time at={lease.until} />.
      </Notice>
    );
  }
  return (
    reopened && (
      <Notice tone="info">
        {DONE[reopened.action]} by {reopened.author} <Time at={reopened.at} />, but its evidence has changed since.
      </Notice>
    )
  );
}
