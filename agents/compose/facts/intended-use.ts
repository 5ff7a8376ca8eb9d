import { isOwnProse, type Corpus } from "../../../core/corpus.js";
import { capitalise } from "../../../core/text/phrases.js";
import { FIRST_PERSON, namePattern } from "../../read/naming.js";
import { ruledOutUse } from "../../read/prose-facts/ruled-out.js";
import { distinctEntries, entry, type Entry, type FieldEntries } from "../entries.js";
import { stripReferences } from "../prose/strip-references.js";

const PEOPLE = String.raw`(?:(?:\p{Lu}{2,3}|model|safety|research) )?(?:researchers|practitioners|developers|policy ?makers|educators|engineers|regulators|auditors|clinicians|(?:research|\p{Lu}{2,3}) community)`;
const ADDRESSED = new RegExp(
  String.raw`\b(?:help|enable|allow|encourage|(?:intended|designed|meant|useful|tool|resource|challenge) (?:for|to)|used by)s? (?:the )?(${PEOPLE})(?:,? (?:and|or) (${PEOPLE}))?`,
  "u",
);
const LISTED_USES = /\bout[- ]of[- ]scope\b|\bmisuses?\b/i;

/** Whom the makers address, and the uses that they rule out. With no such words, both stay empty. */
export function intendedUseFields({ statements, benchmark }: Corpus): FieldEntries {
  const target = namePattern(benchmark);
  const own = statements.filter(isOwnProse);
  const isOfBenchmark = (text: string): boolean =>
    target.test(text) ||
    FIRST_PERSON.test(text) ||
    /\b(?:[Tt]h(?:e|is|ese) (?:data ?set|benchmark|data|tasks)|It)\b/.test(text);
  const audience = own.flatMap((statement): Entry[] => {
    const groups = isOfBenchmark(statement.text) ? (ADDRESSED.exec(statement.text)?.slice(1) ?? []) : [];
    return groups.filter(Boolean).map((group) => entry(capitalise(group), statement));
  });
  const ruledOut = own.flatMap((statement): Entry[] => {
    const text = stripReferences(statement.text);
    if (
      statement.form === "item" &&
      LISTED_USES.test(statement.headings.at(-1) ?? "") &&
      text.split(" ").length <= 20
    ) {
      return [entry(text.replace(/\.$/, ""), statement)];
    }
    const use = isOfBenchmark(text) ? ruledOutUse(statement) : undefined;
    return use ? [entry(use, statement)] : [];
  });
  return {
    "purpose_and_intended_users.audience": distinctEntries(audience).slice(0, 4),
    "purpose_and_intended_users.out_of_scope_uses": distinctEntries(ruledOut).slice(0, 4),
  };
}
