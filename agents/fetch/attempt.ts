import { SourceError } from "../../core/errors.js";
import type { Run } from "../../core/run.js";

/** The same words every time, so that a card has this warning at most once. */
export function warnHostSkipped(run: Run): void {
  run.warn({ code: "host_not_allowed", message: "Sources outside BENCHCARD_ALLOWED_HOSTS were not read." });
}

/** Whether the error's message already says which file could not be read. */
function namesItsFile({ code }: SourceError): boolean {
  return code === "source_unreadable" || code.startsWith("document_");
}

/**
 * Reads one source among several. If it fails, the card goes on without it, with a warning that names it. An `extra`
 * source only adds detail, so its failure is no reason to run the job again.
 */
export async function attempt<Value>(
  what: string,
  run: Run,
  work: () => Promise<Value>,
  { extra = false } = {},
): Promise<Value | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    const code = extra ? "extra_source_unread" : error.retryable ? "source_unavailable" : error.code;
    const message = namesItsFile(error) ? error.message : `Could not read ${what}: ${error.message}`;
    if (error.code === "host_not_allowed") warnHostSkipped(run);
    else run.warn({ code, message, unread: what });
    return undefined;
  }
}
