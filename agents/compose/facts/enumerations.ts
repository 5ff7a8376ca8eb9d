import { isOwnProse, type Corpus, type Statement } from "../../../core/corpus.js";
import { findNumbers } from "../../../core/text/numbers.js";
import { capitalise } from "../../../core/text/phrases.js";
import { stripReferences } from "../prose/strip-references.js";
import { distinctEntries, entry, type Entry } from "../entries.js";

const FIELD_NOUN = "(?:domains|subjects|topics|categories|disciplines|areas|fields|genres|dimensions|classes)";
const LIST_END = /[.;:)](?: |$)|,? (?:which|that|with|each|where|to|is|are|was|were) /;
const LONGEST_ITEM = 4;
const LONGEST_SENTENCE = 2000;
const OPENS_A_LIST =
  /(?:: |\(| (?:including|such as|like|namely|across|spanning|spans?|covering|covers?|among|in|are) )/g;
const NAMES_THE_KIND = new RegExp(String.raw`\b${FIELD_NOUN}\b`, "i");
const COVERS = /\b(?:spans?|covers?|covering|spanning|across) $/;
const SINGLED_OUT = /^(\p{L}+(?: \p{Ll}+)?) is (?:the|by far the) (?:largest|smallest|most \w+)\b/u;
const FILLER = /^(?:more|others?|etc|so on|many more|other \w+)$/i;

/** The items of a list that begins at the start of `text`: short phrases up to the one after "and". */
function leadingItems(text: string): string[] {
  const [list = ""] = text.replace(/ \([^()]{1,60}\)/g, "").split(LIST_END, 1);
  const items: string[] = [];
  const parts = list.split(", ");
  for (const [at, part] of parts.entries()) {
    const isLast = /^(?:and|or) /.test(part) || at === parts.length - 1;
    const pieces = isLast ? part.replace(/^(?:and|or) /, "").split(" and ", /^(?:and|or) /.test(part) ? 1 : 2) : [part];
    const short = pieces
      .map((piece) => piece.replace(/^the /, ""))
      .filter((piece) => piece.split(" ").length <= LONGEST_ITEM);
    if (short.length < pieces.length && !isLast) return [];
    items.push(...short);
    if (isLast) break;
  }
  return items.every((item) => /^[\p{L}/'’ -]+$/u.test(item)) ? items : [];
}

function enumerationIn(statement: Statement, from = 0): Entry[] {
  const text = statement.text.length > LONGEST_SENTENCE ? "" : stripReferences(statement.text);
  for (const { 0: opener, index } of text.matchAll(OPENS_A_LIST)) {
    const items = index >= from ? leadingItems(text.slice(index + opener.length)) : [];
    if (items.length >= 3)
      return items.filter((item) => !FILLER.test(item)).map((item) => entry(capitalise(item), statement));
  }
  return [];
}

/** "…spans five trades. Plumbing is the largest. The rest are a, b, c and d": a list is whole if it meets the count. */
function countedOver(statement: Statement, following: Statement[]): Entry[] {
  const count = findNumbers(statement.text).find(({ start }) => COVERS.test(statement.text.slice(0, start)))?.value;
  const items = following.flatMap((next) => {
    const single = SINGLED_OUT.exec(next.text)?.[1];
    return single ? [entry(single, next)] : enumerationIn(next);
  });
  return items.length === count ? items : [];
}

/** The subjects that the sources enumerate. An example is never taken for the list. */
export function domainEntries({ statements }: Corpus): Entry[] {
  const own = statements.filter(
    (each) => isOwnProse(each) && ["abstract", "introduction", "data", "other"].includes(each.section),
  );
  const lists = own.map((statement) => {
    const kind = NAMES_THE_KIND.exec(statement.text);
    const isOfData =
      !/\b(?:models?|learning|research|errors?|annotators?|workers?|label(?:s|ed)? as|we (?:compare|find|observe))\b/i.test(
        statement.text,
      );
    const inSentence = kind && isOfData ? enumerationIn(statement, kind.index - 1) : [];
    const following = statements
      .slice(statement.index + 1, statement.index + 4)
      .filter(({ block }) => block === statement.block);
    const items = inSentence.length > 0 ? inSentence : countedOver(statement, following);
    const isWhole = inSentence.length === 0 || findNumbers(statement.text).some(({ value }) => value === items.length);
    const weight =
      items.length === 0
        ? 0
        : Math.min(items.length, 8) / 4 +
          (isWhole ? 3 : 0) +
          (statement.section === "abstract" ? 2 : statement.section === "introduction" ? 1 : 0);
    return { items, weight };
  });
  const [best] = lists.sort((a, b) => b.weight - a.weight);
  return best && best.weight >= 2 ? distinctEntries(best.items) : [];
}
