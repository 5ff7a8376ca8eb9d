import type { Decision, ReviewItem } from "../../../core/service/review-item.js";
import type { DecisionBody, DecisionResult } from "../../api/schemas/reviews.js";
import { get, hasCode, request, send } from "../api/client.js";
import { path } from "../state/url.js";
import { sameValue } from "../ui/diff-values.js";

export type Choice = Omit<DecisionBody, "version">;

/** How often a decision is sent while other decisions on the same card keep making new versions. */
const ATTEMPTS = 3;

let last: Promise<unknown> = Promise.resolve();

/** The page moves on before the server has answered, so its requests wait their turn to keep their order. */
export function inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = last.then(work);
  last = result.catch(() => undefined);
  return result;
}

export function takeLease(id: string): Promise<ReviewItem> {
  return send("POST", path`/v1/reviews/${id}/lease`);
}

export async function releaseLease(id: string): Promise<void> {
  // A lease that is not released runs out by itself.
  await request(path`/v1/reviews/${id}/lease`, { method: "DELETE" }).catch(() => undefined);
}

export function isHeldByOther({ lease }: ReviewItem): boolean {
  return lease !== null && !lease.mine;
}

/** All that a choice rests on. An edit replaces the whole field; the other choices are about one claim, if there is one. */
function groundsOf({ claim, value, evidence }: ReviewItem, action: Choice["action"]): unknown {
  if (action === "skip") return null;
  return [claim?.text, action === "edit" || !claim ? value : null, evidence.map(({ quote }) => quote)];
}

/** Sends a choice for the newest version, provided that what the reviewer saw is still so. */
export async function decide(seen: ReviewItem, choice: Choice): Promise<DecisionResult> {
  for (let attempt = 1; ; attempt += 1) {
    const newest = await takeLease(seen.id);
    if (!sameValue(groundsOf(seen, choice.action), groundsOf(newest, choice.action))) {
      throw new Error("The field or its evidence changed while you were reading it. Look at the newer text first.");
    }
    try {
      return await send("POST", path`/v1/reviews/${seen.id}/decision`, { ...choice, version: newest.version });
    } catch (error) {
      if (!hasCode(error, "stale_version") || attempt === ATTEMPTS) throw error;
    }
  }
}

export function isUndoable({ action, undone }: Decision): boolean {
  return !undone && (action === "accept" || action === "edit" || action === "remove");
}

export async function undo({ id, card_id, item_id }: Decision): Promise<void> {
  const item = path`/v1/reviews/${item_id ?? ""}`;
  const { version } = await get<{ version: number }>(card_id === null ? item : path`/v1/cards/${card_id}`);
  // A decision on a report card's statement is undone through its item.
  if (card_id === null) await send("POST", `${item}/decision`, { action: "undo", version });
  else await send("POST", path`/v1/decisions/${id}/undo`, { version });
}
