import { findNumbers } from "../../../core/text/numbers.js";
import type { Entry, Lexicon } from "../lexicon.js";
import { ownWords } from "../own-words.js";
import { bearsOut, claimedNumbers } from "../same-number.js";
import { withoutReferences } from "../wording.js";
import { UNCOMMON } from "./needs.js";

/** Whether the sentences that have one of the claim's numbers all put the claim's words with some other number. */
export function isSwapped(claim: string, entries: Entry[], lexicon: Lexicon): boolean {
  const claimText = withoutReferences(claim);
  const claimed = claimedNumbers(claimText);
  const claimWords = ownWords(claimText, claimed);
  const sentences = entries.flatMap(({ statement }) => (statement.row ? [] : [withoutReferences(statement.text)]));
  return claimed.some((number, at) => {
    const wanted = lexicon.claimKeys(claimWords[at] ?? "");
    const margins = sentences.flatMap((sentence) => {
      const stated = findNumbers(sentence);
      const fits = ownWords(sentence, stated).map((words, index) => ({
        isClaimed: bearsOut(stated[index]?.value ?? NaN, number),
        fit: lexicon.claimKeys(words).reduce((sum, key) => sum + (wanted.includes(key) ? lexicon.rarity(key) : 0), 0),
      }));
      const best = (isClaimed: boolean): number =>
        Math.max(0, ...fits.filter((it) => it.isClaimed === isClaimed).map(({ fit }) => fit));
      return fits.some(({ isClaimed }) => isClaimed) ? [best(false) - best(true)] : [];
    });
    return margins.length > 0 && margins.every((margin) => margin > UNCOMMON / 2);
  });
}
