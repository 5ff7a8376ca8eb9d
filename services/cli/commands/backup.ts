import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("backup")
    .description("write everything that the service holds to one file, even while it runs")
    .argument("<file>", "the file to write, such as benchcard.backup.gz")
    .action(async (file: string) => (await import("../actions/backup.js")).backUp(file));
}
