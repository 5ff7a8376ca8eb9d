import { isOwnProse, type Corpus, type Statement } from "../../../core/corpus.js";
import { factsOfKind } from "../../../core/source.js";
import { slugify } from "../../../core/text/clean.js";
import { termsOf } from "../../../core/text/terms.js";
import { findDisagreements } from "../../read/disagreements.js";
import { anyNamePattern, anySystemPattern, namePattern } from "../../read/naming.js";
import { isCoined } from "../../read/other-names.js";
import { findCounts, ITEM_NOUN } from "../../read/prose-facts/counts.js";
import { findBackground } from "./background.js";
import { fieldLikelihoods } from "./field-likelihood.js";
import { digressionFinder, type Digression } from "./off-subject.js";
import { tidySentence, type Antecedents, type Tidied } from "./tidy-sentence.js";
import { PEOPLE } from "./topic.js";

/** A source sentence that could stand on the card. */
export interface Candidate extends Tidied {
  statement: Statement;
  /** The text with `NAME` for the benchmark, which is what topics are matched against. */
  pattern: string;
  terms: Set<string>;
  /** How many signs there are that it tells how some model was built or how it fared. */
  aboutModels: number;
  digression?: Digression;
  /** By field. */
  likelihoods: Map<string, number>;
  /** How good a sentence it is for any field. */
  merit: number;
}

