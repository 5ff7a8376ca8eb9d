import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Finding } from "../../../core/report.js";
import type { CardView } from "../../api/schemas/cards.js";
import { QuoteCards } from "../evidence/citation.js";
import { here, setParams } from "../state/url.js";
import { STATUS, Status } from "../ui/badge.js";
import { findingPassages, NO_FOCUS } from "./focus.js";

/** A finding that the field does not already show, through a statement's verdict or by being empty. */
export function needsShowing({ kind, claim, withheld }: Finding, { claims }: CardView): boolean {
  if (kind === "missing") return false;
  return withheld !== undefined || !claims.some(({ id, verdict }) => id === claim && verdict === kind);
}

export function FieldFindings({ card, field }: { card: CardView; field: string }): ReactNode {
  return card.findings.map((finding, index) => {
    if (finding.field !== field || !needsShowing(finding, card)) return null;
    const { kind, message, withheld } = finding;
    const passages = findingPassages(finding);
    const focus = { ...NO_FOCUS, finding: index };
    return (
      <div key={index} className={`finding stack tight ${STATUS[kind].tone}`}>
        <p>
          <Status of={kind} plain /> {message}{" "}
          {kind !== "conflict" && passages.length > 0 && (
            <Link replace href={here(focus)}>
              See the passage
            </Link>
          )}
        </p>
        {withheld && (
          <p className="muted">
            Taken off the card: <s>{withheld}</s>
          </p>
        )}
        {kind === "conflict" && (
          <QuoteCards quotes={passages} card={card} onOpen={(passage) => setParams({ ...focus, passage })} />
        )}
      </div>
    );
  });
}
