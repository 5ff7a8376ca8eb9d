import type { HttpReply } from "../../core/ports/http.js";

/** Whether the same request may succeed later. GitHub answers 403 when a rate limit is used up. */
export function isTransient({ status, headers }: HttpReply): boolean {
  const isThrottled = status === 403 && (headers["x-ratelimit-remaining"] === "0" || "retry-after" in headers);
  return isThrottled || [408, 425, 429].includes(status) || (status >= 500 && status !== 501);
}

/** How long the service asks us to wait, in milliseconds: by `Retry-After`, the Hub's `RateLimit` or GitHub's reset. */
export function retryHint(headers: Record<string, string>, now = Date.now()): number | undefined {
  const after = headers["retry-after"] ?? "";
  const limit = headers.ratelimit ?? "";
  const hints = [
    /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now,
    /\br=0\b/.test(limit) ? Number(/\bt=(\d+)/.exec(limit)?.[1]) * 1000 : NaN,
    headers["x-ratelimit-remaining"] === "0" ? Number(headers["x-ratelimit-reset"]) * 1000 - now : NaN,
  ];
  const hint = hints.find(Number.isFinite);
  return hint === undefined ? undefined : Math.max(0, hint);
}
