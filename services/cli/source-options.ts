import type { Command } from "commander";
import type { BenchmarkRequest } from "../../core/benchmark.js";
import { collect } from "./flag-values.js";

export interface SourceFlags {
  paper?: string;
  hub?: string;
  source?: string[];
}

/** The options that pin or add sources. */
export function withSourceOptions(command: Command): Command {
  return command
    .option("--paper <paper>", "use this paper: an arXiv id, a URL or a file")
    .option("--hub <id>", "use this Hugging Face data set")
    .option("--source <file-or-url>", "also read this PDF, Markdown, text or HTML (repeatable)", collect);
}

export function requestFor(benchmark: string | undefined, { paper, hub, source }: SourceFlags): BenchmarkRequest {
  return { benchmark, paper, hub, sources: source };
}
