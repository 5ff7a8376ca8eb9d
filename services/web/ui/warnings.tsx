import type { ReactNode } from "react";
import type { Warning } from "../../../core/report.js";
import { Notice } from "./states.js";

export function Warnings({ warnings }: { warnings: Warning[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warn">
      <ul className="stack tight" aria-label="Warnings">
        {warnings.map(({ message }, place) => (
          <li key={place}>{message}</li>
        ))}
      </ul>
    </Notice>
  );
}
