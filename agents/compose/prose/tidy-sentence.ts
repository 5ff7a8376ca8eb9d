import { capitalise } from "../../../core/text/phrases.js";
import { pointsElsewhere, stripReferences } from "./strip-references.js";

const SHORTEST = 4;
const LONGEST = 52;

const CONNECTIVE =
  /^(?:(?:However|Additionally|Moreover|Furthermore|Further|Finally|Lastly|First|Firstly|Second|Secondly|Third|Next|Then|Thus|Therefore|Hence|Specifically|More specifically|Concretely|Overall|Similarly|Likewise|Importantly|Notably|Crucially|Interestingly|Surprisingly|Indeed|Instead|Also|Here|Nevertheless|Nonetheless|Consequently|Accordingly|Meanwhile|Still|Yet|But|And|So|Again|Briefly|Formally|In (?:addition|particular|contrast|summary|short|fact|general|practice|the end)|As (?:such|a result|expected)|That is|On the other hand|To (?:this|that) end|To do (?:so|this)|For this (?:reason|purpose)|In this (?:paper|work|study|article|section))(?:, | (?=we |the |our ))|(?:We )?[Nn]ote that |It is (?:important|worth) (?:to note|noting) that )/;
/** An opening phrase that leans on the sentence before: "To address these issues, …". */
const LEANING_OPENER =
  /^(?:To|In order to|For|With|Given|Motivated by|Based on|Using|Towards?|Because of|Due to) [^,]{0,40}\b(?:this|these|that|those|such)\b(?! (?:data ?set|benchmark))[^,]{0,30}, /;
const PRESENTS = "(?:introduce|present|propose|create|release|construct|develop|build|design|describe|contribute)[sd]?";
const INTRODUCTION = new RegExp(
  String.raw`^(?:.{0,140}?\b[Ww]e (?:\w+ )?${PRESENTS}|This (?:paper|work) ${PRESENTS}|.{0,140}?\bby (?:presenting|introducing)|We \w+ this (?:via|with|by|through|using)) ((?:the )?\p{Lu}[^,:]{1,90}?)(?:,|:| [–—-]) (an? .+)$`,
  "u",
);
const OWN_WORK =
  /\b(?:[Oo]ur|[Tt]his) (?:new |proposed |final |resulting )?(?:data ?set|benchmark|corpus|test(?! (?:set|split|data|example|question|case|suite|time)))\b/g;
const DANGLING_START =
  /^(?:This|That|These|Those|It|Its|They|Their|Them|Such|Both|Neither|Either|Another|Others?|The (?:same|other|first|second|third|rest|remaining|former|latter|result)|One (?:is|reason)|For (?:example|instance)|E\.g|Which|Otherwise|Rather|Together)\b/;
const DANGLING_INSIDE =
  /\b(?:the (?:former|latter|following|above)|as follows|aforementioned|(?:described|shown|listed|given|see|mentioned|discussed) (?:above|below|earlier|next|here)|this (?:section|table|figure|experiment|analysis|case|way|issue|problem|approach|setting|end|process)|this(?=[,.]| (?:is|was|has|can|may|by|via|with|in|to|as|for|means|would|could|does)\b))\b/i;
const DEBRIS = /[{}\\|^_∈∑∏√∀→←⊂≜†‡•\uFFFD]|\bhttps?:|www\.|\s[=+*/]\s[^\d]|\b[a-z] [a-z] [a-z]\b|\.\.\.|…|\(\s*\)|\?/u;

function withoutOpeners(sentence: string): string {
  const shorter = capitalise(sentence.replace(CONNECTIVE, "").replace(LEANING_OPENER, ""));
  return shorter === sentence ? sentence : withoutOpeners(shorter);
}

function inThirdPerson(sentence: string, name: string): string {
  return sentence
    .replace(/^We (?:\w+ )?(?:find|found|show|showed|observe|observed|see|note) that /, "")
    .replace(OWN_WORK, () => name)
    .replace(/\b[Ww]e (?:also|then|further|additionally|thus|therefore|instead|now|next|first|finally)\b/g, "we")
    .replace(/\b[Ww]e\b|(?<![\p{L}.])us\b/gu, "the authors")
    .replace(/\bour own\b/g, "their own")
    .replace(/\b[Oo]ur (?=goal|aim|hope|view|knowledge|intention|work|stud|analys|experiment)/g, "the authors' ")
    .replace(/\b[Oo]ur\b/g, "the")
    .replace(/\bourselves\b/g, "themselves")
    .replace(/ in this (?:paper|work|study|article)\b/g, "")
    .replace(/\b[Tt]his (?=paper|work|study|task\b)/g, "the ")
    .replace(/(?<=\bthe authors\b.*)\bthe authors\b/g, "they")
    .replace(/\ban? (?:new|novel),? (?=(\p{L}))/gu, (_, next: string) => (/[aeio]/i.test(next) ? "an " : "a "));
}

/** Drops a trailing clause that only adds to a sentence, if the sentence is too long for a card. */
function shortened(sentence: string): string {
  if (sentence.split(" ").length <= LONGEST) return sentence;
  const cut = sentence.search(/(?<=^.{60,400})(?:; |, (?:which|where|and (?:the|they)) )/);
  return cut < 0 ? sentence : `${sentence.slice(0, cut)}.`;
}

function standsAlone(sentence: string): boolean {
  const words = sentence.split(" ").length;
  const balanced = sentence.split("(").length === sentence.split(")").length;
  const whole = /^[\p{Lu}\d“"]|^\p{Ll}\p{Lu}/u.test(sentence) && /[.!][”"’)]?$/.test(sentence);
  const leans = DANGLING_START.test(sentence) || DANGLING_INSIDE.test(sentence) || pointsElsewhere(sentence);
  return (
    words >= SHORTEST &&
    words <= LONGEST &&
    balanced &&
    whole &&
    !leans &&
    !DEBRIS.test(sentence) &&
    !/\bours\b/.test(sentence)
  );
}

/**
 * A source's sentence as a card would put it, or `undefined` if it cannot be understood away from its paragraph.
 * `itIsTheBenchmark` says that an opening "It" stands for the benchmark.
 */
export function tidySentence(sentence: string, name: string, itIsTheBenchmark = false): string | undefined {
  if (!/^[\p{Lu}\d“"]|^\p{Ll}\p{Lu}/u.test(sentence)) return undefined;
  let text = withoutOpeners(stripReferences(sentence)).replace(INTRODUCTION, "$1 is $2");
  if (itIsTheBenchmark) text = text.replace(/^It(?= )/, () => name);
  text = shortened(inThirdPerson(text, name));
  if (!text.startsWith(name)) text = capitalise(text);
  return standsAlone(text) ? text : undefined;
}
