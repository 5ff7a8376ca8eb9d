import type { Passage, Statement } from "../../core/corpus.js";

/** About 150 tokens: a few sentences, which is what the embedding model and the cross-encoder read best. */
const PASSAGE_LENGTH = 650;
/** A passage shorter than this takes in the next paragraph of its section. */
const SHORT_PASSAGE = 200;

function belongsWith(group: Statement[], next: Statement): boolean {
  const last = group.at(-1);
  if (last?.source !== next.source || next.form === "heading") return false;
  if (last.form === "heading") return true;
  const length = group.reduce((sum, { text }) => sum + text.length, 0);
  if (length + next.text.length > PASSAGE_LENGTH) return false;
  if (last.block === next.block) return true;
  if (next.form === "row") return last.form === "caption";
  return length < SHORT_PASSAGE && last.form !== "row" && last.headings.at(-1) === next.headings.at(-1);
}

export function groupPassages(statements: Statement[]): Passage[] {
  const groups: [Statement, ...Statement[]][] = [];
  for (const statement of statements) {
    const group = groups.at(-1);
    if (group && belongsWith(group, statement)) group.push(statement);
    else groups.push([statement]);
  }
  return groups.map((group) => {
    const { source, start } = group[0];
    const text = group.map((statement) => statement.text).join(" ");
    return { id: `${source}:${start}`, source, start, end: (group.at(-1) ?? group[0]).end, text, statements: group };
  });
}
