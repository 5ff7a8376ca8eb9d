import { claimedFields, isFilled, type Card } from "../../core/card/card.js";
import { FIELD_PATHS, FIELDS, type FieldPath } from "../../core/card/fields.js";
import type { Corpus, Retriever } from "../../core/corpus.js";
import type { Citation } from "../../core/draft.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { Claim, Finding, Report } from "../../core/report.js";
import type { Run } from "../../core/run.js";
import { atomize } from "./atomize.js";
import { replaceStatement } from "./field-edits.js";
import { judgeClaims } from "./judge-claims.js";
import { reason } from "./reason.js";

export interface CardToValidate {
  card: Card;
  corpus: Corpus;
  retriever: Retriever;
  /** Only these fields get claims and findings. Default: all. */
  fields?: FieldPath[];
  citations?: Citation[];
}

export interface Validation {
  claims: Claim[];
  findings: Finding[];
  quality: NonNullable<Report["quality"]>;
}

function findingsFor(claim: Claim, field: FieldPath, card: Card, correction?: string): Finding[] {
  const { id, verdict: kind, text, statement = text, reason: why, evidence } = claim;
  if (kind !== "contradicted" && kind !== "unsupported") return [];
  const replacement =
    kind === "contradicted" && correction && statement.includes(text)
      ? statement.replace(text, () => correction)
      : undefined;
  const proposal = replaceStatement(card, field, statement, replacement);
  return [{ kind, field, claim: id, message: `“${text}” ${why ?? ""}`.trim(), evidence, proposal }];
}

export function measureQuality(claims: Claim[]): Validation["quality"] {
  const checked = claims.filter(({ verdict }) => verdict !== "unverified");
  const supported = checked.filter(({ verdict }) => verdict === "supported");
  return { factuality: checked.length > 0 ? supported.length / checked.length : null, coverage: null };
}

/** Splits a card into claims and checks each against the sources. */
export async function validateCard(input: CardToValidate, reasoners: Reasoners, run: Run): Promise<Validation> {
  const { card, corpus, fields = FIELD_PATHS, citations = [] } = input;
  const atoms = atomize(
    card,
    claimedFields(card).filter((field) => fields.includes(field)),
  ).map((atom) => ({
    ...atom,
    cited: citations
      .filter(({ field, statement }) => field === atom.field && statement.includes(atom.statement ?? atom.text))
      .flatMap(({ spans }) => spans),
  }));
  const judged = await judgeClaims(atoms, input, reasoners, run);
  const outcomes = reason(judged, corpus);
  const claims: Claim[] = [];
  const findings: Finding[] = [];
  for (const [at, { atom, judgement }] of judged.entries()) {
    const outcome = outcomes[at];
    if (!atom.field || !outcome) continue;
    const claim = { id: atom.id, field: atom.field, text: atom.text, statement: atom.statement, ...outcome };
    claims.push(claim);
    findings.push(...findingsFor(claim, atom.field, card, judgement.correction));
  }
  for (const field of fields.filter((path) => FIELDS[path].essential && !isFilled(card, path))) {
    findings.push({ kind: "missing", field, message: `The card does not answer: ${FIELDS[field].question}` });
  }
  return { claims, findings, quality: measureQuality(claims) };
}
