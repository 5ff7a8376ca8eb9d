import { FIELD_PATHS } from "../../core/card/fields.js";
import type { Corpus } from "../../core/corpus.js";
import type { Models } from "../../core/ports/models.js";
import type { Composer } from "./composer.js";
import { entry, toDraft, type Entry, type FieldEntries } from "./entries.js";
import { factFields } from "./facts/fact-fields.js";
import { metadataNotes } from "./facts/metadata-notes.js";
import { candidateSentences, type Candidate } from "./prose/candidates.js";
import { chooseSentences, fitsField } from "./prose/choose-sentences.js";
import { rankSentences } from "./prose/rank-sentences.js";
import { DATA_TOPICS } from "./prose/topics/data.js";
import { ETHICS_TOPICS } from "./prose/topics/ethics.js";
import { METHODOLOGY_TOPICS } from "./prose/topics/methodology.js";
import { PURPOSE_TOPICS } from "./prose/topics/purpose.js";

/** A field gives its topics in this order. */
const TOPICS = [...PURPOSE_TOPICS, ...DATA_TOPICS, ...METHODOLOGY_TOPICS, ...ETHICS_TOPICS];

/** Where no sentence defines the benchmark, the first line of its README or description is the best account of it. */
function openingLine({ sources }: Corpus, candidates: Candidate[], fields: FieldEntries): Entry[] {
  const used = FIELD_PATHS.flatMap((field) => fields[field] ?? []).map(({ text }) => text);
  const described = sources.filter(({ kind }) => kind !== "paper").map(({ id }) => id);
  const line = candidates.find(
    ({ statement: { source, section, headings }, leans, text }) =>
      described.includes(source) &&
      section !== "metadata" &&
      (section === "abstract" || headings.length === 0) &&
      !leans &&
      !used.includes(text),
  );
  return line ? [entry(line.text, line.statement)] : [];
}

function withNotes(fields: FieldEntries, notes: FieldEntries): FieldEntries {
  const merged = { ...fields };
  for (const field of FIELD_PATHS) {
    for (const note of notes[field] ?? []) {
      const entries = [...(merged[field] ?? []), note];
      // Tags about who made the data are coarse and often wrong, so any prose on it replaces them.
      if (fitsField(entries) && (field === "data.format" || entries.length === 1)) merged[field] = entries;
    }
  }
  return merged;
}

/** Writes a card with no LLM: code writes the typed facts, and the sources' best sentences fill the prose fields. */
export function extractiveComposer(models: Models): Composer {
  return async ({ corpus }, run) => {
    const candidates = candidateSentences(corpus);
    const rankings = await rankSentences(TOPICS, candidates, corpus.benchmark.name, models, run);
    const fields = chooseSentences(TOPICS, rankings, factFields(corpus));
    fields["benchmark_details.overview"] ??= openingLine(corpus, candidates, fields);
    return toDraft(withNotes(fields, metadataNotes(corpus)));
  };
}
