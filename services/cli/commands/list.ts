import { Argument, type Command } from "commander";
import type { HarnessKind } from "../../../core/ports/source-tools.js";

export function register(program: Command): void {
  program
    .command("list")
    .description("list the benchmarks of the Unitxt catalog or of lm-evaluation-harness")
    .addArgument(new Argument("[catalog]").choices(["unitxt", "lm-eval"]).default("unitxt"))
    .option("--json", "print the list as JSON")
    .action(async (catalog: HarnessKind, flags: { json?: boolean }) =>
      (await import("../actions/list.js")).list(catalog, flags),
    );
}
