import type { Command } from "commander";
import type { GenerateOptions } from "../actions/generate.js";
import { withSourceOptions } from "../source-options.js";

const FORMS = `
A benchmark can be named as:
  hellaswag                 a bare name
  unitxt:cards.mmlu         a Unitxt card, family of cards or benchmark
  hf:openai/gsm8k           a Hugging Face data set
  lm-eval:commonsense_qa    an lm-evaluation-harness task, group or tag
  arxiv:1905.07830          a paper
  eee:path                  Every Eval Ever results
  a Hub or paper URL, a local PDF, or a local folder of sources`;

export function register(program: Command): void {
  const command = program
    .command("generate")
    .description("write a benchmark's card and check every statement")
    .argument("<benchmark>");
  withSourceOptions(command)
    .option("--out <dir>", "where to write the card (default: out/<id>)")
    .option("--strict", "exit with 1 if anything needs a person")
    .option("--json", "print the report as JSON")
    .addHelpText("after", FORMS)
    .action(async (benchmark: string, options: GenerateOptions) => {
      await (await import("../actions/generate.js")).generate(benchmark, options);
    });
}
