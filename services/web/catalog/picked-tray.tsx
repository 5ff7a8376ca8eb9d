import { Columns3, Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { formatCount } from "../../../core/text/phrases.js";
import { setParams, withQuery } from "../state/url.js";
import { Button } from "../ui/button.js";
import { MOST_COMPARED } from "./compare-page.js";

export function PickedTray({ picked }: { picked: string[] }): ReactNode {
  if (picked.length === 0) return null;
  const comparable = picked.length >= 2 && picked.length <= MOST_COMPARED;
  const open = (page: string) => () => navigate(withQuery(page, { id: picked }));
  return (
    <section className="tray" aria-label="Chosen benchmarks">
      <strong>{formatCount(picked.length)} chosen</strong>
      <Button look="primary" icon={Columns3} disabled={!comparable} onClick={open("/compare")}>
        {comparable ? "Compare" : `Compare 2 to ${MOST_COMPARED}`}
      </Button>
      <Button icon={Grid3x3} onClick={open("/risks")}>
        Risk coverage
      </Button>
      <Button look="quiet" onClick={() => setParams({ pick: null })}>
        Clear
      </Button>
    </section>
  );
}
