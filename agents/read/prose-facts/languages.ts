import type { Statement } from "../../../core/corpus.js";
import { findLanguages } from "../../../core/language.js";
import type { Fact } from "../../../core/source.js";
import { ITEM_NOUN } from "./counts.js";

const DATA = `(?:${ITEM_NOUN}|data|data ?set|benchmark|corpus|texts?|tasks|templates)`;
const IS_IN = new RegExp(
  String.raw`\b(?:${DATA}\b[^.;]{0,40}\b(?:is|are|was|were)(?: all| only| also)?|(?:releases?|provides?|supports?)\b[^.;]{0,80}\b${DATA}\b[^.;]{0,30}|written|available|provided?|released?|authored)(?: \p{L}+ly| both)? in (?:both )?(?:U\.?S\.? |American |British |Standard )?$`,
  "u",
);
const DESCRIBES_DATA = new RegExp(String.raw`^(?:-(?:language|only) |(?: [\p{Ll}-]+)? ${DATA}\b)`, "u");
const LIST_JOIN = /^(?:,|,? (?:and|or|as well as)(?: in)?) $/;
const NOT_THE_DATA =
  /\b(?:not|future|other languages|translat\w+|models?|pre-?train\w*|fine-?tun\w*|annotators?|workers?|speakers?|dictionary|thesaurus)\b/i;

/** The languages that the prose says the data is in. A language that is only mentioned does not count. */
export function findStatedLanguages(statements: Statement[]): Fact[] {
  return statements.flatMap(({ text, section, subject, aside, member, form, row, headings, source, start, end }) => {
    if (subject === "other" || aside || member || ["figure", "heading"].includes(form)) return [];
    if (["metadata", "citation", "results", "analysis", "related-work"].includes(section)) return [];
    const isLabelled = /^languages?$/i.test((row?.cells.length === 2 ? row.cells[0] : headings.at(-1)) ?? "");
    if (row && !isLabelled) return [];
    let listEnd: number | undefined;
    return findLanguages(text).flatMap(({ language, start: from, end: to }) => {
      const before = text.slice(0, from);
      const continuesList = listEnd !== undefined && LIST_JOIN.test(text.slice(listEnd, from));
      // As an adjective, most names of languages could as well name a people.
      const isAdjective = language === "English" && DESCRIBES_DATA.test(text.slice(to));
      const isStated = (IS_IN.test(before) || isAdjective) && !NOT_THE_DATA.test(before);
      if (!isLabelled && !continuesList && !isStated) return [];
      listEnd = to;
      return [{ kind: "language" as const, language, source, start, end }];
    });
  });
}
