import { FIELD_PATHS, FIELDS, type FieldPath } from "../../../core/card/fields.js";
import type { Corpus } from "../../../core/corpus.js";
import type { Draft } from "../../../core/draft.js";
import { distinctEntries, type Entry, type FieldEntries, toDraft } from "../entries.js";
import { overlaps } from "./evidence.js";
import { formOf } from "./prompt.js";
import type { Answers } from "./read-lines.js";

const MAX_WORDS = 80;
/** The lines that a reply must get right, with none wrong, for its silence on a field to be believed. */
const LINES_TO_EARN_TRUST = 3;

const wordsIn = (entries: Entry[]): number => entries.reduce((sum, { text }) => sum + text.split(" ").length, 0);

/** The draft that was written without an LLM, as the LLM's answers replace its prose field by field. */
export class MergedDraft {
  private readonly fields: FieldEntries = {};

  constructor(
    plain: Draft,
    private readonly corpus: Corpus,
  ) {
    for (const { field, statement, spans } of plain.citations) {
      (this.fields[field] ??= []).push({ text: statement, spans });
    }
  }

  isEmpty(field: FieldPath): boolean {
    return !this.fields[field]?.length;
  }

  /** Answers how many of the LLM's lines went into the card. */
  take({ entries, refused }: Answers): number {
    const trusted = refused === 0 && [...entries.values()].flat().length >= LINES_TO_EARN_TRUST;
    const before = { ...this.fields };
    for (const [field, written] of entries) {
      const mayEmpty = trusted && !FIELDS[field].essential;
      if (written.length > 0 || mayEmpty) this.fields[field] = before[field]?.filter((line) => this.isTypedFact(line));
    }
    let taken = 0;
    for (const [field, written] of entries) {
      const facts = this.fields[field] ?? [];
      const lines: Entry[] = [];
      for (const line of written) {
        if (this.isNew(field, line) && (lines.length === 0 || wordsIn([...lines, line, ...facts]) <= MAX_WORDS))
          lines.push(line);
      }
      const onlyRepeated = written.length > 0 && lines.length === 0;
      this.fields[field] = onlyRepeated
        ? before[field]?.filter((line) => facts.includes(line) || this.isNew(field, line))
        : [...lines, ...facts];
      taken += lines.length;
    }
    return taken;
  }

  toDraft(): Draft {
    return toDraft(this.fields);
  }

  private isTypedFact({ spans }: Entry): boolean {
    return this.corpus.facts.some(
      (fact) => !fact.inProse && fact.kind !== "description" && spans.some((span) => overlaps(span, fact)),
    );
  }

  /** A sentence may stand in one field only. A phrase, such as "mathematics", may suit two. */
  private isNew(field: FieldPath, line: Entry): boolean {
    const rivals = (formOf(field) === "text" ? FIELD_PATHS : [field]).flatMap((path) => this.fields[path] ?? []);
    return distinctEntries([...rivals, line]).length > distinctEntries(rivals).length;
  }
}