/** Text that addresses the reader or a model is no description of a benchmark. */
const ADDRESSES_SOMEONE =
  /\b(?:you|your|please|let['’]s)\b|^(?:Ignore|Write|State|Say|Use|See|Run|Do not|Make sure)\b|\bI\b(?![.)])/i;
const MODEL_TALK =
  /\b(?:(?:out|under)perform\w*|fine-?tun\w*|pre-?train(?:ing (?:data|corp\w+)|ed on)|hyper-?param\w*|learning rate|epochs?|batch size|baselines?|achiev\w+|(?<!of model |of )performance|performs? (?:well|better|worse|poorly)|\d% accuracy|parameters|embeddings?|layers?|(?:evaluate|train|test) (?:several |a |the |our |all |these )?(?:\w+ )?models?|toolkit|implements?|model (?:analys[ei]s|variants|sizes?))\b/i;
const TRAINS_A_MODEL = /\b(?:model|classifier) (?:fine-?tuned|trained) (?:to|on)\b|^We fine-?tuned?\b/i;
const MODEL_HEADING = /\b(?:baselines?|models?|systems|training (?:set|data)|fine-?tun\w*|hyper-?parameters)\b/i;
/** A model that wrote or filtered the data is part of how the benchmark was made. */
const MODEL_MADE_THE_DATA =
  /\bto (?:create|generate|construct|build|filter)\b|\b(?:generated?|filtered|written|scored|label+ed) (?:\w+ ){0,3}(?:by|with|using|from)\b/i;
const SPELT_OUT = /^(?:The )?(?:(?:\p{Lu}\S*|of|for|and|in) ){1,10}\(NAME\)/u;
const DECLARES_METRIC = /\bmetric (?:here )?is (?:the )?([\w@ -]{2,30})\.$/;
const OPENS_WITH_ITEMS = new RegExp(String.raw`^(?:The|Our|These|All) (?:[\w-]+ )?(${ITEM_NOUN}|tasks)\b`);

function antecedentsOf(
  statement: Statement,
  previous: Statement | undefined,
  everyName: RegExp,
  name: string,
): Antecedents {
  if (previous?.block !== statement.block || previous.source !== statement.source) {
    return { it: statement.section === "abstract" && /^(?:This is|An?) /.test(statement.text) ? name : undefined };
  }
  const before = previous.text.replace(everyName, "NAME");
  // After a sentence with people in it, "they" may be those people.
  const mayBePeople =
    PEOPLE.test(before) || /^They (?:were|are) (?:asked|told|paid|instructed|shown)/.test(statement.text);
  const items = mayBePeople ? undefined : (OPENS_WITH_ITEMS.exec(before)?.[1] ?? findCounts(before)[0]?.unit);
  const isNamed =
    /^(?:The |We \w+ (?:the )?)?NAME|^(?:The|Our|This) (?:data ?set|benchmark)\b|NAME, an? [^,.]{1,60}\.$/.test(before);
  return { it: isNamed ? name : undefined, they: items && `The ${items}`, metric: DECLARES_METRIC.exec(before)?.[1] };
}

/** How much of a sentence the summaries say too: what makers repeat is what matters. */
function centrality(terms: Set<string>, summary: Set<string>): number {
  return Math.min(6, [...terms].filter((term) => summary.has(term)).length) / Math.max(12, terms.size * 0.8);
}

export function candidateSentences(corpus: Corpus): Candidate[] {
  const { benchmark, statements, sources } = corpus;
  const [target, everyName] = [namePattern(benchmark), namePattern(benchmark, "g")];
  const other = anyNamePattern(corpus.otherDatasets);
  const system = anySystemPattern(corpus.systems);
  const secondHand = new Set(
    sources.filter(({ kind, copiedFrom }) => copiedFrom ?? kind === "lm-eval").map(({ id }) => id),
  );
  const background = findBackground(statements, sources.find(({ kind }) => kind === "paper")?.id, target);
  const own = statements.filter((statement) => isOwnProse(statement) && !background.has(statement));
  const trainsAModel = new Set(
    own.filter(({ text }) => TRAINS_A_MODEL.test(text)).map(({ source, block }) => `${source}:${block}`),
  );
  const members = new Set(factsOfKind(corpus.facts, "members").flatMap((fact) => fact.members.map(slugify)));
  const summary = new Set(own.filter(({ section }) => section === "abstract").flatMap(({ text }) => termsOf(text)));

  // The size field gives both sides of a dispute. Elsewhere, one side alone would pass for the truth.
  const disputed = factsOfKind(
    findDisagreements(corpus).flatMap(({ sides }) => sides.map(({ fact }) => fact)),
    "size",
  );
  const digressionOf = digressionFinder(corpus);

  return own.flatMap((statement) => {
    const { index, block, headings, source, inAppendix } = statement;
    const antecedents = antecedentsOf(statement, statements[index - 1], everyName, benchmark.name);
    const tidied = ADDRESSES_SOMEONE.test(statement.text)
      ? undefined
      : tidySentence(statement.text, benchmark.name, antecedents);
    if (!tidied) return [];
    const { text } = tidied;
    const pattern = text.replace(everyName, "NAME").replace(SPELT_OUT, "NAME");
    const words = text.split(" ").length;
    const terms = new Set(termsOf(text));
    const namesSystem = system.test(text) && !MODEL_MADE_THE_DATA.test(text);
    const signs = [
      namesSystem,
      namesSystem && !target.test(text.slice(0, 40)),
      MODEL_TALK.test(text),
      trainsAModel.has(`${source}:${block}`) && /\btraining (?:set|data)\b/.test(text),
      trainsAModel.has(`${source}:${block}`),
      MODEL_HEADING.test(headings.at(-1) ?? ""),
    ];
    const aboutModels = signs.filter(Boolean).length;
    const namedMembers = new Set(
      text.split(/[ ,.;()]+/).filter((word) => isCoined(word) && members.has(slugify(word))),
    );
    const isDisputed = findCounts(text).some(({ count }) => disputed.some((size) => size.count === count));
    const merit =
      centrality(terms, summary) +
      (target.test(text) ? 0.3 : 0) +
      (headings.some((heading) => target.test(heading)) ? 0.4 : 0) -
      (other.test(text) ? 0.2 : 0) -
      (inAppendix ? 0.9 : 0) -
      (isDisputed ? 2 : 0) -
      (namedMembers.size === 1 && members.size > 2 ? 1.5 : 0) -
      (secondHand.has(source) ? 0.5 : 0) -
      (/\b(?:these|those|such|this)\b(?! as| kind)/.test(text) ? 0.5 : 0) -
      (/\b(?:also|again|then|instead|another)\b/.test(text) ? 0.25 : 0) -
      Math.max(0, words - 30) * 0.04 -
      Math.max(0, 10 - words) * 0.15;
    return [
      {
        ...tidied,
        statement,
        pattern,
        digression: digressionOf(pattern, headings) ?? (isDisputed ? "disputed" : undefined),
        terms,
        aboutModels,
        likelihoods: fieldLikelihoods(text),
        merit,
      },
    ];
  });
}
