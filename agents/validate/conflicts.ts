import { isFieldPath } from "../../core/card/fields.js";
import type { Corpus } from "../../core/corpus.js";
import type { Claim, Finding } from "../../core/report.js";
import { findAlteredQuotes } from "./exact/quote-check.js";
import { lexiconOf } from "./lexicon.js";
import { evidenceOf } from "./reason.js";

/** Supported claims that another source repeats with a different number, or denies. */
export function findClaimConflicts(claims: Claim[], corpus: Corpus): Finding[] {
  return claims.flatMap(({ id, field, text, statement, verdict, evidence }): Finding[] => {
    if (verdict !== "supported" || !isFieldPath(field)) return [];
    const backers = new Set(evidence.map(({ source }) => source));
    const altered = findAlteredQuotes({ id, field, text, statement }, lexiconOf(corpus));
    const dissent = altered.find(({ links }) => links.every(({ source }) => !backers.has(source)));
    if (!dissent) return [];
    const message = `One source backs “${text}” and another does not. ${dissent.reason}`;
    return [
      { kind: "conflict", field, claim: id, message, evidence: [...evidence, ...evidenceOf(dissent.links, corpus)] },
    ];
  });
}
