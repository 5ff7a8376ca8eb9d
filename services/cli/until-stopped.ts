import { EXIT } from "./terminal.js";

const STOP_DEADLINE_MS = 20_000;

/** Resolves at SIGTERM or Ctrl-C. The process then has a while to close things; a second Ctrl-C ends it at once. */
export function untilStopped(): Promise<void> {
  return new Promise((resolve) => {
    const asked = (): void => {
      setTimeout(() => process.exit(EXIT.failed), STOP_DEADLINE_MS).unref();
      resolve();
    };
    process.on("SIGTERM", asked).once("SIGINT", asked);
  });
}
