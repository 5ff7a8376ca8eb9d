import type { FieldPath } from "../../core/card/fields.js";
import { quoteSpan, type Corpus } from "../../core/corpus.js";
import type { Draft } from "../../core/draft.js";
import { slugify } from "../../core/text/clean.js";

/** For a subset's card, the fields that describe its family: none of their evidence names the subset. */
export function inheritedFields({ citations }: Draft, corpus: Corpus): FieldPath[] | undefined {
  const { subset } = corpus.benchmark;
  if (subset === undefined) return undefined;
  const own = citations
    .filter(({ spans }) =>
      spans.some((span) => `-${slugify(quoteSpan(corpus, span).quote)}-`.includes(`-${slugify(subset)}-`)),
    )
    .map(({ field }) => field);
  return [...new Set(citations.map(({ field }) => field))].filter(
    (field) => !own.includes(field) && field !== "benchmark_details.name",
  );
}
