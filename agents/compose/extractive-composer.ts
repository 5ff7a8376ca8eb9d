import type { Models } from "../../core/ports/models.js";
import type { Composer } from "./composer.js";
import { toDraft } from "./entries.js";
import { factFields } from "./facts/fact-fields.js";
import { candidateSentences } from "./prose/candidates.js";
import { chooseSentences } from "./prose/choose-sentences.js";
import { rankSentences } from "./prose/rank-sentences.js";
import { DATA_TOPICS } from "./prose/topics/data.js";
import { ETHICS_TOPICS } from "./prose/topics/ethics.js";
import { METHODOLOGY_TOPICS } from "./prose/topics/methodology.js";
import { PURPOSE_TOPICS } from "./prose/topics/purpose.js";

/** When two topics want one sentence, the earlier gets it. */
const TOPICS = [...PURPOSE_TOPICS, ...DATA_TOPICS, ...METHODOLOGY_TOPICS, ...ETHICS_TOPICS];

/** Writes a card with no LLM: code writes the typed facts, and the sources' best sentences fill the prose fields. */
export function extractiveComposer(models: Models): Composer {
  return async ({ corpus }, run) => {
    const rankings = await rankSentences(TOPICS, candidateSentences(corpus), corpus.benchmark.name, models, run);
    return toDraft(chooseSentences(TOPICS, rankings, factFields(corpus)));
  };
}
