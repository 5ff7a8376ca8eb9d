import type { Verdict } from "../../../core/report.js";
import type { Signals } from "./signals.js";

export type Weights = { bias: number } & Partial<Signals>;

/** Two logistic models: whether a claim is supported and, if it is not, whether it is contradicted. */
export interface Scale {
  support: Weights;
  contradiction: Weights;
  /** The probability of support that a claim needs. */
  pass: number;
  /** A figure that is in no source is never supported, however well the rest reads. */
  needsNumbers: boolean;
}

export interface Decision {
  verdict: Exclude<Verdict, "unverified">;
  support: number;
  contradiction: number;
}

function probabilityOf(signals: Signals, { bias, ...weights }: Weights): number {
  const terms = Object.entries(weights).map(([name, weight]) => weight * signals[name as keyof Signals]);
  return 1 / (1 + Math.exp(-terms.reduce((sum, term) => sum + term, bias)));
}

export function decide(signals: Signals, scale: Scale): Decision {
  const support = probabilityOf(signals, scale.support);
  const contradiction = probabilityOf(signals, scale.contradiction);
  if (support >= scale.pass && !(scale.needsNumbers && signals.absentNumber))
    return { verdict: "supported", support, contradiction };
  return { verdict: contradiction > 0.5 ? "contradicted" : "unsupported", support, contradiction };
}
