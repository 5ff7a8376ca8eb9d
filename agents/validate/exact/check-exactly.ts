import { hasRelation, type Atom, type Judgement } from "../atom.js";
import type { Lexicon } from "../lexicon.js";
import { checkFacts } from "./fact-check.js";
import { checkFigures } from "./figure-check.js";
import { checkLink } from "./link-check.js";
import { checkQuote } from "./quote-check.js";

/** Settles what code can settle with no model. A typed fact outranks a mere mention of the same words. */
export function checkExactly(atom: Atom, lexicon: Lexicon): Judgement | undefined {
  const typed = checkLink(atom, lexicon) ?? checkFacts(atom, lexicon);
  if (typed) return typed;
  const found = [checkQuote(atom, lexicon), checkFigures(atom, lexicon)];
  return found.find((judgement) => hasRelation(judgement, "entails")) ?? found.find((judgement) => judgement);
}
