import { getField, valueParts, withField } from "../card/card.js";
import { isFieldPath, type FieldPath } from "../card/fields.js";
import type { Finding, Report } from "../report.js";
import type { Source } from "../source.js";
import { checkOf, sameValue, standingEdits, type FieldCheck, type Ruling } from "./ruling.js";
import { asProposal, holdsStatement, statementOf, withoutStatement } from "./statements.js";

export interface RuledText extends Pick<Report, "card" | "claims" | "findings"> {
  /** Findings raised because the evidence under a ruling has changed. */
  reopened: Map<Finding, Ruling>;
}

export function basisIsGone({ basis }: Ruling, sources: readonly Source[]): boolean {
  return basis.some((words) => !sources.some(({ text }) => text.includes(words)));
}

function applyEdit(
  text: RuledText,
  edit: Ruling,
  { field, value, claims, findings }: FieldCheck,
  sources: readonly Source[],
): void {
  const composed = getField(text.card, field);
  const evidence = text.claims.filter((claim) => claim.field === field).flatMap((claim) => claim.evidence);
  text.card = withField(text.card, field, value);
  text.claims = [...text.claims.filter((claim) => claim.field !== field), ...claims];
  text.findings = [...text.findings.filter((other) => other.field !== field || other.kind === "identity"), ...findings];

  const stillBacked = claims.length > 0 && claims.every(({ verdict }) => verdict === "supported");
  if (stillBacked || sameValue(composed, value) || !basisIsGone(edit, sources)) return;
  const now = valueParts(composed).join("; ");
  const outcome = now ? `They now give: ${now}` : "They now give nothing for it.";
  const message = `The sources of this field have changed since ${edit.author} edited it. ${outcome}`;
  const finding: Finding = { kind: "conflict", field, message, evidence, proposal: asProposal(composed) };
  text.findings.push(finding);
  text.reopened.set(finding, edit);
}

function applyRemoval(text: RuledText, removal: Ruling, field: FieldPath, statement: string): void {
  const before = getField(text.card, field);
  if (!holdsStatement(before, statement)) return;
  const removed = text.claims.filter((claim) => claim.field === field && statementOf(claim) === statement);
  text.card = withField(text.card, field, withoutStatement(before, statement));
  text.claims = text.claims.filter((claim) => !removed.includes(claim));
  text.findings = text.findings.filter((finding) => !removed.some(({ id }) => id === finding.claim));
  for (const other of text.findings) {
    if (other.field === field && other.proposal && !text.reopened.has(other)) {
      other.proposal = withoutStatement(other.proposal, statement);
    }
  }

  const evidence = removed.flatMap((claim) => claim.evidence).filter(({ relation }) => relation === "entails");
  const newlyBacked = evidence.some(({ quote }) => !removal.basis.includes(quote));
  if (!newlyBacked || removed.some(({ verdict }) => verdict !== "supported")) return;
  const message = `${removal.author} removed this statement, but the sources now back it.`;
  const proposal = asProposal(before);
  const finding: Finding = { kind: "omission", field, message, withheld: statement, evidence, proposal };
  text.findings.push(finding);
  text.reopened.set(finding, removal);
}

/** Applies each field's last edit, and the removals made after it. `checks` must cover every standing edit. */
export function ruleOnText(
  base: Report,
  rulings: readonly Ruling[],
  checks: readonly FieldCheck[],
  sources: readonly Source[],
): RuledText {
  const { card, claims, findings } = structuredClone(base);
  const text: RuledText = { card, claims, findings, reopened: new Map() };
  const edits = standingEdits(rulings);
  for (const edit of edits) {
    const check = checkOf(edit, checks);
    if (!check) throw new RangeError(`The edit of ${edit.field} has not been checked.`);
    applyEdit(text, edit, structuredClone(check), sources);
  }
  for (const [at, ruling] of rulings.entries()) {
    const { action, field, statement } = ruling;
    const overwritten = edits.some((edit) => edit.field === field && rulings.indexOf(edit) > at);
    if (action === "remove" && statement && isFieldPath(field) && !overwritten) {
      applyRemoval(text, ruling, field, statement);
    }
  }
  return text;
}
