import { FIELD_PATHS } from "../../core/card/fields.js";
import type { Models } from "../../core/ports/models.js";
import type { Composer } from "./composer.js";
import { toDraft, type FieldEntries } from "./entries.js";
import { factFields } from "./facts/fact-fields.js";
import { metadataNotes } from "./facts/metadata-notes.js";
import { candidateSentences } from "./prose/candidates.js";
import { chooseSentences, fitsField } from "./prose/choose-sentences.js";
import { rankSentences } from "./prose/rank-sentences.js";
import { DATA_TOPICS } from "./prose/topics/data.js";
import { ETHICS_TOPICS } from "./prose/topics/ethics.js";
import { METHODOLOGY_TOPICS } from "./prose/topics/methodology.js";
import { PURPOSE_TOPICS } from "./prose/topics/purpose.js";

/** When two topics want one sentence, the earlier gets it. */
const TOPICS = [...PURPOSE_TOPICS, ...DATA_TOPICS, ...METHODOLOGY_TOPICS, ...ETHICS_TOPICS];

function withNotes(fields: FieldEntries, notes: FieldEntries): FieldEntries {
  const merged = { ...fields };
  for (const field of FIELD_PATHS) {
    for (const note of notes[field] ?? []) {
      const entries = [...(merged[field] ?? []), note];
      if (fitsField(entries)) merged[field] = entries;
    }
  }
  return merged;
}

/** Writes a card with no LLM: code writes the typed facts, and the sources' best sentences fill the prose fields. */
export function extractiveComposer(models: Models): Composer {
  return async ({ corpus }, run) => {
    const rankings = await rankSentences(TOPICS, candidateSentences(corpus), corpus.benchmark.name, models, run);
    return toDraft(withNotes(chooseSentences(TOPICS, rankings, factFields(corpus)), metadataNotes(corpus)));
  };
}
