import { emptyCard, getField, withField, type Card } from "../../core/card/card.js";
import { FIELDS, isFieldPath, type FieldPath } from "../../core/card/fields.js";
import type { Reasoners } from "../../core/ports/tools.js";
import type { Claim, Finding } from "../../core/report.js";
import { replaceStatement, statementOf } from "../../core/review/statements.js";
import type { Run } from "../../core/run.js";
import { assessCard, type Validation } from "../validate/assess-card.js";
import type { CardAtom } from "../validate/atom.js";
import { atomize } from "../validate/atomize.js";
import { correctedStatement } from "../validate/findings/flagged-claims.js";
import { judgeAtoms, type CardToValidate } from "../validate/validate-card.js";
import { rewriteStatements } from "./rewrite-statements.js";

export interface CardToRevise extends Omit<CardToValidate, "fields"> {
  validation: Validation;
}

export interface Revision {
  card: Card;
  validation: Validation;
  /** Each statement that gave way to a wording that the sources support. */
  corrections: { field: FieldPath; verdict: Claim["verdict"]; from: string; to: string }[];
}

/** A flagged statement, by its worst claim. */
type Fault = Claim & { field: FieldPath; statement: string };

interface Repair {
  statement: string;
  claims: Claim[];
}

function faultsOf(claims: Claim[]): Fault[] {
  const faults = new Map<string, Fault>();
  for (const claim of claims) {
    const { field, verdict, statement = claim.text } = claim;
    const key = `${field} ${statement}`;
    const isWorst = verdict === "contradicted" || (verdict === "unsupported" && !faults.has(key));
    if (isWorst && isFieldPath(field)) faults.set(key, { ...claim, field, statement });
  }
  return [...faults.values()];
}

function atomsOf(field: FieldPath, statement: string): CardAtom[] {
  return atomize(withField(emptyCard(), field, FIELDS[field].type === "list" ? [statement] : statement), [field]);
}

/** Validates each new wording, and keeps those whose every claim is supported. */
async function tryWordings(
  wordings: Map<Claim, string>,
  faults: Fault[],
  input: CardToRevise,
  reasoners: Reasoners,
  run: Run,
): Promise<Map<Fault, Repair>> {
  const tried = faults.flatMap((fault) => {
    const statement = wordings.get(fault);
    return statement && statement !== fault.statement
      ? [{ fault, statement, atoms: atomsOf(fault.field, statement) }]
      : [];
  });
  const atoms = tried.flatMap(({ fault, atoms: own }) => own.map((atom) => ({ ...atom, cited: fault.evidence })));
  const judged = await judgeAtoms(atoms, input, reasoners, run);
  const repairs = new Map<Fault, Repair>();
  for (const { fault, statement, atoms: own } of tried) {
    const claims = judged.splice(0, own.length);
    if (claims.every(({ verdict }) => verdict === "supported")) repairs.set(fault, { statement, claims });
  }
  return repairs;
}

/** Two rounds: the source's value put in by code, then the LLM's rewrite of what is still flagged. */
async function findRepairs(
  faults: Fault[],
  input: CardToRevise,
  reasoners: Reasoners,
  run: Run,
): Promise<Map<Fault, Repair>> {
  const { corpus } = input;
  const local = { ...reasoners, llm: undefined };
  const corrected = new Map(faults.map((fault): [Claim, string] => [fault, correctedStatement(fault, corpus) ?? ""]));
  const repairs = await tryWordings(corrected, faults, input, local, run);
  const left = faults.filter((fault) => !repairs.has(fault) && fault.evidence.length > 0);
  if (!reasoners.llm || left.length === 0) return repairs;
  // The local checks judge the rewrites, so that the LLM never passes its own work.
  const rewrites = await rewriteStatements(left, corpus, reasoners.llm, run);
  return new Map([...repairs, ...(await tryWordings(rewrites, left, input, local, run))]);
}

function withheldFinding({ field, statement, verdict, reason = "", evidence }: Fault): Finding {
  const kind = verdict === "contradicted" ? verdict : "unsupported";
  return {
    kind,
    field,
    message: `“${statement}” was withheld from the card. ${reason}`.trim(),
    evidence,
    withheld: statement,
  };
}

/** Mends or withholds each flagged statement. A new wording goes on the card only once it has been validated. */
export async function reviseCard(input: CardToRevise, reasoners: Reasoners, run: Run): Promise<Revision> {
  const faults = faultsOf(input.validation.claims);
  if (faults.length === 0) return { card: input.card, validation: input.validation, corrections: [] };
  const repairs = await findRepairs(faults, input, reasoners, run);
  let { card } = input;
  let { claims } = input.validation;
  const withheld: Finding[] = [];
  const corrections: Revision["corrections"] = [];
  for (const fault of faults) {
    const { field, statement } = fault;
    const repair = repairs.get(fault);
    if (repair) corrections.push({ field, verdict: fault.verdict, from: statement, to: repair.statement });
    else withheld.push(withheldFinding(fault));
    card = withField(card, field, replaceStatement(getField(card, field), statement, repair?.statement ?? ""));
    claims = claims.flatMap((claim) => {
      if (claim.field !== field || statementOf(claim) !== statement) return [claim];
      return claim.id === fault.id ? (repair?.claims ?? []) : [];
    });
  }
  const validation = assessCard(card, [...new Map(claims.map((claim) => [claim.id, claim])).values()], input.corpus);
  return { card, validation: { ...validation, findings: [...withheld, ...validation.findings] }, corrections };
}
