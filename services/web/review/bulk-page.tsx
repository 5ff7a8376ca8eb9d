import { useMutation } from "@tanstack/react-query";
import { Check, Sparkles, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import type { ReactNode } from "react";
import { messageOf } from "../../../core/errors.js";
import type { Decision, ReviewItem } from "../../../core/service/review-item.js";
import { counted, formatCount } from "../../../core/text/phrases.js";
import { refresh } from "../api/query-client.js";
import { withQuery } from "../state/url.js";
import { Button } from "../ui/button.js";
import { PageHeader } from "../ui/page.js";
import { Loaded, Notice } from "../ui/states.js";
import { AllClear } from "./all-clear.js";
import { BulkTable } from "./bulk-table.js";
import { decide, inOrder, releaseLease, undo } from "./decisions.js";
import type { Choice } from "./decisions.js";
import { itemLabel } from "./item-words.js";
import { QueueFilters } from "./queue-filters.js";
import { useQueueList, useQueueQuery } from "./queue-query.js";

interface Outcome {
  summary: string;
  /** What one press of Undo takes back. */
  undoable: Decision[];
  failures: string[];
}

/** One failure does not stop the rest. */
async function decideAll(items: ReviewItem[], choiceFor: (item: ReviewItem) => Choice): Promise<Outcome> {
  const undoable: Decision[] = [];
  const failures: string[] = [];
  for (const item of items) {
    try {
      undoable.push((await decide(item, choiceFor(item))).decision);
    } catch (error) {
      failures.push(`${item.title}, ${itemLabel(item)}: ${messageOf(error)}`);
      await releaseLease(item.id);
    }
  }
  return { summary: `${counted(undoable.length, "item")} decided.`, undoable, failures };
}

async function undoAll(decisions: Decision[]): Promise<Outcome> {
  const failures: string[] = [];
  for (const decision of decisions.toReversed()) {
    await undo(decision).catch((error: unknown) => failures.push(`${itemLabel(decision)}: ${messageOf(error)}`));
  }
  return { summary: `${counted(decisions.length - failures.length, "decision")} undone.`, undoable: [], failures };
}

export function BulkPage(): ReactNode {
  const list = useQueueList();
  const [ticked, setTicked] = useState<string[]>([]);
  const [reason, setReason] = useState("");
  const work = useMutation({
    mutationFn: inOrder<Outcome>,
    onSettled: async () => {
      await refresh();
      setTicked([]);
    },
  });
  const chosen = list.data?.items.filter(({ id }) => ticked.includes(id)) ?? [];
  const outcome = work.data;
  const offer = (items: ReviewItem[], choiceFor: (item: ReviewItem) => Choice): object => ({
    disabled: items.length === 0 || work.isPending,
    onClick: () =>
      work.mutate(() => decideAll(items, (item) => ({ ...choiceFor(item), reason: reason.trim() || undefined }))),
  });
  const removable = chosen.filter((item) => item.removable);
  const fixable = chosen.filter((item) => item.proposal);
  return (
    <div className="page stack">
      <PageHeader title="Review in bulk" back={["One at a time", withQuery("/review", useQueueQuery())]}>
        For repeats, such as one licence across sibling cards. Items that say the same are next to each other.
      </PageHeader>
      <QueueFilters />
      {outcome && (
        <Notice
          tone={outcome.failures.length > 0 ? "warn" : "good"}
          action={
            outcome.undoable.length > 0 && (
              <Button icon={Undo2} onClick={() => work.mutate(() => undoAll(outcome.undoable))}>
                Undo all
              </Button>
            )
          }
        >
          <p role="status">{outcome.summary}</p>
          {outcome.failures.map((failure, place) => (
            <p key={place}>{failure}</p>
          ))}
        </Notice>
      )}
      <Loaded query={list}>
        {({ items, total }) =>
          items.length === 0 ? (
            <AllClear />
          ) : (
            <>
              <BulkTable items={items} ticked={ticked} onTicked={setTicked} />
              {total > items.length && (
                <p className="muted">
                  These are the first {items.length} of {formatCount(total)} items.
                </p>
              )}
            </>
          )
        }
      </Loaded>
      {chosen.length > 0 && (
        <section className="tray" aria-label="Chosen items">
          <strong>{work.isPending ? "Saving…" : `${formatCount(chosen.length)} chosen`}</strong>
          <input
            type="text"
            aria-label="Reason"
            placeholder="Reason (optional)"
            maxLength={2000}
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button icon={Check} {...offer(chosen, () => ({ action: "accept" }))}>
            Accept {chosen.length}
          </Button>
          <Button icon={Trash2} {...offer(removable, () => ({ action: "remove" }))}>
            Remove {removable.length}
          </Button>
          <Button icon={Sparkles} {...offer(fixable, ({ proposal }) => ({ action: "edit", value: proposal?.value }))}>
            Fix {fixable.length}
          </Button>
        </section>
      )}
    </div>
  );
}
