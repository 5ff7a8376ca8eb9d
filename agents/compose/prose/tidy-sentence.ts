import { escapeRegExp } from "../../../core/text/clean.js";
import { capitalise } from "../../../core/text/phrases.js";
import { pointsElsewhere, stripReferences } from "./strip-references.js";
import { inThirdPerson } from "./third-person.js";

export interface Tidied {
  text: string;
  /** It points back, with "this" or "they", and so makes sense only after the sentence that it follows. */
  leans: boolean;
}

/** What the words at the start of a sentence stand for, where the text before it makes that plain. */
export interface Antecedents {
  /** For "It" and "This is". */
  it?: string;
  /** For "They" and "These are". */
  they?: string;
  /** For a score that the sentence ends on, without saying what it measures. */
  metric?: string;
}

const SHORTEST = 4;
const LONGEST = 52;

const CONNECTIVE =
  /^(?:(?:However|Additionally|Moreover|Furthermore|Further|Finally|Lastly|Last|First|Firstly|Second|Secondly|Third|Next|Then|Thus|Therefore|Hence|Specifically|More (?:specifically|broadly)|Concretely|Overall|Similarly|Likewise|Importantly|Notably|Crucially|Interestingly|Surprisingly|Unfortunately|Indeed|Instead|Alternatively|Subsequently|Put another way|In other words|Simultaneously|Also|Here|Nevertheless|Nonetheless|Consequently|Accordingly|Meanwhile|Still|Yet|But|And|So|Again|Briefly|Formally|In (?:addition|particular|contrast|summary|short|fact|general|practice|the end)|As (?:such|a result|a consequence|expected)|That is|On the other hand|To (?:this|that) end|To do (?:so|this)|For this (?:reason|purpose)|In this (?:paper|work|study|article))(?:, | (?=we |the |our ))|(?:Yet|But|And) |(?:We )?[Nn]ote that |It is (?:important|worth) (?:to note|noting) that )/;
/** An opening phrase that leans on the sentence before: "To address these issues, …". */
const LEANING_OPENER =
  /^(?:To|In order to|For|With|Given|Motivated by|Based on|Using|Towards?|Because of|Due to) [^,]{0,40}\b(?:this|these|that|those|such)\b(?! (?:data ?set|benchmark))[^,]{0,30}, /;
const PRESENTS = "(?:introduc|present|propos|creat|releas|construct|develop|buil[dt]|design|contribut)(?:e|es|ed|s)?";
const INTRODUCTION = new RegExp(
  String.raw`^(?:.{0,140}?\b[Ww]e (?:\w+ )?${PRESENTS}|This (?:paper|work) ${PRESENTS}|.{0,140}?\bby (?:presenting|introducing)|We \w+ this (?:via|with|by|through|using)) ((?:the )?\p{Lu}[^,:]{1,90}?)(?:,|:| [–—-]) (an? .+)$`,
  "u",
);
/** A sentence about the paper itself. */
const SIGNPOST =
  /\b[Ww]e (?:\w+ )?(?:describe|discuss|detail|outline|summari[sz]e|illustrate|list|visuali[sz]e|plot|show (?!that)|refer|leave)|^In this section/;
/** "These tasks" need no antecedent on a card that is about them. */
const SELF_EVIDENT =
  /\b(?:[Tt]hese (?:tasks|questions|problems|examples|prompts|statements|data)|[Tt]his (?:corpus|data))\b/g;
/** A sentence that announces something and does not say it, or that lost its end with a citation. */
const SAYS_NOTHING =
  /\b(?:[Ww]e|authors) will\b|\bshall (?:soon )?see\b|\b(?:a few|several|some|certain|a number of|the following) (?:\w+ ){0,2}(?:limitations|caveats|drawbacks)\b[^:,]*$|\bfollowing paper\b|\b(?:as|in|by|of|from|to|following|see|and)\.$/;
/** A README often opens with a description that has no verb. */
const BARE_DESCRIPTION = /^An? (?:[\w-]+ ){0,3}(?:data ?set|benchmark|collection|corpus)\b/;
/** Or with its name and that description: "TideQA, a benchmark of tide questions." */
const BARE_APPOSITION = /^([^,]{2,60}), (an? (?:[\w-]+ ){0,3}(?:data ?set|benchmark|collection|corpus)\b[^,]*)$/;
const FINITE_VERB = /^(?:(?! that | which ).){0,200}? (?:is|are|was|were|has|have) /;
/** "That works well to this end: the data set is…" says it all after the colon. */
const LEANING_LEAD_IN =
  /^[^:]{0,80}\b(?:this|these)\b[^:]{0,30}: (?=the (?:resulting |final )?(?:data ?set|benchmark)\b)/;
const LEANING_START =
  /^(?:This|That|These|Those|It(?! is \w+ (?:that|to|for)\b)|Its|They|Their|Such|Both|Neither|Either|Another|Others?|The (?:same|other|first|second|third|rest|remaining|remainder|former|latter|result(?:ing(?! (?:data ?set|benchmark)))?)\b|One (?:is|reason)|What is more|For (?:example|instance)|Otherwise|Rather|Together)\b/;
const LEANING_INSIDE =
  /\bthe (?:former|latter)\b|^The authors (?:\w+ ){1,2}them\b|\binstead\.$|\b(?:this|these)(?=[,.]| (?:is|are|was|were|has|have|can|may|by|via|with|in|to|as|for|means|would|could|does|case|way|issues?|problem|approach|setting|end|process|subset|limitations?)\b)/i;
