import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import type { ReactNode } from "react";
import type { CardView } from "../../api/schemas/cards.js";
import { EvidenceViewer } from "../evidence/evidence-viewer.js";
import { Reasoning } from "../evidence/reasoning.js";
import { useShortcuts } from "../state/shortcuts.js";
import { setParams, useQueryParams } from "../state/url.js";
import { Status } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { NO_FOCUS } from "./focus.js";
import type { Focus } from "./focus.js";

export function EvidencePanel({ card, focus }: { card: CardView; focus: Focus }): ReactNode {
  const place = Number(useQueryParams().get("passage") ?? 0);
  const panel = useRef<HTMLElement>(null);
  const opener = useRef(document.activeElement);
  useEffect(() => panel.current?.focus({ preventScroll: true }), []);
  const close = (): void => {
    if (opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
    setParams(NO_FOCUS);
  };
  useShortcuts({ Escape: close });
  return (
    <>
      <div className="scrim narrow-only" onClick={close} />
      <aside ref={panel} className="evidence-panel" aria-label="Evidence" tabIndex={-1}>
        <header className="stack tight" tabIndex={0}>
          <div className="spread">
            <div className="row">
              <h2 className="eyebrow">{focus.label}</h2>
              {focus.status && <Status of={focus.status} />}
            </div>
            <Button look="quiet" icon={X} aria-label="Close the evidence" onClick={close} />
          </div>
          <p>{focus.text}</p>
          {focus.note && <p className="muted small">{focus.note}</p>}
          <Reasoning claims={focus.claims} card={card} />
        </header>
        <EvidenceViewer
          card={card}
          passages={focus.passages}
          place={place}
          onPlace={(passage) => setParams({ passage })}
        />
      </aside>
    </>
  );
}
