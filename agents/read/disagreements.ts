import type { FieldPath } from "../../core/card/fields.js";
import type { Corpus } from "../../core/corpus.js";
import { sameLicence } from "../../core/licence.js";
import { factsOfKind, type Fact, type SizeFact } from "../../core/source.js";
import { formatCount, joinList } from "../../core/text/phrases.js";
import { splitName } from "./prose-facts/counts.js";
import { sameCount } from "./prose-facts/sizes.js";
import { witnessOf } from "./witness.js";

export interface Side {
  /** "the paper", "the Hub" */
  witness: string;
  /** "12,247 questions" */
  value: string;
  fact: Fact;
}

export interface Disagreement {
  field: FieldPath;
  /** "the size", "the size of the test split" */
  topic: string;
  sides: [Side, Side];
}

/** Counts that are further apart than this are counts of different things, such as passages and questions. */
const MOST_COMPARABLE_RATIO = 1.5;

export function describeCount({ count, exact, unit, inProse }: SizeFact): string {
  return `${exact ? "" : inProse ? "about " : "at least "}${formatCount(count)} ${unit}`;
}

function sizeDisagreements(corpus: Corpus): Disagreement[] {
  // Prose counts the whole family, and the listings only the subset.
  if (corpus.benchmark.subset !== undefined) return [];
  const sizes = factsOfKind(corpus.facts, "size").filter(({ config }) => config === undefined);
  const side = (fact: SizeFact): Side => ({ witness: witnessOf(corpus, fact), value: describeCount(fact), fact });
  const partOf = ({ split }: SizeFact): string | undefined => split && splitName(split);
  const found = new Map<string | undefined, Disagreement>();
  for (const stated of sizes.filter(({ inProse }) => inProse)) {
    const part = partOf(stated);
    const rivals = sizes.filter((other) => !other.inProse && other.exact && partOf(other) === part);
    const rival = rivals.find(
      ({ count }) => Math.max(count / stated.count, stated.count / count) <= MOST_COMPARABLE_RATIO,
    );
    // A source may call one split the whole, or name the splits differently.
    const isExplained = sizes.some((other) => !other.inProse && sameCount(other, stated));
    if (!rival || isExplained || found.has(part)) continue;
    const topic = part ? `the size of the ${part} split` : "the size";
    found.set(part, { field: "data.size", topic, sides: [side(stated), side(rival)] });
  }
  return [...found.values()];
}

function licenceDisagreements(corpus: Corpus): Disagreement[] {
  const licences = factsOfKind(corpus.facts, "licence").filter(({ covers, config }) => covers === "data" && !config);
  const sides = licences.map((fact) => ({ witness: witnessOf(corpus, fact), value: fact.licence, fact }));
  const gives = (witness: string, licence: string): boolean =>
    sides.some((side) => side.witness === witness && sameLicence(side.value, licence));
  for (const first of sides) {
    const second = sides.find(({ witness, value }) => !gives(first.witness, value) && !gives(witness, first.value));
    if (second)
      return [
        { field: "ethical_and_legal_considerations.data_licensing", topic: "the licence", sides: [first, second] },
      ];
  }
  return [];
}

function languageDisagreements(corpus: Corpus): Disagreement[] {
  const languages = factsOfKind(corpus.facts, "language");
  const tagged = languages.filter(({ inProse }) => !inProse);
  const untagged = languages.filter(({ language }) => !tagged.some((tag) => tag.language === language));
  const [tag, stated] = [tagged[0], untagged[0]];
  if (!tag || !stated) return [];
  const side = (fact: Fact, all: typeof languages): Side => ({
    witness: witnessOf(corpus, fact),
    value: joinList([...new Set(all.map(({ language }) => language))]),
    fact,
  });
  const sameSource = languages.filter(({ source, inProse }) => inProse && source === stated.source);
  return [
    {
      field: "benchmark_details.languages",
      topic: "the languages",
      sides: [side(tag, tagged), side(stated, sameSource)],
    },
  ];
}

/** Where two witnesses give different sizes, licences or languages. */
export function findDisagreements(corpus: Corpus): Disagreement[] {
  return [...licenceDisagreements(corpus), ...sizeDisagreements(corpus), ...languageDisagreements(corpus)];
}
