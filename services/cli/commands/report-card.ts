import { Option, type Command } from "commander";
import type { ReportCardFlags } from "../actions/report-card.js";
import { collect, commaList, number } from "../flag-values.js";
import { withResultOptions } from "../result-options.js";

export function register(program: Command): void {
  withResultOptions(
    program
      .command("report-card")
      .description("describe how models behave on a topic, and check each statement on held-out items"),
  )
    .option(
      "--models <a,b,...>",
      "the models to report on; the rest still serve as the yardstick (default: all)",
      commaList,
    )
    .option("--compare <older,newer>", "show what changed between two versions of a model", commaList)
    .option("--profile-only", "write no prose, even if an LLM is set")
    .addOption(
      new Option("--form <form>", "the prose card's form (default: bullet)").choices([
        "bullet",
        "hierarchical",
        "paragraph",
      ]),
    )
    .option("--subtopic <name>", "a sub-topic for the writer to start from (repeatable)", collect)
    .option("--train-size <count>", "how many answers the writer reads (default: 40)", number)
    .option("--batch-size <count>", "how many it reads at a time (default: 8)", number)
    .option("--token-budget <count>", "make no LLM call that could take the total past this", number)
    .option("--import <dir>", "check and score these cards, a <model>.json each, in place of writing new ones")
    .option("--score <methods>", "score the prose cards: any of contrastive, elo and likert, with commas", commaList)
    .option(
      "--quizzes <count>",
      "quizzes a pair of models (default: 60), and rated excerpts a card (default: 10)",
      number,
    )
    .option("--fresh", "ask the LLM again, rather than reuse its saved replies")
    .action(async (paths: string[], flags: ReportCardFlags) =>
      (await import("../actions/report-card.js")).reportCard(paths, flags),
    );
}
