import { FIELDS, isFieldPath } from "../../core/card/fields.js";
import {
  countVerdicts,
  type Evidence,
  type Finding,
  type Quote,
  type Report,
  type Verdict,
} from "../../core/report.js";
import type { SourceKind } from "../../core/source.js";
import { counted, formatCount } from "../../core/text/phrases.js";
import { fileNameOf } from "../../core/text/urls.js";

/** Best first, as they are listed to a reader. */
export const VERDICT_WORDS: Record<Verdict, { icon: string; word: string }> = {
  supported: { icon: "✓", word: "supported" },
  contradicted: { icon: "✗", word: "contradicted" },
  unsupported: { icon: "?", word: "unsupported" },
  unverified: { icon: "○", word: "not checked" },
};

export const FINDING_WORDS: Record<Finding["kind"], string> = {
  contradicted: "Contradicted",
  conflict: "Sources disagree",
  identity: "Source in doubt",
  unsupported: "Unsupported",
  omission: "Left out",
  missing: "Missing",
};

export const RELATION_WORDS: Record<Evidence["relation"], string> = {
  entails: "Backed by",
  contradicts: "Contradicted by",
  neutral: "Nearest passage",
};

const SOURCE_WORDS: Record<SourceKind, string> = {
  paper: "Paper",
  unitxt: "Unitxt",
  hub: "Hugging Face",
  "lm-eval": "lm-eval",
  results: "Results",
  web: "Web",
  file: "File",
};

export const RISKS_NOTE = "These are suggestions, not checked claims. Each comes with the words that prompted it.";

export const fieldLabel = (path: string): string => (isFieldPath(path) ? FIELDS[path].label : path);

/** A finding on one line. A conflict's message says what it is. */
export function findingLine({ kind, field, message }: Finding): string {
  return `${fieldLabel(field)}${kind === "conflict" ? "" : `, ${FINDING_WORDS[kind].toLowerCase()}`}: ${message}`;
}

export const cardTitle = ({ card, id }: Report): string => card.benchmark_details.name ?? id;

/** A source's short name: its kind, or its id where the card has several of that kind. */
export function sourceName({ sources }: Report, id: string): string {
  const source = sources.find((candidate) => candidate.id === id);
  if (!source) return id;
  if (source.kind === "file") return fileNameOf(source.uri) || id;
  const word = SOURCE_WORDS[source.kind];
  return sources.filter(({ kind }) => kind === source.kind).length > 1 ? `${word} (${id})` : word;
}

/** "Paper, 3 Data, page 4" */
export function quotePlace(report: Report, { source, section, page }: Quote): string {
  return [sourceName(report, source), section && `“${section}”`, page && `page ${page}`].filter(Boolean).join(", ");
}

export const shortRevision = (revision: string): string =>
  /^[\da-f]{20,}$/.test(revision) ? revision.slice(0, 10) : revision;

/** "31 claims: 29 supported, 2 not checked" */
export function verdictTally({ claims }: Report): string {
  const counts = countVerdicts(claims);
  const parts = Object.entries(VERDICT_WORDS).flatMap(([verdict, { word }]) => {
    const count = counts[verdict as Verdict];
    return count > 0 ? [`${formatCount(count)} ${word}`] : [];
  });
  return parts.length > 0 ? `${counted(claims.length, "claim")}: ${parts.join(", ")}` : "No claims were checked";
}

export const unreadSources = ({ warnings }: Report): string[] => [
  ...new Set(warnings.flatMap(({ unread }) => unread ?? [])),
];

/** Why fields are empty. Silence can be put down to the sources only when all of them were read. */
export function silenceNote(report: Report): string {
  if (report.sources.length === 0) return "No source was searched for answers to these.";
  const unread = unreadSources(report).length;
  if (unread === 0) return "No answer to these was found in the sources.";
  return `No answer to these was found in the sources that were read. ${counted(unread, "source")} could not be read, and may hold some.`;
}

export function modelsNote({ models, usage }: Report): string {
  const used = Object.entries(models).map(([role, name]) => `${name} (${role})`);
  const llm = usage.llm_calls > 0 ? `${counted(usage.llm_calls, "LLM call")}.` : models.llm ? "" : "No LLM was used.";
  return `${used.length > 0 ? `Models: ${used.join(", ")}.` : "No local model was used."} ${llm}`.trim();
}
