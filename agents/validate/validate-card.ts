import { claimedFields, type Card } from "../../core/card/card.js";
import { FIELD_PATHS, type FieldPath } from "../../core/card/fields.js";
import type { Citation } from "../../core/draft.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { Claim } from "../../core/report.js";
import type { Run } from "../../core/run.js";
import { assessCard, type Validation } from "./assess-card.js";
import type { CardAtom } from "./atom.js";
import { atomize } from "./atomize.js";
import { judgeClaims, type Searchable } from "./judge-claims.js";
import { lexiconOf } from "./lexicon.js";
import { splitClaims } from "./llm/split-claims.js";

export type { Validation };

export interface CardToValidate extends Searchable {
  card: Card;
  /** Only these fields get claims and findings. Default: all. */
  fields?: FieldPath[];
  citations?: Citation[];
}

export async function judgeAtoms(
  atoms: CardAtom[],
  input: CardToValidate,
  reasoners: Reasoners,
  run: Run,
): Promise<Claim[]> {
  const withCitations = atoms.map((atom) => {
    const own = input.citations?.filter(
      ({ field, statement }) => field === atom.field && statement.includes(atom.statement),
    );
    return { ...atom, cited: atom.cited ?? own?.flatMap(({ spans }) => spans) };
  });
  const judged = await judgeClaims(withCitations, input, reasoners, run);
  return judged.map(({ cited, ...claim }) => claim);
}

/** Splits a card into claims and checks each against the sources. */
export async function validateCard(input: CardToValidate, reasoners: Reasoners, run: Run): Promise<Validation> {
  const { card, corpus, fields = FIELD_PATHS } = input;
  const wanted = new Set<string>(fields);
  const whole = atomize(
    card,
    claimedFields(card).filter((field) => wanted.has(field)),
  );
  const atoms = reasoners.llm ? await splitClaims(whole, lexiconOf(corpus), reasoners.llm, run) : whole;
  const validation = assessCard(card, await judgeAtoms(atoms, input, reasoners, run), corpus);
  return { ...validation, findings: validation.findings.filter(({ field }) => wanted.has(field)) };
}
