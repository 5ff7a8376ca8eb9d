import { FIELD_PATHS } from "../../core/card/fields.js";
import type { Corpus } from "../../core/corpus.js";
import type { Models } from "../../core/ports/models.js";
import type { Composer } from "./composer.js";
import { toDraft, type FieldEntries } from "./entries.js";
import { factFields } from "./facts/fact-fields.js";
import { metadataNotes } from "./facts/metadata-notes.js";
import { definitionFromTags } from "./facts/tasks.js";
import { candidateSentences, type Candidate } from "./prose/candidates.js";
import { chooseSentences, embedEligible, fitsField } from "./prose/choose-sentences.js";
import { rankSentences, type Ranked } from "./prose/rank-sentences.js";
import { DATA_TOPICS } from "./prose/topics/data.js";
import { ETHICS_TOPICS } from "./prose/topics/ethics.js";
import { METHODOLOGY_TOPICS } from "./prose/topics/methodology.js";
import { PURPOSE_TOPICS } from "./prose/topics/purpose.js";

/** A field gives its topics in this order. The first is the benchmark's definition. */
const TOPICS = [...PURPOSE_TOPICS, ...DATA_TOPICS, ...METHODOLOGY_TOPICS, ...ETHICS_TOPICS];

/** Enough to keep the opening line from a field that merely has a use for it. */
const OPENING_SCORE = 3;

/** The first line of a README or description is an account of the benchmark, if a poorer one than a definition. */
function openingLine({ sources }: Corpus, candidates: Candidate[]): Ranked[] {
  const described = sources.filter(({ kind }) => kind !== "paper").map(({ id }) => id);
  const candidate = candidates.find(
    ({ statement: { source, section, headings }, leans }) =>
      described.includes(source) &&
      section !== "metadata" &&
      (section === "abstract" || headings.length === 0) &&
      !leans,
  );
  const isOwn = !candidate?.digression || candidate.digression === "disputed";
  return candidate && isOwn ? [{ candidate, score: OPENING_SCORE }] : [];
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
    const [definitions = [], ...others] = await rankSentences(TOPICS, candidates, corpus.benchmark.name, models, run);
    const rankings = [[...definitions, ...openingLine(corpus, candidates)], ...others];
    const meanings = await embedEligible(TOPICS, rankings, models, run);
    const fields = chooseSentences(TOPICS, rankings, meanings, factFields(corpus));
    fields["benchmark_details.overview"] ??= definitionFromTags(corpus);
    return toDraft(withNotes(fields, metadataNotes(corpus)));
  };
}
