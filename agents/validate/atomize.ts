import { createHash } from "node:crypto";
import type { Card } from "../../core/card/card.js";
import type { FieldPath } from "../../core/card/fields.js";
import { statementsOf } from "../../core/review/statements.js";
import { splitSentences } from "../../core/text/sentences.js";
import type { CardAtom } from "./atom.js";
import { claimedNumbers } from "./same-number.js";

const LONGEST_LEAD_IN = 80;

export function atomOf(field: FieldPath, statement: string, text: string): CardAtom {
  const id = createHash("sha256").update(`${field}\n${text}`).digest("hex").slice(0, 12);
  return { id, field, statement, text };
}

/** Splits at each `separator` that stands outside brackets and quotation marks. */
function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const masked = text.replace(/\((?:[^()]|\([^()]{0,200}\)){0,400}\)|“[^“”]{0,200}”|"[^"]{0,200}"/g, (aside) =>
    "_".repeat(aside.length),
  );
  let from = 0;
  const pieces = [...masked.matchAll(separator)].map(({ 0: mark, index }) =>
    text.slice(from, (from = index + mark.length) - mark.length),
  );
  return [...pieces, text.slice(from)].map((piece) => piece.trim()).filter((piece) => /[\p{L}\d]/u.test(piece));
}

const hasFigure = (text: string): boolean => claimedNumbers(text).some(({ spelled }) => !spelled);

/** "Test accuracy: A 47%, B 40%" gives a claim for each system, and each keeps the lead-in. */
function splitSentence(sentence: string): string[] {
  const [lead = "", ...rest] = splitOutsideBrackets(sentence, /: /g);
  const hasLeadIn = rest.length > 0 && lead.length <= LONGEST_LEAD_IN && !hasFigure(lead) && !lead.includes(";");
  const body = hasLeadIn ? rest.join(": ") : sentence;
  const clauses = splitOutsideBrackets(body, /; (?:and )?/g);
  const listed = splitOutsideBrackets(body, /, (?:and )?/g);
  const items = clauses.length > 1 ? clauses : listed;
  if (hasLeadIn && items.length > 1 && items.every(hasFigure)) return items.map((item) => `${lead}: ${item}`);
  return clauses.length > 1 ? splitOutsideBrackets(sentence, /; (?:and )?/g) : [sentence];
}

/** The claims of each field. Together they hold every word of it. */
export function atomize(card: Card, fields: FieldPath[]): CardAtom[] {
  const atoms = fields.flatMap((field) =>
    statementsOf(card, field).flatMap((statement) => {
      const texts = splitSentences(statement).flatMap(splitSentence);
      return (texts.length > 0 ? texts : [statement]).map((text) => atomOf(field, statement, text));
    }),
  );
  return [...new Map(atoms.map((atom) => [atom.id, atom])).values()];
}
