import { destination, pino, stdTimeFunctions, type Logger } from "pino";
import { BenchcardError, messageOf } from "../../core/errors.js";

const REPEAT_AFTER_MS = 30_000;

/** Only these parts of an error are logged: a driver's error may also hold a query's values or a password. */
function describeError(error: unknown): object {
  const code = (error as { code?: unknown } | null)?.code;
  const stack = error instanceof Error && !(error instanceof BenchcardError) ? error.stack : undefined;
  return { message: messageOf(error), code, stack };
}

/** A line of JSON for each event, on standard error. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      base: { pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination({ fd: 2, sync: true }),
  );
}

/** Logs a failure that recurs while a server is down, but not at every try. */
export function outageLogger(log: Logger, message: string): (error: unknown) => void {
  let loggedAt = -Infinity;
  return (error) => {
    if (performance.now() - loggedAt < REPEAT_AFTER_MS) return;
    loggedAt = performance.now();
    log.warn({ err: error }, message);
  };
}
