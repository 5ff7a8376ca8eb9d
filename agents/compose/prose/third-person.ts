const OWN_WORK =
  /\b(?:[Oo]ur (?:new |proposed |final |resulting )?corpus|(?:[Oo]ur|[Tt]his) (?:new |proposed |final |resulting )?(?:data ?set|benchmark|test))\b(?! (?:set|split|data|example|question|case|suite|time|release|creation|construction|collection))/g;
const THE_AUTHORS_OWN = /^(?:goal|aim|hope|view|knowledge|intention|understanding|work|stud|analys|experiment)/;

/** A sentence in the makers' own voice, as a card reports it: "we" is "the authors", and "our data set" is its name. */
export function inThirdPerson(sentence: string, name: string): string {
  let introduced = false;
  const authors = (pronoun: string): string => {
    const words = introduced ? pronoun : "the authors";
    introduced = true;
    return words;
  };
  return sentence
    .replace(
      /^We (?:\w+ )?(?:find|found|show|showed|observe|observed|see|note|acknowledge|emphasi[sz]e|stress) that /,
      "",
    )
    .replace(OWN_WORK, () => name)
    .replace(/\b([Ww]e) (?:also|then|further|additionally|thus|therefore|instead|now|next|first|finally)\b/g, "$1")
    .replace(/\b[Ww]e\b|(?<![\p{L}.])us\b/gu, (word) => authors(word === "us" ? "them" : "they"))
    .replace(/\bour own\b/g, "their own")
    .replace(/\b[Oo]ur (?=(\S*))/g, (_, next: string) =>
      THE_AUTHORS_OWN.test(next) ? (introduced ? "their " : "the authors' ") : "the ",
    )
    .replace(/\bourselves\b/g, "themselves")
    .replace(/ in this (?:paper|work|study|article)\b/g, "")
    .replace(/\b[Tt]his (?=paper|work|study|task\b)/g, "the ")
    .replace(
      /\b([Aa])n? (?:new|novel)(?:,| and)? (?=(\p{L}))/gu,
      (_, article: string, next: string) => `${article}${/[aeio]/i.test(next) ? "n" : ""} `,
    );
}
