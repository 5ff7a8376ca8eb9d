import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("restore")
    .description("load a backup into an empty store, embedded or Postgres")
    .argument("<file>", "a file that benchcard backup wrote")
    .action(async (file: string) => (await import("../actions/backup.js")).restore(file));
}