const POINTS_AROUND =
  /\b(?:the following(?![^.]*: \S)|as follows|aforementioned|(?:the|described|shown|listed|given|see|mentioned|discussed|dataset) (?:above|below|earlier|here)|explained here|this (?:section|table|figure|experiment|analysis))\b|\bours\b/i;
const DEBRIS =
  /[{}\\|^∈∑∏√∀→←⊂≜†‡•\uFFFD]|\bhttps?:|www\.|\w@\w+\.\w|\s[+*/]\s[^\d]|\b[a-z] [a-z] [a-z]\b|\.\.\.|…|\(\s*\)|\?/u;
/** A list's label and its gloss: "The corpus, containing many sentences." */
const NO_MAIN_VERB = /^(?:The|An?) (?:[\w-]+ ){0,3}[\w-]+, \w+ing [^,]+$/;
const STARTS_A_SENTENCE = /^[\p{Lu}\d“"]|^\p{Ll}\p{Lu}/u;

function withoutOpeners(sentence: string): string {
  const shorter = sentence.replace(CONNECTIVE, "").replace(LEANING_OPENER, "").replace(LEANING_LEAD_IN, "");
  return shorter === sentence ? sentence : withoutOpeners(capitalise(shorter));
}

function withAntecedents(sentence: string, { it, they, metric }: Antecedents): string {
  return sentence
    .replace(/^(?:It(?= (?!is \w+ (?:that|to|for)\b))|This(?= is an? ))/, (word) => it ?? word)
    .replace(/^(?:Its|((?:Although|Though|While) )its)(?= )/, (words, opener = "") => (it ? `${opener}${it}'s` : words))
    .replace(BARE_DESCRIPTION, (words) =>
      it && !FINITE_VERB.test(sentence) ? `${it} is ${words.replace("A", "a")}` : words,
    )
    .replace(SELF_EVIDENT, (words) => words.replace(/^(t)h\w+/i, "$1he"))
    .replace(/\bthe above (?=\w)/, "the ")
    .replace(/^(?:They(?= )|These(?= (?:are|were) ))/, (word) => they ?? word)
    .replace(/(?<= \d{1,3}\.\d{1,3})\.$/, (stop) => (metric && !sentence.includes(metric) ? ` ${metric}.` : stop));
}

function withCopula(sentence: string, name: string): string {
  const [, subject, description] = BARE_APPOSITION.exec(sentence) ?? [];
  return subject === name && !FINITE_VERB.test(sentence) ? `${name} is ${description}` : sentence;
}

/** Drops a trailing clause that only adds to a sentence, if the sentence is too long for a card. */
function shortened(sentence: string): string {
  if (sentence.split(" ").length <= LONGEST) return sentence;
  const cut = sentence.search(/(?<=^.{60,400})(?:; |, (?:which|where|and (?:the|they)) )/);
  return cut < 0 ? sentence : `${sentence.slice(0, cut)}.`;
}

/** Mends what copying from a PDF leaves in a README: "sig- nature", "sets,so". */
function mended(sentence: string): string {
  return sentence
    .replace(/(?<=\p{Ll}{2})- (?!and |or |to )(?=\p{Ll}{2})/gu, "")
    .replace(/(?<=\p{Ll}{2},)(?=\p{Ll}{2})/gu, " ");
}

function isWhole(sentence: string): boolean {
  const words = sentence.split(" ").length;
  const unnumbered = sentence.replace(/(?<=[:;,] (?:and )?)\d\) /g, "");
  const balanced = unnumbered.split("(").length === unnumbered.split(")").length;
  const closed = STARTS_A_SENTENCE.test(sentence) && /[.!][”"’)]?$/.test(sentence);
  const clean =
    !SAYS_NOTHING.test(sentence) &&
    !NO_MAIN_VERB.test(sentence) &&
    !DEBRIS.test(sentence) &&
    !POINTS_AROUND.test(sentence) &&
    !pointsElsewhere(sentence);
  return words >= SHORTEST && words <= LONGEST && balanced && closed && clean;
}

/** Small capitals come out of a PDF in any letter case. An ordinary word that spells the name is left alone. */
function withOwnSpelling(sentence: string, name: string): string {
  const spellings = new RegExp(String.raw`(?<![\p{L}\d])${escapeRegExp(name)}(?![\p{L}\d])`, "giu");
  return capitalise(sentence).replace(spellings, (found, at) => (at === 0 || /.\p{Lu}/u.test(found) ? name : found));
}

/** A source's sentence as a card would put it, or `undefined` if it cannot be understood outside its document. */
export function tidySentence(sentence: string, name: string, antecedents: Antecedents = {}): Tidied | undefined {
  if (!STARTS_A_SENTENCE.test(sentence) || SIGNPOST.test(sentence)) return undefined;
  const direct = withoutOpeners(capitalise(stripReferences(mended(sentence)))).replace(INTRODUCTION, "$1 is $2");
  const reported = shortened(inThirdPerson(withAntecedents(withCopula(direct, name), antecedents), name));
  const text = withOwnSpelling(reported, name);
  return isWhole(text) ? { text, leans: LEANING_START.test(text) || LEANING_INSIDE.test(text) } : undefined;
}
