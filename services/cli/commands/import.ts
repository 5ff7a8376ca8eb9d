import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("import")
    .description("load existing cards into the service, as unverified")
    .argument("<path...>", "card files, or folders of them, in any format that verify reads")
    .option("--json", "print what was added and skipped as JSON")
    .action(async (paths: string[], flags: { json?: boolean }) =>
      (await import("../actions/import.js")).importCards(paths, flags),
    );
}
