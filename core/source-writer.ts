import type { Fact, FactValue } from "./source.js";
import { oneLine } from "./text/clean.js";

/** Builds a source's Markdown out of plain sentences, keeping the span of every fact that they state. */
export class SourceWriter {
  text = "";
  readonly facts: Fact[] = [];
  /** The end of the last sentence that was written, whether or not it states a fact. */
  metadataEnd = 0;

  constructor(private readonly source: string) {}

  heading(title: string, level = 2): void {
    this.markdown(`${"#".repeat(level)} ${oneLine(title)}`);
  }

  /** Writes one sentence as its own paragraph. */
  sentence(sentence: string, ...facts: FactValue[]): void {
    const line = oneLine(sentence);
    const span = { source: this.source, start: this.text.length, end: this.text.length + line.length };
    this.facts.push(...facts.map((fact) => ({ ...fact, ...span })));
    this.metadataEnd = span.end;
    this.markdown(line);
  }

  markdown(block: string): void {
    if (block.trim() !== "") this.text += `${block.trim()}\n\n`;
  }
}
