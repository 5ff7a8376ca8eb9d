import type { SourceStatement } from "./statements.js";

const NAME = String.raw`(?:\p{Lu}|\p{Ll}(?=\p{Lu}))[\p{L}\d]*(?:-[\p{Lu}\d][\p{L}\d]*)*`;
const NAMES = String.raw`${NAME}(?: ${NAME}){0,3}`;
const CITATION = String.raw` ?(?:\([^()]{0,80}(?:19|20)\d\d[a-z]?[^()]{0,80}\)|\[[^\][]{1,40}\])`;
const DATASET_NOUN = String.raw`(?:data ?sets?|benchmarks?|corpus|corpora|test sets?)`;

const CALLED_A_DATASET = [
  new RegExp(String.raw`\b(${NAMES})(?:${CITATION})? ${DATASET_NOUN}\b`, "gu"),
  new RegExp(String.raw`\b(${NAMES})(?:${CITATION})?,? (?:is |was )?an? (?:[\p{L}-]+ ){0,4}${DATASET_NOUN}\b`, "gu"),
  new RegExp(String.raw`\b(?:successor to|predecessor,?|variant of|extension of) (?:the )?(${NAMES})`, "gu"),
];
const LISTED_AS_DATASETS = new RegExp(
  String.raw`${DATASET_NOUN},? \(?(?:such as|like|including|e\.g\.,?) ((?:(?:the )?${NAMES}(?:${CITATION})?(?:,? (?:and|or) |, )?){1,10})`,
  "gu",
);
const CITED = new RegExp(String.raw`\b(${NAMES})${CITATION}`, "gu");
const CALLED_A_MODEL = new RegExp(
  String.raw`\b(${NAME})(?:${CITATION})?(?:-based|-[Ll]arge|-[Bb]ase| (?:[\p{Ll}-]+ )?(?:models?|baselines?|embeddings|encoder|classifier|architecture|optimizer|achieves|outperforms|performs))\b`,
  "gu",
);
const ORDINARY_OPENER =
  /^(?:(?:The|This|These|Those|Our|Their|A|An|In|On|For|While|Both|Like|Unlike|Most|Many|Some|Other|Several|Each|All|Such|Existing|Previous|Recent|New|Similarly|Although|However)(?: |$))+/;
/** Short forms of the field that name a task or a method, not a data set. */
const JARGON =
  /^(?:NL[PIUG]|QA|AI|ML|L?LMs?|MT|NER|POS|IR|RC|MRC|MCQ|API|RLHF|English|Table|Figure|Section|Appendix)s?$/;

/** A coined word: an acronym, or one with a capital or a digit inside. */
function isCoined(name: string): boolean {
  return /[\p{L}\d]-?\p{Lu}|\p{L}\d/u.test(name);
}

function namesIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => (match[1] ?? "").replace(ORDINARY_OPENER, ""));
}

function candidatesIn({ text, section }: SourceStatement): string[] {
  const called = CALLED_A_DATASET.flatMap((pattern) => namesIn(text, pattern));
  const listed = namesIn(text, LISTED_AS_DATASETS).flatMap((list) =>
    namesIn(list.replace(new RegExp(CITATION, "gu"), ""), new RegExp(`(${NAMES})`, "gu")),
  );
  const aboutDatasets = ["related-work", "introduction"].includes(section) && new RegExp(DATASET_NOUN).test(text);
  const cited = aboutDatasets ? namesIn(text, CITED).filter((name) => isCoined(name)) : [];
  return [...called.filter((name) => isCoined(name) || name.includes(" ")), ...listed, ...cited];
}

/** The other data sets and benchmarks that the sources name, as far as their own wording shows. */
export function findOtherDatasets(statements: SourceStatement[], target: RegExp): string[] {
  const prose = statements.filter(({ form }) => form !== "row" && form !== "heading");
  const models = new Set(prose.flatMap(({ text }) => namesIn(text, CALLED_A_MODEL)));
  const names = prose.flatMap(candidatesIn).filter((name) => name.length >= 3 && !JARGON.test(name));
  return [...new Set(names)].filter((name) => !target.test(name) && !models.has(name));
}
