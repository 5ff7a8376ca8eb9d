import { isOwnProse, type Corpus } from "../../../core/corpus.js";
import { factsOfKind } from "../../../core/source.js";
import { findNumbers } from "../../../core/text/numbers.js";
import { distinctEntries, entry, type Entry } from "../entries.js";

const MOST_LISTED = 45;
/** Of so few languages, those that are known are worth naming beside their number. */
const FEW = 5;
const WRITTEN_IN_CODE =
  /\b(?:problems|programs|tasks|functions|solutions|queries) (?:are )?(?:written )?in (Python|Java(?:Script)?|TypeScript|C\+\+|Rust|SQL)(?!\w)/;
const LANGUAGE_NOUN = /^ (?:[\p{L}-]+ ){0,2}?(?:language variants|languages)\b/u;

/** "122 language variants", where the abstract says how many there are. */
function statedCount({ statements }: Corpus): (Entry & { count: number }) | undefined {
  for (const statement of statements.filter((each) => isOwnProse(each) && each.section === "abstract")) {
    for (const { value, start, end } of findNumbers(statement.text)) {
      const noun = LANGUAGE_NOUN.exec(statement.text.slice(end))?.[0];
      if (noun && value > 1) return { ...entry(statement.text.slice(start, end) + noun, statement), count: value };
    }
  }
  return undefined;
}

function programmingLanguages({ statements }: Corpus): Entry[] {
  const own = statements.filter((each) => isOwnProse(each) && ["abstract", "data"].includes(each.section));
  return distinctEntries(
    own.flatMap(
      (statement) =>
        WRITTEN_IN_CODE.exec(statement.text)
          ?.slice(1, 2)
          .map((name) => entry(name, statement)) ?? [],
    ),
  );
}

/** Every language that a source gives, or their number where the list would be partial or too long to read. */
export function languageEntries(corpus: Corpus): Entry[] {
  const facts = factsOfKind(corpus.facts, "language").filter(({ config }) => !config);
  const listed = distinctEntries(facts.map((fact) => entry(fact.language, fact)));
  const stated = statedCount(corpus);
  const isSummedUp = stated && (listed.length > MOST_LISTED || listed.length < stated.count * 0.8);
  const natural = isSummedUp ? [stated, ...(stated.count <= FEW ? listed : [])] : listed;
  return [...natural, ...programmingLanguages(corpus)];
}
