import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { getField } from "../../../core/card/card.js";
import type { FieldPath } from "../../../core/card/fields.js";
import type { CardView, EditBody } from "../../api/schemas/cards.js";
import { get, hasCode, send } from "../api/client.js";
import { refresh } from "../api/query-client.js";
import { path } from "../state/url.js";
import { sameValue } from "../ui/diff-values.js";
import { toast } from "../ui/toasts.js";
import { saveDraft } from "./draft.js";
import { FieldEditor } from "./field-editor.js";

/** A newer version stops the edit only if it changed this field. */
async function saveEdit(
  seen: CardView,
  field: FieldPath,
  change: Pick<EditBody, "value" | "reason">,
): Promise<CardView> {
  const url = path`/v1/cards/${seen.id}`;
  try {
    return await send("PATCH", url, { ...change, field, version: seen.version });
  } catch (error) {
    if (!hasCode(error, "stale_version")) throw error;
    const newest = await get<CardView>(url);
    if (!sameValue(getField(newest.card, field), getField(seen.card, field))) throw error;
    return send("PATCH", url, { ...change, field, version: newest.version });
  }
}

export const fieldDraftKey = (card: CardView, field: FieldPath): string => `${card.id}/${field}`;

export function EditInPlace({
  card,
  field,
  onClose,
}: {
  card: CardView;
  field: FieldPath;
  onClose: () => void;
}): ReactNode {
  const draftKey = fieldDraftKey(card, field);
  const edit = useMutation({
    mutationFn: (change: Pick<EditBody, "value" | "reason">) => saveEdit(card, field, change),
    onSuccess: async ({ version }) => {
      saveDraft(draftKey, undefined);
      onClose();
      toast(`Saved as version ${version}.`);
      await refresh();
    },
    onError: refresh,
  });
  return (
    <FieldEditor
      draftKey={draftKey}
      field={field}
      current={getField(card.card, field)}
      saving={edit.isPending}
      // The editor shows a newer text itself, with the way forward.
      error={hasCode(edit.error, "stale_version") ? null : edit.error}
      onSave={(value, reason) => edit.mutate({ value, reason })}
      onClose={onClose}
    />
  );
}
