const STOP_WORDS = new Set(
  `a about after also an and any are as at be been being between both but by can could did do does for from had has have
  how if in into is it its itself may more most of on one or other our over so some such than that the their them then
  there these they this those through to under up upon us via was we were what when where whether which while who whose
  will with within would`.split(/\s+/),
);

/** A light stemmer: enough to join plurals, tenses and British and American spellings. */
export function stem(word: string): string {
  if (word.length <= 3 || /\d/.test(word)) return word;
  return word
    .replace(/(?<=..)ies$|(?<=..)ied$/, "y")
    .replace(/(?<![siu])s$/, "")
    .replace(/(?<=..[iy])s(?=e$|ed$|ing$|ation$)/, "z")
    .replace(/(?<=...)our$/, "or")
    .replace(/(?<=...)(?:ing|ed|ly|(?<=[ts])(?:ion|or))$/, "")
    .replace(/([b-df-hj-np-tv-z])\1$/, "$1")
    .replace(/(?<=...)e$/, "")
    .replace(/^licenc$/, "licens");
}

/** Words and numbers in lower case. "12,102" and "47.3" stay whole. */
export function wordsOf(text: string): string[] {
  const words = text.toLowerCase().match(/\d+(?:[.,]\d+)*\p{L}*|\p{L}[\p{L}\p{M}\d]*/gu) ?? [];
  return words.map((word) => word.replaceAll(",", ""));
}

/** The stems of the words that carry meaning. */
export function termsOf(text: string): string[] {
  return wordsOf(text)
    .filter((word) => !STOP_WORDS.has(word))
    .map(stem);
}
