import { z } from "zod";
import { messageOf } from "../../core/errors.js";
import { retryHint } from "../http/retry-hint.js";
import { rootMessageOf } from "../http/root-message.js";

/** A request that brought no completion. */
export interface Failure {
  code:
    | "llm_unreachable"
    | "llm_timeout"
    | "llm_busy"
    | "llm_quota"
    | "llm_denied"
    | "llm_not_found"
    | "llm_too_long"
    | "llm_rejected";
  status?: number;
  /** In the server's words, or the network's. */
  reason: string;
  /** The whole of the server's error, to search. */
  complaint: string;
  waitMs?: number;
}

export const ADVICE: Record<Failure["code"], string> = {
  llm_unreachable: "Check that it is running, and BENCHCARD_LLM_URL.",
  llm_timeout: "Raise BENCHCARD_LLM_TIMEOUT, or use a faster model.",
  llm_busy: "Try again later, or slow down with BENCHCARD_LLM_RPM.",
  llm_quota: "The account's quota is used up: check its billing.",
  llm_denied: "Check BENCHCARD_LLM_KEY.",
  llm_not_found: "Check BENCHCARD_LLM_MODEL, and BENCHCARD_LLM_URL, which usually ends in /v1.",
  llm_too_long: "Set BENCHCARD_LLM_CONTEXT to the context size that the server really gives the model.",
  llm_rejected: "Check that the model supports chat completions, JSON replies and tools.",
};

const OVERFLOW = /context[_ ](length|size|window)|maximum model length|exceed the configured limit|prompt is too long/i;

const apiErrorSchema = z.object({ status: z.number(), headers: z.unknown(), error: z.unknown().optional() });

function codeOf(status: number, complaint: string): Failure["code"] {
  if (status === 402 || complaint.includes("insufficient_quota")) return "llm_quota";
  if (status === 401 || status === 403) return "llm_denied";
  if (status === 404 || status === 405) return "llm_not_found";
  if (status === 413 || OVERFLOW.test(complaint)) return "llm_too_long";
  return [408, 409, 429].includes(status) || status >= 500 ? "llm_busy" : "llm_rejected";
}

export function readFailure(error: unknown): Failure {
  const answered = apiErrorSchema.safeParse(error);
  if (!answered.success) return { code: "llm_unreachable", reason: rootMessageOf(error), complaint: "" };
  const { status } = answered.data;
  const headers = Object.fromEntries((answered.data.headers ?? []) as Iterable<[string, string]>);
  const complaint = `${messageOf(error)} ${JSON.stringify(answered.data.error)}`;
  const waitMs = Number(headers["retry-after-ms"]) || retryHint(headers);
  return { code: codeOf(status, complaint), status, reason: `HTTP ${messageOf(error)}`, complaint, waitMs };
}
