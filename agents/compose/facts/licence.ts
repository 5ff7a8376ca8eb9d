import type { Corpus } from "../../../core/corpus.js";
import { factsOfKind, type FactOf } from "../../../core/source.js";
import { capitalise } from "../../../core/text/phrases.js";
import { findDisagreements, sameLicence } from "../../read/disagreements.js";
import { witnessOf } from "../../read/witness.js";
import { entry, type Entry } from "../entries.js";

/** Each licence once, under the most exact name that any source gives it. */
function distinctLicences(facts: FactOf<"licence">[]): FactOf<"licence">[] {
  const exactFirst = facts.toSorted((a, b) => b.licence.length - a.licence.length);
  return exactFirst.filter(
    (fact, at) => exactFirst.findIndex(({ licence }) => sameLicence(licence, fact.licence)) === at,
  );
}

/** The data's licence, then the code's. Where witnesses disagree, the field gives both. */
export function licenceEntries(corpus: Corpus): Entry[] {
  const licences = factsOfKind(corpus.facts, "licence").filter(({ config }) => !config);
  const covering = (covers: "data" | "code"): FactOf<"licence">[] =>
    distinctLicences(licences.filter((fact) => fact.covers === covers));
  const dispute = findDisagreements(corpus).find(({ field }) => field.endsWith(".data_licensing"));
  const stated = covering("data");
  const data = dispute
    ? dispute.sides.map(({ witness, value, fact }) => entry(`${capitalise(witness)} gives ${value}.`, fact))
    : stated.map((fact) =>
        entry(
          `${stated.length > 1 ? `${capitalise(witnessOf(corpus, fact))} lists` : "The data is released under"} ${fact.licence}.`,
          fact,
        ),
      );
  return [...data, ...covering("code").map((fact) => entry(`The code is released under ${fact.licence}.`, fact))];
}
