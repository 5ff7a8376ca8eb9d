import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { messageOf } from "../../../core/errors.js";
import type { Decision, ReviewItem } from "../../../core/service/review-item.js";
import type { Page } from "../../api/schemas/common.js";
import type { ReviewList } from "../../api/schemas/reviews.js";
import { get } from "../api/client.js";
import { useApi } from "../api/queries.js";
import { refresh } from "../api/query-client.js";
import { saveDraft } from "../card/draft.js";
import { path, setParams, useQueryParams } from "../state/url.js";
import { toast } from "../ui/toasts.js";
import { decide, inOrder, isUndoable, undo } from "./decisions.js";
import type { Choice } from "./decisions.js";
import { saveNote } from "./note.js";
import { firstItem, itemAfter } from "./order.js";
import { useQueueList } from "./queue-query.js";
import { MY_DECISIONS } from "./recent-decisions.js";

export interface Queue {
  list: UseQueryResult<ReviewList>;
  /** The open items, less those whose decision is on its way. */
  items: ReviewItem[];
  saving: boolean;
  /** The item that the address names. It may have been decided since. */
  current: ReviewItem | undefined;
  /** Why that item cannot be shown. */
  error: Error | null;
  /** Why the last decision was not saved. */
  failure: string | undefined;
  dismissFailure: () => void;
  choose: (item: ReviewItem, choice: Choice) => void;
  /** Without a decision, the reviewer's latest. */
  takeBack: (decision?: Decision) => void;
}

const isOnQueue = (): boolean => location.pathname === "/review";

function show(item: string | null | undefined): void {
  if (isOnQueue()) setParams({ item });
}

async function takeBackNow(given: Decision | undefined): Promise<void> {
  const decision = given ?? (await get<Page<Decision>>(MY_DECISIONS)).items.find(isUndoable);
  if (!decision) return toast("You have no recent decision to undo.");
  await undo(decision);
  await refresh();
  if (decision.item_id) show(decision.item_id);
  toast("Undone.");
}

/** A decision shows the next item at once and is saved behind it. If that fails, the item comes back and says why. */
export function useQueue(): Queue {
  const params = useQueryParams();
  const list = useQueueList();
  const [pending, setPending] = useState<string[]>([]);
  const [failure, setFailure] = useState<string>();
  const items = (list.data?.items ?? []).filter((item) => !pending.includes(item.id));

  const id = params.get("item");
  const listed = list.data?.items.find((item) => item.id === id);
  const unlisted = useApi<ReviewItem>(path`/v1/reviews/${id ?? ""}`, { enabled: !!id && !!list.data && !listed });
  const start = id === null ? firstItem(items)?.id : undefined;
  useEffect(() => {
    if (start) show(start);
  }, [start]);

  const choose = (item: ReviewItem, choice: Choice): void => {
    setPending((ids) => [...ids, item.id]);
    show(itemAfter(items, item, (params.get("sort") ?? "card") === "card")?.id);
    const save = async (): Promise<void> => {
      const error = await inOrder(() => decide(item, choice)).then(() => undefined, messageOf);
      if (error === undefined && choice.action !== "skip") {
        saveDraft(item.id, undefined);
        saveNote(item.id, undefined);
      }
      await refresh();
      setPending((ids) => ids.filter((other) => other !== item.id));
      if (error === undefined) return;
      if (!isOnQueue()) return toast(`Your decision on ${item.title} was not saved. ${error}`, "bad");
      show(item.id);
      setFailure(error);
    };
    void save();
  };

  const saving = pending.length > 0;
  useEffect(() => {
    if (!saving) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [saving]);

  return {
    list,
    items,
    saving,
    current: listed ?? unlisted.data,
    error: listed ? null : unlisted.error,
    failure,
    dismissFailure: () => setFailure(undefined),
    choose,
    takeBack: (decision) =>
      void inOrder(() => takeBackNow(decision)).catch((error: unknown) => toast(messageOf(error), "bad")),
  };
}
