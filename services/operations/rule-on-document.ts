import type { Db } from "../../adapters/store/database.js";
import { insertDecision, type NewDecision } from "../../adapters/store/decisions.js";
import { advanceDocument } from "../../adapters/store/documents.js";
import { lockOpenItem, setItemStatus } from "../../adapters/store/review-items.js";
import type { Decision } from "../../core/service/review-item.js";
import { signatureOf, type Act } from "./rule-on-card.js";

type Ruled = Omit<NewDecision, "author" | "version"> & { document_id: string; item_id: string };

/** A document's content never changes: its standing decisions are laid over it whenever it is read. */
export function ruleOnDocument(db: Db, act: Act, decision: Ruled): Promise<Decision> {
  return db.transaction().execute(async (tx) => {
    const undoing = decision.action === "undo";
    await advanceDocument(tx, decision.document_id, act.version);
    if (!undoing) await lockOpenItem(tx, decision.item_id, act.person);
    await setItemStatus(tx, decision.item_id, undoing ? "open" : "decided");
    return insertDecision(tx, { ...decision, ...signatureOf(act), version: act.version });
  });
}
