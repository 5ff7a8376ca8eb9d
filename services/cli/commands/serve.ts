import { InvalidArgumentError, type Command } from "commander";

export interface ServeOptions {
  port: number;
  host: string;
  worker?: boolean;
}

function port(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export function register(program: Command): void {
  program
    .command("serve")
    .description("run the API and the web app, with a worker unless Postgres and Redis are both set")
    .option("--port <number>", "the port; 0 takes a free one", port, 8080)
    .option("--host <address>", "the address to listen on; any but loopback needs a key", "127.0.0.1")
    .option("--worker", "run a worker in this process")
    .option("--no-worker", "run no worker in this process")
    .action(async (options: ServeOptions) => (await import("../actions/serve.js")).serve(options));
}
