import type { Statement } from "../../../core/corpus.js";
import { findLicences } from "../../../core/licence.js";
import type { Fact } from "../../../core/source.js";

const CODE = /\b(?:code|software|scripts?|toolkit|library|implementation|codebase)\b/i;
const DATA = /\b(?:data|datasets?|benchmark|corpus|questions|examples|annotations)\b/i;
/** Things that have a licence of their own, which is not the benchmark's. */
const SOMETHING_ELSE =
  /\b(?:training (?:set|data)|models?|weights|checkpoints?|this (?:paper|article)|proceedings|repositories|(?:original|source|underlying|component) (?:data|texts?|corpora))\b/i;
const GRANT = /\b(?:under|licen[cs]\w*|released?|distributed)\b/i;

/** The licences that the prose gives the benchmark, each for its data or for its code. */
export function findStatedLicences(statements: Statement[], target: RegExp): Fact[] {
  return statements.flatMap(({ text, section, subject, aside, member, form, source, start, end }) => {
    const isGrant = section === "licence" || GRANT.test(text);
    if (
      !isGrant ||
      subject === "other" ||
      aside ||
      member ||
      form === "figure" ||
      ["metadata", "citation"].includes(section)
    )
      return [];
    let from = 0;
    return findLicences(text).flatMap(({ licence, start: at, end: to }) => {
      const clause = text.slice(from, at);
      from = to;
      if (SOMETHING_ELSE.test(clause) || /\b(?:not|unlike)\b[^,;]*$/.test(clause)) return [];
      const namesData = DATA.test(clause) || target.test(clause.replace(/^.*\bcode (?:for|of)\b.*$/, ""));
      const covers = CODE.test(clause) && !namesData ? "code" : "data";
      return [{ kind: "licence" as const, licence, covers, source, start, end } as const];
    });
  });
}
