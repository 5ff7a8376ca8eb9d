import { oneLine } from "../../../core/text/clean.js";

const PLACE = String.raw`(?:(?:Tables?|Tab\.|Figures?|Fig\.?|Sections?|Sec\.|Appendix|Appendices|App\.|Equation|Eq\.?|Algorithm) ?|§ ?)[A-Z]?\.?\d{0,2}(?:\.\d{1,2}){0,3}[a-z]?(?:(?:,| and| &) [A-Z]?\.?\d{1,2}(?:\.\d{1,2})?)*`;
const SHOWN =
  "(?:shown|seen|described|discussed|detailed|listed|reported|illustrated|summari[sz]ed|presented|given|noted|mentioned|explained)";
const AUTHOR_YEAR = String.raw`\p{L}[^();[\]]{0,60}?,? (?:19|20)\d\d[a-z]?(?:, ?(?:(?:19|20)\d\d)?[a-z]?)*`;

/** Each is cut out of the sentence, in this order. */
const REFERENCES = [
  // "(MNLI; Williams et al., 2018)" keeps its abbreviation.
  new RegExp(String.raw`(?<=\([\p{L}\d-]{2,20})[;,] \p{Lu}[^()]{0,80}(?:19|20)\d\d[a-z]?(?=\))`, "gu"),
  new RegExp(String.raw` ?[([](?:${AUTHOR_YEAR}(?:; ?|, inter alia)?){1,12}[)\]]`, "gu"),
  // "[3, 12]" is a citation, but "[0, 1]" and "in [1, 5]" are ranges.
  /(?<! in| range| of| interval) \[[1-9]\d{0,2}(?:[,–-] ?\d{1,3}){0,12}\]/g,
  new RegExp(
    String.raw` ?\((?:[Ss]ee |cf\. |e\.g\.,? |as |also |more |details |${SHOWN} |in ){0,4}${PLACE}[^()]{0,60}\)`,
    "gu",
  ),
  new RegExp(String.raw`[;,] (?:see |cf\. )?${PLACE}(?: for [^();]{1,40})?(?=\)|\.$)`, "gu"),
  new RegExp(String.raw`,? ?\b[Aa]s (?:is |are |can be |we )?${SHOWN} (?:in ${PLACE}|above|below|earlier),?`, "gu"),
  new RegExp(String.raw`,(?: which (?:is|are))? ${SHOWN} in ${PLACE},?`, "gu"),
  new RegExp(
    String.raw`^(?:In|From) ${PLACE},? (?:we (?:see|show|find|observe) that )?|^${PLACE} (?:shows|indicates|demonstrates|suggests) that `,
    "gu",
  ),
  // A sample question in brackets, and an opening credit.
  / \([^()]{0,120}\?[^()]{0,60}\)/g,
  /^(?:Following|As in|Like|Similar to) \p{Lu}[\p{L}-]+(?: et al\.| (?:and|&) \p{Lu}[\p{L}-]+)?(?: \(\d{4}[a-z]?\))?, /gu,
  / ?\((?:see|described|discussed|detailed) [^()]{0,40}\)/gi,
];

/** A sentence without its citation marks and its pointers to other parts of the paper. */
export function stripReferences(sentence: string): string {
  const stripped = REFERENCES.reduce((text, reference) => text.replace(reference, ""), sentence);
  return oneLine(stripped).replace(/ (?=[,.;:](?: |$))/g, "");
}

const POINTER = new RegExp(
  String.raw`\b(?:Tables?|Figures?|Fig\.|Sections?|Appendix|Equation|Eq\.|Algorithm) ?[A-Z\d(]|§|\bet al\b|\((?:19|20)\d\d[a-z]?\)|(?<! in | range | of | interval )\[[1-9]`,
  "u",
);

export function pointsElsewhere(sentence: string): boolean {
  return POINTER.test(sentence);
}
