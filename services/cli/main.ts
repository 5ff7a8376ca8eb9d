#!/usr/bin/env node
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { BenchcardError, InputError } from "../../core/errors.js";
import { EXIT, printError } from "./terminal.js";

const { version } = createRequire(import.meta.url)("benchcard/package.json") as { version: string };

const program = new Command("benchcard")
  .description("Writes documentation for AI benchmarks and checks every statement against its sources.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("after", "\nExit codes: 0 done, 1 findings, 2 bad usage or input, 3 the job could not be done.")
  .exitOverride();

// A command's file only declares it, and imports its work when it runs, which keeps start-up quick.
const commands = new URL("./commands/", import.meta.url);
for (const file of readdirSync(commands).filter((name) => name.endsWith(".js"))) {
  const { register } = (await import(new URL(file, commands).href)) as { register(program: Command): void };
  register(program);
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  if (error instanceof Error && error.name === "AbortError") return EXIT.interrupted;
  printError(error instanceof BenchcardError ? error.message : String(error instanceof Error ? error.stack : error));
  return error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? EXIT.done : EXIT.failed),
);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
