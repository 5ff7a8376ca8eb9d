import type { Command } from "commander";
import type { ServeFlags } from "../actions/serve.js";
import { port } from "../flag-values.js";

export function register(program: Command): void {
  program
    .command("serve")
    .description("run the API and the web app, with a worker unless Postgres and Redis are both set")
    .option("--port <number>", "the port; 0 takes a free one", port, 8080)
    .option("--host <address>", "the address to listen on; any but loopback needs a key", "127.0.0.1")
    .option("--worker", "run a worker in this process")
    .option("--no-worker", "run no worker in this process")
    .action(async (flags: ServeFlags) => (await import("../actions/serve.js")).serve(flags));
}
