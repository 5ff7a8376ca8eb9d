import { distance } from "fastest-levenshtein";
import type { Corpus } from "../../../core/corpus.js";
import { factsOfKind } from "../../../core/source.js";
import { slugify } from "../../../core/text/clean.js";
import { anyNamePattern } from "../../read/naming.js";
import { entry, type Entry } from "../entries.js";

const MOST_SIMILAR = 8;
const LONG_NAME = 16;
const COMPARES =
  /\b(?:similar(?:ly)?|like|unlike|compar\w+|contrast|than|differs?|successor|predecessor|inspired|follow(?:s|ing)|extends?|styled|previous|prior|existing|related|other (?:data ?sets|benchmarks)|benchmarks)\b/i;
const IS_AN_INGREDIENT =
  /\b(?:(?:pre-?)?train(?:ed|ing)? on|fine-?tun\w+ on|(?:drawn|taken|sourced|extracted|collected|sampled|selected|passages?|text|captions|concepts?) (?:from|in)|based on) (?:the )?$/i;

/** One letter tells short names apart, such as MNLI and QNLI, and so does a digit. In a long name it is a slip. */
function isMisspelling(name: string, other: string): boolean {
  return name.length >= LONG_NAME && !/\d/.test(name + other) && distance(name, other) === 1;
}

/** The data sets that the sources set this one beside. One that it was built from, or trained on, is not a peer. */
export function similarBenchmarks({ statements, otherDatasets, systems, facts }: Corpus): Entry[] {
  const members = new Set(factsOfKind(facts, "members").flatMap(({ members }) => members.map(slugify)));
  const anyName = anyNamePattern(
    otherDatasets.filter((name) => !systems.includes(name)),
    "g",
  );
  const tallies = new Map<string, { weight: number; best: number; entry: Entry }>();
  for (const statement of statements.filter(
    ({ form, section }) => ["sentence", "item", "row"].includes(form) && section !== "citation",
  )) {
    const { text, section, aside } = statement;
    const setting =
      section === "related-work" || statement.row?.cells[0]?.match(anyName)
        ? 1
        : ["abstract", "introduction"].includes(section)
          ? 0.5
          : 0;
    for (const { 0: name, index } of text.matchAll(anyName)) {
      const stated = (setting + (COMPARES.test(text) ? 0.75 : 0)) * (aside && !statement.row ? 0.6 : 1);
      const before = text.slice(0, index);
      const weight = IS_AN_INGREDIENT.test(before) ? -1.5 : /\b(?:from|using) (?:the )?$/.test(before) ? -0.5 : stated;
      const tally = tallies.get(name) ?? { weight: 0, best: 0, entry: entry(name, statement) };
      tallies.set(name, {
        weight: tally.weight + weight,
        best: Math.max(tally.best, weight),
        entry: weight > tally.best ? entry(name, statement) : tally.entry,
      });
    }
  }
  return [...tallies.values()]
    .filter(({ weight, best, entry: { text } }) => weight >= 1 && best >= 0.75 && !members.has(slugify(text)))
    .sort((a, b) => b.weight - a.weight)
    .map((tally) => tally.entry)
    .filter(({ text }, at, all) => !all.slice(0, at).some((likelier) => isMisspelling(text, likelier.text)))
    .slice(0, MOST_SIMILAR);
}
