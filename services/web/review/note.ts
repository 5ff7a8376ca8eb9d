import { z } from "zod";
import { quoteSchema } from "../../../core/report.js";
import { store, useStored } from "../state/stored.js";

const noteSchema = z.object({
  reason: z.string(),
  /** Each with the hash of the text that its offsets are in. */
  attached: z.array(quoteSchema.extend({ sha256: z.string() })),
});

type Note = z.infer<typeof noteSchema>;

/** The reason and the passages that a reviewer has gathered for an item, kept in the browser until it is decided. */
export function useNote(item: string): Note {
  return useStored(`note:${item}`, noteSchema) ?? { reason: "", attached: [] };
}

export function saveNote(item: string, note: Note | undefined): void {
  store(`note:${item}`, note);
}
