import { splitOutsideBrackets } from "../atomize.js";

const CLAUSE_START =
  /; |,? (?=(?:but|while|whereas|because|since|so that) )|, (?:and |which |where |with )|, (?=\p{Ll}{2,20}ing )| and (?=(?:then|also|is|are|was|were|has|have|does|do|\p{Ll}{3,20}ed) )/gu;
const FEWEST_WORDS = 4;
const MOST_CLAUSES = 4;

/** The clauses of a compound claim, which may each rest on a different passage. None for a simple claim. */
export function clausesOf(claim: string): string[] {
  const clauses: string[] = [];
  for (const piece of splitOutsideBrackets(claim, CLAUSE_START)) {
    const last = clauses.at(-1);
    const isFragment = (text: string): boolean => text.split(" ").length < FEWEST_WORDS;
    if (last !== undefined && (isFragment(piece) || isFragment(last) || clauses.length === MOST_CLAUSES)) {
      clauses[clauses.length - 1] = `${last}, ${piece}`;
    } else {
      clauses.push(piece);
    }
  }
  return clauses.length > 1 ? clauses : [];
}
