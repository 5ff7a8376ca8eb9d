#!/usr/bin/env node
import { CommanderError } from "commander";
import { BenchcardError, InputError } from "../../core/errors.js";
import { createProgram } from "./program.js";
import { EXIT, printError } from "./terminal.js";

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
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = exitCodeFor(error);
}
