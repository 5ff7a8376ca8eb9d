import { useEffect, useRef } from "react";
import type { KeyboardEvent, ReactNode } from "react";
import type { FieldValue } from "../../../core/card/card.js";
import { FIELDS, isFieldPath } from "../../../core/card/fields.js";
import { fieldLabel } from "../../../render/card/wording.js";
import { Button } from "../ui/button.js";
import { Segments } from "../ui/controls.js";
import { sameValue } from "../ui/diff-values.js";
import { Form } from "../ui/form.js";
import { ErrorNotice, Notice } from "../ui/states.js";
import { ValueDiff } from "../ui/value-diff.js";
import { newDraft, saveDraft, useDraft } from "./draft.js";
import type { Draft } from "./draft.js";
import { EDITING_HINTS, fromText } from "./field-text.js";

interface FieldEditorProps {
  draftKey: string;
  field: string;
  /** The field as the server has it now. */
  current: FieldValue;
  /** What a new draft holds, if not the current value. */
  start?: FieldValue;
  saving?: boolean;
  error?: Error | null;
  onSave: (value: FieldValue, reason: string | undefined) => void;
  onClose: () => void;
}

const FLAGS = [
  ["Yes", "Yes"],
  ["No", "No"],
  ["", "Not known"],
] as const;

export function FieldEditor({
  draftKey,
  field,
  current,
  start,
  saving,
  error,
  onSave,
  onClose,
}: FieldEditorProps): ReactNode {
  const type = isFieldPath(field) ? FIELDS[field].type : "text";
  const draft = useDraft(draftKey) ?? newDraft(current, start);
  const change = (changes: Partial<Draft>): void => saveDraft(draftKey, { ...draft, ...changes });
  const value = fromText(draft.text, type);
  const isOvertaken = !sameValue(draft.base, current);
  const isChanged = !sameValue(value, current);
  const canSave = isChanged && !isOvertaken && !saving;

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const input = form.current?.querySelector<HTMLElement>("textarea, :checked");
    input?.focus();
    if (input instanceof HTMLTextAreaElement) input.setSelectionRange(input.value.length, input.value.length);
  }, []);

  const discard = (): void => {
    saveDraft(draftKey, undefined);
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") (isChanged ? onClose : discard)();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.current?.requestSubmit();
    else return;
    event.preventDefault();
  };
  const label = `New value of ${fieldLabel(field)}`;
  return (
    <Form
      ref={form}
      className="editor stack tight"
      onKeyDown={onKeyDown}
      onSubmit={() => {
        if (canSave) onSave(value, draft.reason.trim() || undefined);
      }}
    >
      {isOvertaken ? (
        <Notice tone="bad">
          <div className="stack tight">
            <p>
              <strong>This field changed after you began.</strong> Your draft is kept below. The change was:
            </p>
            <ValueDiff before={draft.base} after={current} />
            <div className="row">
              <Button onClick={() => change(newDraft(current))}>Start from the newer text</Button>
              <Button onClick={() => change({ base: current })}>Go on with my draft</Button>
            </div>
          </div>
        </Notice>
      ) : (
        <ErrorNotice error={error ?? null} />
      )}
      {type === "flag" ? (
        <Segments label={label} value={draft.text} options={[...FLAGS]} onChange={(text) => change({ text })} />
      ) : (
        <textarea
          aria-label={label}
          rows={4}
          value={draft.text}
          onChange={({ target }) => change({ text: target.value })}
        />
      )}
      <p className="muted small">{EDITING_HINTS[type]} What you save is checked against the sources.</p>
      {isChanged && !isOvertaken && <ValueDiff before={current} after={value} />}
      <input
        type="text"
        aria-label="Reason"
        placeholder="Reason, for the record (optional)"
        maxLength={2000}
        value={draft.reason}
        onChange={({ target }) => change({ reason: target.value })}
      />
      <div className="row">
        <Button type="submit" look="primary" shortcut="Ctrl+Enter" busy={saving} disabled={!canSave}>
          Save
        </Button>
        <Button shortcut="Esc" onClick={isChanged ? onClose : discard}>
          Close
        </Button>
        {isChanged && (
          <Button look="quiet" onClick={discard}>
            Discard draft
          </Button>
        )}
      </div>
    </Form>
  );
}
