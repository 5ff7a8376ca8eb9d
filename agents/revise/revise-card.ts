import { withField, type Card } from "../../core/card/card.js";
import { FIELD_PATHS, isFieldPath, type FieldPath } from "../../core/card/fields.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { Finding } from "../../core/report.js";
import type { Run } from "../../core/run.js";
import { replaceStatement } from "../validate/field-edits.js";
import { measureQuality, validateCard, type CardToValidate, type Validation } from "../validate/validate-card.js";

export interface Revision {
  card: Card;
  validation: Validation;
}

const ROUNDS = 3;

/** Withholds each contradicted statement, and checks its field again. */
export async function reviseCard(
  input: Omit<CardToValidate, "fields"> & { validation: Validation },
  reasoners: Reasoners,
  run: Run,
): Promise<Revision> {
  let { card, validation } = input;
  const withheld: Finding[] = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    const fields = new Set<FieldPath>();
    for (const { id, field, verdict, text, statement = text } of validation.claims) {
      if (verdict !== "contradicted" || !isFieldPath(field)) continue;
      const finding = validation.findings.find(({ claim }) => claim === id);
      if (finding) withheld.push({ ...finding, claim: undefined, proposal: undefined, withheld: statement });
      card = withField(card, field, replaceStatement(card, field, statement));
      fields.add(field);
    }
    if (fields.size === 0) break;
    const again = await validateCard({ ...input, card, fields: [...fields] }, reasoners, run);
    const isKept = ({ field }: { field: string }): boolean => !fields.has(field as FieldPath);
    const claims = [...validation.claims.filter(isKept), ...again.claims];
    claims.sort((a, b) => FIELD_PATHS.indexOf(a.field as FieldPath) - FIELD_PATHS.indexOf(b.field as FieldPath));
    validation = {
      claims,
      findings: [...validation.findings.filter(isKept), ...again.findings],
      quality: measureQuality(claims),
    };
  }
  return { card, validation: { ...validation, findings: [...withheld, ...validation.findings] } };
}
