import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("worker")
    .description("run jobs for a service whose store is Postgres; start as many as you like")
    .action(async () => (await import("../actions/worker.js")).work());
}
