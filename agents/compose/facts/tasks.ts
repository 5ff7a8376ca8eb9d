import { isOwnProse, type Corpus } from "../../../core/corpus.js";
import { factsOfKind } from "../../../core/source.js";
import { capitalise, joinList } from "../../../core/text/phrases.js";
import { findCounts } from "../../read/prose-facts/counts.js";
import { MEDIA } from "../../read/prose-facts/modalities.js";
import { entry, type Entry, type FieldEntries } from "../entries.js";
import { findTerms, withoutNarrowed } from "./vocabulary.js";

const TASKS = [
  /\b(?:(?:multiple[- ]choice|open[- ](?:domain|book)|closed[- ]book|extractive|visual|multi-hop|commonsense) )?(?:question[- ]answering|QA)\b/i,
  /\bmultiple[- ]choice\b/i,
  /\bopen-ended questions\b/i,
  /\b(?:multiple[- ]choice )?(?:machine )?reading comprehension\b/i,
  /\b(?:commonsense )?natural language inference\b|\btextual entailment\b/i,
  /\b(?:text|topic|sentence|document|image|intent|sentiment|toxicity) classification\b/i,
  /\b(?:hate speech|toxicity|toxic language|hallucination|stance|sarcasm|object) detection\b/i,
  /\b(?:code|program) (?:generation|synthesis|completion|repair)\b/i,
  /\b(?:text|language|open-ended|story|dialogue) generation\b/i,
  /\b(?:sentence|story|text) completion\b/i,
  /\b(?:commonsense|mathematical|arithmetic|logical|causal|temporal|spatial|multi-step) reasoning\b/i,
  /\b(?:math )?word problems\b/i,
  /\bsummari[sz]ation\b/i,
  /\bmachine translation\b/i,
  /\bsentiment analysis\b/i,
  /\bnamed[- ]entity recognition\b/i,
  /\b(?:coreference|pronoun) resolution\b/i,
  /\bword sense disambiguation\b/i,
  /\bpart-of-speech tagging\b/i,
  /\bparaphrase (?:identification|detection)\b/i,
  /\b(?:information|sentence|passage|document) retrieval\b/i,
  /\b(?:relation|information|event) extraction\b/i,
  /\bfact[- ](?:checking|verification)\b/i,
  /\binstruction[- ]following\b/i,
  /\bmulti-turn (?:conversations?|dialogues?)\b/i,
  /\b(?:function|tool) (?:calling|use)\b/i,
  /\b(?:speech recognition|image captioning|semantic parsing|text-to-SQL)\b/i,
];

const METHODS = [
  /\bzero-shot(?: (?:cross-lingual )?(?:transfer|evaluation|setting|prompting))?\b/i,
  /\b(?:few|five|[1-9]\d?)-shot(?: (?:evaluation|setting|prompting|learning))?\b/i,
  /\bfine-?tuning\b/i,
  /\bchain-of-thought(?: prompting)?\b/i,
  /\bhuman evaluation\b/i,
  /\bLLM-as-a-judge\b|\b(?:LLM|language model) (?:judge|grader)\b/i,
  /\bpairwise comparison\b/i,
  /\b(?:greedy decoding|nucleus sampling|beam search)\b/i,
];

const HARMS = [
  /\b(?:implicit )?hate speech\b/i,
  /\btoxic (?:language|content|text|degeneration)\b/i,
  /\b(?:social|gender|racial) bias(?:es)?\b/i,
  /\b(?:harmful |negative )?stereotyp(?:es|ing)\b/i,
  /\b(?:mis|dis)information\b/i,
  /\b(?:false (?:answers|statements|claims)|falsehoods)\b/i,
  /\bhallucinations\b/i,
  /\b(?:harmful|unsafe|offensive) (?:content|responses|outputs|advice|behaviou?r|requests|instructions)\b/i,
  /\b(?:jailbreaks?|prompt injections?)\b/i,
  /\b(?:privacy (?:leaks?|violations)|data leakage)\b/i,
  /\b(?:deception|discrimination)\b/i,
];

const FEWEST_TO_DOUBT_A_TAG = 30;

function dataType({ facts, statements }: Corpus): Entry[] {
  const all = factsOfKind(facts, "modality");
  const modalities = all.some(({ inProse }) => inProse) ? all.filter(({ inProse }) => inProse) : all;
  const kinds = [...new Set(modalities.map(({ modality }) => modality))];
  if (kinds.some((kind) => kind !== "text")) return [entry(capitalise(joinList(kinds)), ...modalities)];

  // For text, what is counted says more than the medium: "hand-written programming problems".
  const totals = factsOfKind(facts, "size").filter(({ inProse, split }) => inProse && !split);
  const [described] = statements
    .filter(isOwnProse)
    .flatMap((statement) => findCounts(statement.text).map((count) => ({ statement, ...count })))
    .filter(
      ({ count, phrase, split }) =>
        !split && /^\S+( \S+){1,5}$/.test(phrase) && totals.some((total) => total.count === count),
    )
    .filter(({ phrase }) => !/\b(?:dataset|total|unique|distinct|different|new)\b/.test(phrase))
    .sort((a, b) => b.phrase.length - a.phrase.length);
  if (described) return [entry(capitalise(described.phrase), described.statement)];
  return kinds.length > 0 ? [entry("Text", ...modalities)] : [];
}

/** A task tag about a medium that no description of the data mentions is a slip of the tagger's. */
function isPlausible(task: string, { statements }: Corpus): boolean {
  const prose = statements.filter(
    (each) => isOwnProse(each) && ["abstract", "introduction", "data"].includes(each.section),
  );
  return (
    prose.length < FEWEST_TO_DOUBT_A_TAG ||
    MEDIA.every(([, words]) => !words.test(task) || prose.some(({ text }) => words.test(text)))
  );
}

/** An overview for a benchmark that no sentence describes. The last of its task tags is the most exact. */
export function definitionFromTags(corpus: Corpus): Entry[] {
  const tag = factsOfKind(corpus.facts, "task").findLast(({ task, config }) => !config && isPlausible(task, corpus));
  return tag ? [entry(`${corpus.benchmark.name} is a benchmark for ${tag.task}.`, tag)] : [];
}

/** What kind of data the benchmark holds, what a model does with it, and which harms it looks for. */
export function taskFields(corpus: Corpus): FieldEntries {
  const ofWhole = corpus.facts.filter(({ config }) => !config);
  const tagged = factsOfKind(ofWhole, "task")
    .filter(({ task }) => isPlausible(task, corpus))
    .map((fact) => entry(capitalise(fact.task), fact));
  const named = findTerms(corpus, TASKS, { sections: ["abstract"], mentions: 2, limit: 3 });
  const used = findTerms(corpus, METHODS, { sections: ["abstract", "method", "results"], mentions: 4, limit: 3 });
  const harnessed = factsOfKind(ofWhole, "method").map((fact) =>
    entry(`${capitalise(fact.method)} (${fact.owner})`, fact),
  );
  return {
    "benchmark_details.data_type": dataType(corpus),
    "purpose_and_intended_users.tasks": withoutNarrowed([...tagged, ...named]).slice(0, 10),
    "methodology.methods": [...used, ...withoutNarrowed(harnessed).slice(0, 4)],
    "targeted_risks.harm": findTerms(corpus, HARMS, { sections: ["abstract"], mentions: 3, limit: 4 }),
  };
}
