import { messageOf } from "../../core/errors.js";

/** What lies beneath "fetch failed". Several failed addresses give an error with a code and no message. */
export function rootMessageOf(error: unknown): string {
  if (error instanceof Error && error.cause) return rootMessageOf(error.cause);
  return messageOf(error) || ((error as NodeJS.ErrnoException).code ?? "no connection");
}
