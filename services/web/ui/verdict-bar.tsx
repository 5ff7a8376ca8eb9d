import type { ReactNode } from "react";
import { VERDICTS } from "../../../core/report.js";
import type { Verdict } from "../../../core/report.js";
import { formatCount } from "../../../core/text/phrases.js";
import { STATUS } from "./badge.js";

/** The share of a card's claims that has each verdict, with the supported count in words. */
export function VerdictBar({ counts }: { counts: Record<Verdict, number> }): ReactNode {
  const present = VERDICTS.filter((verdict) => counts[verdict] > 0).reverse();
  const total = present.reduce((sum, verdict) => sum + counts[verdict], 0);
  if (total === counts.unverified) return <span className="muted small">Not checked against sources</span>;
  return (
    <span className="verdict-bar" title={present.map((verdict) => `${counts[verdict]} ${verdict}`).join(", ")}>
      <span className="muted small">
        {formatCount(counts.supported)} of {formatCount(total)} claims supported
      </span>
      <span className="bar" aria-hidden>
        {present.map((verdict) => (
          <span key={verdict} className={STATUS[verdict].tone} style={{ flexGrow: counts[verdict] }} />
        ))}
      </span>
    </span>
  );
}
