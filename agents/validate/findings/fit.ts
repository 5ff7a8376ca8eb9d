import { FIELDS, type FieldPath } from "../../../core/card/fields.js";
import type { Claim, Finding } from "../../../core/report.js";

const A_NUMBER = /\d|\b(?:hundred|thousand|million|billion|dozen)/i;

/** Fields with a narrow question, and words of which any real answer has at least one. */
const ANSWERS_WITH: [FieldPath, RegExp][] = [
  ["data.size", A_NUMBER],
  ["data.size_breakdown", A_NUMBER],
  ["data.collection_date", /\b(?:1[5-9]|20)\d\d|\b(?:year|month|week|day|centur|decade)/i],
  [
    "data.contamination_controls",
    /contamina|leak|overlap|duplic|held|hold|hidden|private|secret|canary|memori[sz]|public|unseen|releas|train|hand-?written/i,
  ],
  ["methodology.baseline_results", /\d|baseline|perform|scor|accura|chance|result|achiev|better|worse/i],
  [
    "methodology.human_baseline",
    /human|people|person|expert|annotator|worker|participant|student|volunteer|rater|turk/i,
  ],
  ["methodology.llm_judge", /judg|grad|evaluat|classif|rat(?:e|ing)|scor/i],
  [
    "ethical_and_legal_considerations.privacy_and_anonymity",
    /priva|anonym|personal|identi|\bPII\b|sensitive|confidential|\bnames?\b|redact|synthetic/i,
  ],
  [
    "ethical_and_legal_considerations.consent_procedures",
    /consent|permi[st]|agree|volunt|opt[- ]?(?:in|out)|informed|warn|\bpaid|\bpay|compensat|\bsign/i,
  ],
  [
    "ethical_and_legal_considerations.compliance_with_regulations",
    /regulat|compl[iy]|\bIRB\b|ethic|GDPR|HIPAA|CCPA|\blaws?\b|legal|approv|guideline|review board|terms of|polic/i,
  ],
  [
    "ethical_and_legal_considerations.data_licensing",
    /licen[cs]|copyright|public domain|terms|commercial|permi[st]|research|avail|open|releas|^\S+(?: \S+){0,5}$/i,
  ],
];

/** Fields that are true to the sources, but answer some other question than their own. */
export function findMisfits(claims: Claim[]): Finding[] {
  return ANSWERS_WITH.flatMap(([field, cue]): Finding[] => {
    const own = claims.filter((claim) => claim.field === field);
    const [first] = own;
    if (!first || own.some(({ verdict, text }) => verdict !== "supported" || cue.test(text))) return [];
    const message = `“${first.text}” is in the sources, but does not answer this field's question: ${FIELDS[field].question}`;
    return [{ kind: "omission", field, claim: first.id, message, evidence: first.evidence, proposal: null }];
  });
}
