import type { Command } from "commander";
import type { RunCardFlags } from "../actions/run-card.js";
import { collect, number, pairs } from "../flag-values.js";
import { withResultOptions } from "../result-options.js";

export function register(program: Command): void {
  withResultOptions(
    program.command("run-card").description("say how far the scores in some result files can be trusted"),
  )
    .option(
      "--target <share>",
      "the accuracy that the stopping replay tests against (default: chance level, else 0.5)",
      number,
    )
    .option("--half-width <share>", "the precision to find an item count for (default: 0.05)", number)
    .option("--baseline <axis=level,...>", "the baseline variant, such as prompt=plain,temperature=0", pairs(/[^,]+/))
    .option("--evaluator <name>", "who ran the evaluation")
    .option("--limits <text>", "a statement of the card's limits, in place of the standard ones (repeatable)", collect)
    .action(async (paths: string[], flags: RunCardFlags) =>
      (await import("../actions/run-card.js")).runCard(paths, flags),
    );
}
