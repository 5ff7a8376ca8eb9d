import type { Command } from "commander";
import { port } from "../flag-values.js";

export function register(program: Command): void {
  program
    .command("worker")
    .description("run jobs for a service whose store is Postgres; start as many as you like")
    .option(
      "--health-port <number>",
      "answer on this loopback port whether the store and the queue are reachable",
      port,
    )
    .action(async (flags: { healthPort?: number }) => (await import("../actions/worker.js")).work(flags));
}
