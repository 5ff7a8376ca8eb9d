import type { Evidence } from "../../../core/report.js";
import type { Shown } from "./evidence-viewer.js";

const ORDER: Evidence["relation"][] = ["contradicts", "entails", "neutral"];

/** Each passage once, contradicting ones first. */
export function passagesOf(evidence: Evidence[]): Evidence[] {
  const sorted = evidence.toSorted((one, other) => ORDER.indexOf(one.relation) - ORDER.indexOf(other.relation));
  return sorted.filter((passage, place) => sorted.findIndex((other) => samePlace(passage, other)) === place);
}

/** The sides of a conflict are equals, so neither is shown as the one that supports. */
export function sidesOf(evidence: Evidence[]): Shown[] {
  return passagesOf(evidence).map(({ relation, ...quote }) => quote);
}

export function samePlace(one: Shown, other: Shown): boolean {
  return one.source === other.source && one.start === other.start && one.end === other.end;
}
